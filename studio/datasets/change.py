"""One record's change between two versions, and the counts of all."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Record = dict[str, Any]
Kind = Literal["added", "changed", "removed"]


class Change(NamedTuple):
    kind: Kind
    record: Record  # Of a removed record: its last values.
    before: Record | None = None  # Of a changed record: the old values of just the properties that differ.

    @property
    def old(self) -> Record:
        """The record in the earlier version; empty if it was added."""
        return {} if self.kind == "added" else self.record | (self.before or {})

    @property
    def new(self) -> Record:
        """The record in the later version; empty if it was removed."""
        return {} if self.kind == "removed" else self.record

    def to_json(self) -> Record:
        line = {"change": self.kind, "record": self.record}
        return line | {"before": self.before} if self.before else line


class Counts(NamedTuple):
    added: int = 0
    changed: int = 0
    removed: int = 0

    @classmethod
    def of(cls, changes: Iterable[Change]) -> "Counts":
        kinds = Counter(change.kind for change in changes)
        return cls(kinds["added"], kinds["changed"], kinds["removed"])

    def __str__(self) -> str:
        return (
            f"{self.added:,} added, {self.changed:,} changed, {self.removed:,} removed" if any(self) else "no changes"
        )
