"""A watched site: what the user chose, and what the checks have shown."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from studio.datasets import Counts

RETRIES, RETRY_SECONDS = 2, 120  # Of a check that read no page, as when the network is not yet back after sleep.


class Health(StrEnum):
    """The values are stored."""

    UNKNOWN = "unknown"
    HEALTHY = "healthy"
    INCOMPLETE = "incomplete"
    SITE_CHANGED = "site_changed"
    UNREACHABLE = "unreachable"
    FAILED = "failed"  # The wrapper could not be run, or its results could not be written.


class LastChange(NamedTuple):
    time: float
    since: int  # The numbers of the two runs in the history of changes.
    to: int
    counts: Counts


@dataclass(frozen=True, kw_only=True)
class Status:
    checked: float | None = None  # When the last check ended.
    health: Health = Health.UNKNOWN
    reason: str = ""  # Why it is not healthy.
    retries: int = 0  # Checks in a row that read no page.
    version: int | None = None  # The number of the last complete check in the history of changes.
    last_change: LastChange | None = None
    told_health: Health = Health.HEALTHY  # The last that the user was told of, so that a fault is told once.
    notice_fault: str = ""  # Why the last notice did not reach everyone.

    @property
    def is_retried(self) -> bool:
        """Whether the next check comes soon, whatever the schedule says."""
        return 0 < self.retries <= RETRIES


@dataclass(frozen=True, kw_only=True)
class Watch:
    name: str
    wrapper: str  # The file, which is read for each check, so that edits and repairs count.
    cron: str
    zone: str
    keywords: tuple[dict[str, str], ...] = ()
    source: bool | None = None  # The run option that adds each row's address, time and keywords.
    destination: str = ""  # A result file or a database's address. Without one, there is only the history.
    paused: bool = False
    due: float = 0
    status: Status = field(default_factory=Status)
