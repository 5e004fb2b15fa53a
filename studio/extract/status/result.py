"""What one page gave."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal

from studio.values import TypedColumn

FormatEvidence = tuple[TypedColumn, str | None]  # A column, and the format that a page proves or leaves open.
DRIFTING = "drifting"  # In the place of a format: some dates were read from ages, and move with the time of the fetch.
Record = dict[str, Any]
Status = Literal["ok", "empty", "unrecognised"]


class Obstacle(StrEnum):
    """What a site gave in place of the page that was asked for."""

    LOGIN = "login"
    CONSENT = "consent"
    CHALLENGE = "challenge"
    NOT_FOUND = "not_found"
    ERROR = "error"

    @property
    def sentence(self) -> str:
        return _SENTENCES[self]


_SENTENCES = {
    Obstacle.LOGIN: "it looks like a login page",
    Obstacle.CONSENT: "it looks like a page that asks for consent",
    Obstacle.CHALLENGE: "the site asks for proof that a person is there",
    Obstacle.NOT_FOUND: "it says that the page was not found",
    Obstacle.ERROR: "it reports an error",
}


@dataclass(frozen=True)
class Problem:
    """A value that was found but could not be typed, and so is missing; or, with `is_guess`, typed by a guess."""

    page: str
    record: int  # From 1, among the matches of its container.
    property: str
    cause: str
    is_guess: bool = False

    def __str__(self) -> str:
        return f"{self.page}, record {self.record}, {self.property}: {self.cause}"


@dataclass(frozen=True)
class Result:
    """`records` are the first bucket's; `buckets` (or `result[name]`) has every bucket's by name."""

    status: Status
    records: list[Record]
    buckets: dict[str, list[Record]] = field(default_factory=dict)
    dropped: int = 0  # Records that lacked a key.
    reason: str = ""  # Why the page is unrecognised.
    problems: tuple[Problem, ...] = ()
    formats: tuple[FormatEvidence, ...] = field(default=(), repr=False, compare=False)
    obstacle: Obstacle | None = None  # What the page is, where it is unrecognised for standing in for another.
    too_deep: bool = False  # The parser's depth limit changed the page, so records or values may be lost.
    blank: int = field(default=0, compare=False)  # Matches of a list's rule that held no value at all.

    def __getitem__(self, bucket: str) -> list[Record]:
        return self.buckets[bucket]
