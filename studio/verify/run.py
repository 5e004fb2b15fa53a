"""What is kept of one run."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from studio.extract import Record
from studio.verify.columns import Column

PAGE_LIMITS = ("max_pages", "pages_each")  # Their names in a query.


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
    stranded: Sequence[str] | None  # Properties whose values are on its first page, but not in its records.
    columns: Mapping[str, Column]
    scores: Mapping[str, Score]
    bad: bool = False  # It is no part of the baseline.
    accepted: bool = False  # The user has called it normal, whatever its scores.
    records: Sequence[Record] = ()
    absent: Sequence[str] = ()  # Properties that some records of its first page truly lack, as a sold-out item's price.
    undrawn: Sequence[str] = ()  # Properties whose elements are there on its first page, but all empty.
    excuses: Mapping[str, int] = {}  # Of its troubled pages, how many have each `Excuse`.
    trouble_depth: int = 1  # How many pages of a list it takes to meet its first trouble.
    misses_next: bool = False  # It stopped at its first page, which has a next link that the wrapper does not find.

    @property
    def read(self) -> int:
        """The pages that arrived."""
        return sum(self.pages.values()) - self.pages.get("failed", 0)

    @property
    def whole(self) -> bool:
        """Whether it saw all that there was to see."""
        return self.complete and not self.pages.get("failed")

    @property
    def page_limit(self) -> int | None:
        """The most pages of one list that it was allowed to read."""
        return min((self.query[name] for name in PAGE_LIMITS if self.query.get(name)), default=None)

    @property
    def looks_like_outage(self) -> bool:
        """Whether no page arrived, or all that went wrong were pages such as "Back soon" and half-drawn ones."""
        return not self.read or 0 < self.excuses.get("outage", 0) >= self.pages.get("unrecognised", 0)

    @property
    def had_bad_input(self) -> bool:
        """Whether the site turned down the keywords of every search."""
        return self.excuses.get("input", 0) == sum(self.pages.values())
