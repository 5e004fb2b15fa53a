"""Reads the paths that fingerprints hold, such as `div.card > h3.title > a`."""

from collections import defaultdict
from functools import lru_cache

from studio.fields.text_similarity import Bag, cosine, meanings_of, mentions
from studio.fields.weights import FADING


@lru_cache(maxsize=4096)
def marks_in(path: str) -> Bag:
    """The words of the path's classes and ids, those of the lower elements counting more."""
    bag: dict[str, float] = defaultdict(float)
    steps = [names for step in reversed(path.split(" > ")) if (names := step.partition(".")[2])]
    for up, names in enumerate(steps):
        for word in meanings_of(names):
            bag[word] = max(bag[word], FADING["marks"] ** up)
    return dict(bag)


@lru_cache(maxsize=4096)
def same_marks(first: str, second: str) -> float:
    """How alike the words of two paths are, from 0 to 1."""
    return cosine(marks_in(first), marks_in(second))


@lru_cache(maxsize=4096)
def nearest_mark(path: str) -> frozenset[str]:
    """The words of the lowest of the last three elements that has a class or an id."""
    names = (step.partition(".")[2] for step in reversed(path.split(" > ")[-3:]))
    return meanings_of(next(filter(None, names), ""))


@lru_cache(maxsize=4096)
def tags_in(path: str) -> tuple[str, ...]:
    return tuple(step.partition(".")[0] for step in path.split(" > "))


@lru_cache(maxsize=4096)
def path_names(name: str, path: str) -> float:
    """How well the classes at the end of the path say this name, from 0 to 1."""
    steps = reversed(path.split(" > "))
    return max(mentions(name, step.partition(".")[2]) * FADING["name"] ** up for up, step in enumerate(steps))
