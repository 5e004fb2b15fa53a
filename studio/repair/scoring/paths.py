"""Reads the paths that traits hold, such as `div.card > h3.title > a`."""

from collections import defaultdict
from functools import lru_cache

from studio.repair.scoring.text_similarity import Bag, cosine, meanings_of, mentions

_FADE = 0.6  # How much an element's classes count, against those of the element below it.
_NAME_FADE = 0.8


@lru_cache(maxsize=4096)
def marks_in(path: str) -> Bag:
    bag: dict[str, float] = defaultdict(float)
    steps = [names for step in reversed(path.split(" > ")) if (names := step.partition(".")[2])]
    for up, names in enumerate(steps):
        for word in meanings_of(names):
            bag[word] = max(bag[word], _FADE**up)
    return dict(bag)


@lru_cache(maxsize=4096)
def same_marks(first: str, second: str) -> float:
    return cosine(marks_in(first), marks_in(second))


@lru_cache(maxsize=4096)
def nearest_mark(path: str) -> frozenset[str]:
    return meanings_of(next((names for step in path.split(" > ")[:-4:-1] if (names := step.partition(".")[2])), ""))


@lru_cache(maxsize=4096)
def tags_in(path: str) -> tuple[str, ...]:
    return tuple(step.partition(".")[0] for step in path.split(" > "))


@lru_cache(maxsize=4096)
def path_names(name: str, path: str) -> float:
    """How well its classes, or those just above, say this name."""
    steps = reversed(path.split(" > "))
    return max(mentions(name, step.partition(".")[2]) * _NAME_FADE**up for up, step in enumerate(steps))
