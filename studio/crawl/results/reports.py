"""What a run tells of each page, and of itself."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from studio.crawl.frontier.tasks import PageResult, PageStatus
from studio.extract import Record
from studio.model.stop_reason import StopReason
from studio.wording import counted


class Problem(NamedTuple):
    """`status` is that of a page that failed or was not recognised, and "warning" for a lesser problem."""

    address: str
    status: str
    cause: str

    def __str__(self) -> str:
        return f"{self.address}: {'' if self.status == 'warning' else f'{self.status}: '}{self.cause}"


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
    # A worker process may send its records as JSON Lines, which costs far less. `records` is then only a sample.
    lines: bytes | None = None
    unsent: int = 0

    @property
    def count(self) -> int:
        return len(self.records) + self.unsent

    @classmethod
    def of(cls, part: PageResult) -> "PageReport":
        return cls(part.address, part.status, part.records, problems_of(part), part.time)


def problems_of(part: PageResult) -> list[Problem]:
    if part.status in ("failed", "unrecognised"):
        return [Problem(part.address, part.status, part.reason)]
    dropped = [f"{counted(part.dropped, 'record')} without a key dropped"] if part.dropped else []
    return [Problem(part.address, "warning", cause) for cause in (*dropped, *part.problems)]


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
        self.failed += sum(problem.status != "warning" for problem in report.problems)
        if report.end:
            self.ends[report.end] += 1

    def __str__(self) -> str:
        return self.told("record")

    def told(self, noun: str, true_ends: bool = True) -> str:
        """Without `true_ends`, only the lists that stopped for another reason than their end are spoken of."""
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
