"""What is kept of one run."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from studio.extract import Record
from studio.verify.columns import Column


class Score(NamedTuple):
    value: int  # From 0 to 100.
    reason: str = ""


class Run(NamedTuple):
    id: str
    time: float  # Seconds since 1970.
    expires: float
    version: str  # A digest of the wrapper's rules. Only runs of one version are compared.
    query: Mapping[str, Any]
    pages: Mapping[str, int]  # By status: ok, empty, unrecognised, failed.
    followed: Mapping[str, int]  # Of those, the pages that a record's link led to.
    count: int  # type: ignore[assignment]  # All its records; `records` is a sample.
    depth: int  # Its longest chain of next pages.
    problems: int  # Values that were not of their property's type.
    complete: bool  # It was neither cancelled nor resumed.
    suspect: str | None  # The address of a page to repair on.
    layout: str
    stranded: Sequence[str] | None  # Properties whose values are on its first page, but not in its record.
    columns: Mapping[str, Column]
    scores: Mapping[str, Score]
    bad: bool = False  # It is no part of the baseline.
    accepted: bool = False  # The user has called it normal, whatever its scores.
    records: Sequence[Record] = ()

    @property
    def read(self) -> int:
        """The pages that arrived."""
        return sum(self.pages.values()) - self.pages.get("failed", 0)

    @property
    def whole(self) -> bool:
        """Whether it saw all that there was to see."""
        return self.complete and not self.pages.get("failed")
