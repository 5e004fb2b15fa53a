"""The one outcome of a run, which the command line, Python, the window and the server all show."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple


class Cause(StrEnum):
    """A kind of reason for which a run is incomplete. The values are stored, and are part of the server's API."""

    UNREAD_PAGES = "unread_pages"  # Pages failed, or were not recognised.
    PRIVATE_ADDRESS = "private_address"  # Some of them because the address policy refused them.
    BROKEN_LIST = "broken_list"  # Paging stopped before the list's true end.
    FEWER_THAN_STATED = "fewer_than_stated"  # The site states more rows or pages than were read.
    LOST_ROWS = "lost_rows"  # A page was cut, or is nested deeper than the parser goes.
    LIST_SHIFTED = "list_shifted"  # Rows left the list while it was paged, which moves others onto pages already read.
    SITE_CHANGED = "site_changed"  # The records are not like those that the wrapper should give.
    STOPPED = "stopped"  # The run was stopped, or has not ended yet.
    SERVER_LIMIT = "server_limit"  # A limit that the user did not set cut the run short.


class Reason(NamedTuple):
    """One reason for which a run is incomplete. Decide by `cause`; `message` is a sentence for people."""

    cause: Cause
    message: str


@dataclass(frozen=True)
class RunOutcome:
    """Complete if every list reached its true end, or the user's own limit, and every page was read."""

    reasons: tuple[Reason, ...] = ()
    notes: tuple[str, ...] = ()  # Worth telling, but no fault, such as "237 of 237 rows."
    page_limit: int | None = None  # The limit of pages at which it stopped, though the site has more.
    first_rows: int | None = None  # The value of the option `accept_first` that would make the run complete.

    @property
    def complete(self) -> bool:
        return not self.reasons

    @property
    def causes(self) -> set[Cause]:
        return {reason.cause for reason in self.reasons}

    @property
    def missing(self) -> str:
        """The sentences that say what is missing; empty for a complete run."""
        return " ".join(reason.message for reason in self.reasons)

    @property
    def may_mend(self) -> bool:
        """Whether resuming the run would fetch pages again that may give what is missing."""
        return bool(self.causes - {Cause.SITE_CHANGED, Cause.LIST_SHIFTED})

    def with_reason(self, cause: Cause, message: str) -> "RunOutcome":
        return replace(self, reasons=(*self.reasons, Reason(cause, message)))

    def to_json(self) -> dict[str, Any]:
        reasons = [{"cause": cause.value, "message": message} for cause, message in self.reasons]
        return {
            "complete": self.complete,
            "reasons": reasons,
            "notes": list(self.notes),
            "page_limit": self.page_limit,
            "first_rows": self.first_rows,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "RunOutcome":
        reasons = (Reason(Cause(reason["cause"]), reason["message"]) for reason in data["reasons"])
        return cls(tuple(reasons), tuple(data["notes"]), data["page_limit"], data["first_rows"])

    def __str__(self) -> str:
        verdict = "Complete." if self.complete else f"Incomplete. {self.missing}"
        return " ".join([verdict, *self.notes])


UNFINISHED = RunOutcome().with_reason(Cause.STOPPED, "The run did not reach its end.")
