"""What a run tells of each page, and of itself."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from studio.crawl.frontier.tasks import Excuse, PageResult, PageStatus
from studio.crawl.outcome.site_account import ListSize
from studio.extract import DRIFTING, FormatEvidence, Record
from studio.model import StopReason, redacted
from studio.wording import counted


class Problem(NamedTuple):
    """What went wrong on one page. Any `status` but "warning" makes the run incomplete."""

    address: str
    status: Literal["failed", "unrecognised", "cut", "warning"]  # A cut page gave only some of its rows.
    cause: str

    def __str__(self) -> str:
        status = "" if self.status == "warning" else f"{self.status}: "
        return redacted(f"{self.address}: {status}{self.cause}")


@dataclass
class PageReport:
    """One list page, with what its links led to."""

    address: str
    status: PageStatus
    records: list[Record]
    problems: list[Problem]
    time: float = 0.0
    depth: int = 1  # Its place in its list.
    keywords: dict[str, str] = field(default_factory=dict)
    details: list[tuple[str, PageStatus]] = field(default_factory=list)  # The pages and files that it led to.
    end: StopReason | None = None  # Why its list stops here.
    met_private_address: bool = False  # It, or a page that it led to, was refused for that.
    excuse: Excuse | None = None
    size: ListSize | None = None  # On a list's last page.
    lost_columns: list[str] = field(default_factory=list)  # Those that the earlier pages filled, and this one does not.
    blank_details: list[tuple[str, bool]] = field(default_factory=list)  # By link: did its rules match nothing?
    linked_lists: list["PageReport"] = field(default_factory=list)  # How each paged list on a linked page ended.
    suspects: list[str] = field(default_factory=list)  # The keys of tasks that a resumed run should do again.
    formats: list[FormatEvidence] = field(default_factory=list)  # Of the page and its detail pages.
    # A worker process may send its records as JSON Lines, which costs far less. `records` is then only a sample.
    lines: bytes | None = None
    unsent: int = 0

    @property
    def count(self) -> int:
        return len(self.records) + self.unsent

    @property
    def has_undecided(self) -> bool:
        """Whether its records may hold values that wait for the run's formats."""
        return any(form is None for _, form in self.formats)

    @property
    def drifting(self) -> set[str]:
        """The names of the dates that were read from ages such as "2 hours ago"."""
        return {column[0] for column, form in self.formats if form == DRIFTING}

    @property
    def doubted_addresses(self) -> list[str]:
        """The pages that may have come cut or wrong."""
        faulty = [problem.address for problem in self.problems if problem.status != "warning"]
        return [self.address, *faulty] if self.suspects else faulty

    @classmethod
    def of(cls, result: PageResult) -> "PageReport":
        problems, formats = problems_of(result), list(result.formats)
        excuse = result.facts.excuse
        return cls(result.address, result.status, result.records, problems, result.time, formats=formats, excuse=excuse)


def problems_of(result: PageResult) -> list[Problem]:
    if result.status == "failed" or result.status == "unrecognised":
        return [Problem(result.address, result.status, result.reason)]
    dropped = [f"{counted(result.dropped, 'record')} without a key dropped"] if result.dropped else []
    problems = [Problem(result.address, "warning", cause) for cause in (*dropped, *result.problems)]
    if result.too_deep:
        problems.insert(0, Problem(result.address, "cut", "is nested deeper than the parser goes, so rows may be lost"))
    return problems


@dataclass
class Tally:
    pages: int = 0  # Detail pages and files included.
    records: int = 0
    failed: int = 0  # Pages that failed or were not recognised.
    left_out: int = 0  # Records that a filter dropped.
    ends: Counter[StopReason] = field(default_factory=Counter)  # How many lists stopped for each reason.

    def add(self, report: PageReport) -> None:
        self.pages += 1 + len(report.details)
        self.records += report.count
        self.failed += sum(problem.status in ("failed", "unrecognised") for problem in report.problems)
        if report.end:
            self.ends[report.end] += 1

    def __str__(self) -> str:
        return self.told("record")

    def told(self, noun: str, true_ends: bool = True) -> str:
        """Return the counts as a sentence. Without `true_ends`, lists that simply had no next link go unsaid."""
        text = f"{counted(self.records, noun)} from {counted(self.pages, 'page')}"
        text += f", {self.left_out:,} more filtered out" if self.left_out else ""
        text += f"; {counted(self.failed, 'page')} failed or not recognised" if self.failed else ""
        reasons = [
            (end.sentence, count)
            for end, count in self.ends.most_common(5)
            if true_ends or end is not StopReason.NO_NEXT_LINK
        ]
        ends = [f"{end} ({count:,} lists)" if count > 1 else end for end, count in reasons]
        return f"{text}." + (f" Paging stopped: {'; '.join(ends)}." if ends else "")
