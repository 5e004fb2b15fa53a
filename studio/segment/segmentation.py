"""The one type for a way to divide a list into records, and the one scorer that chooses among them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TypeVar

from studio.page import Node
from studio.segment.weights import SEGMENTATION

Record = tuple[Node, ...]  # One element, or a range of siblings.


class Segmentation(ABC):
    """One candidate for where a list's records begin and end.

    A generator in `candidates/` makes it, and a search fills in the `features` that its evidence allows.
    """

    def __init__(self) -> None:
        self.features: dict[str, float] = {}

    @property
    @abstractmethod
    def records(self) -> list[Record]:
        """The nodes of each record."""

    @property
    def score(self) -> float:
        """The weighted sum of the features. The highest wins."""
        return score_of(self.features)


def score_of(features: Mapping[str, float]) -> float:
    """Return the sum of the features, each times its weight. A feature that is left out counts as 0."""
    return sum(SEGMENTATION[name] * value for name, value in features.items())


Candidate = TypeVar("Candidate", bound=Segmentation)


def best_of(candidates: Iterable[Candidate]) -> Candidate | None:
    """Return the candidate with the highest score, or None if none scores above 0. Of equals, the first wins."""
    best = max(candidates, key=lambda candidate: candidate.score, default=None)
    return best if best and best.score > 0 else None
