"""What one page gave."""

from dataclasses import dataclass, field
from typing import Any, Literal

Record = dict[str, Any]
Status = Literal["ok", "empty", "unrecognised"]


@dataclass(frozen=True)
class Problem:
    """A value that was found but could not be typed, and so is missing from its record."""

    page: str
    record: int  # From 1, among the matches of its container.
    property: str
    cause: str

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

    def __getitem__(self, bucket: str) -> list[Record]:
        return self.buckets[bucket]
