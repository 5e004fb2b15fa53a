"""Two runs of a wrapper and the changes between them, read off the UI thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from studio.crawl import parse_change_condition
from studio.datasets import Change, Counts, DatasetStore, Identity, Version, owner_of, write_changes
from studio.extract import Record
from studio.gui.limits import SHOWN_CHANGES
from studio.model import Wrapper
from studio.output import Written

Point = tuple[float, float | None]  # A run's time, and a record's number then.


@dataclass(frozen=True)
class Comparison:
    versions: Sequence[Version]  # All that are kept, the latest first.
    earlier: Version | None
    later: Version
    chosen_identity: Sequence[str] | None
    where: str

    @classmethod
    def of(cls, wrapper: Wrapper, since: int | None, to: int | None, where: str) -> "Comparison | None":
        """Compare the runs with these numbers, by default the last two. Return None if no run is kept."""
        versions = DatasetStore().versions(owner_of(wrapper))
        if not versions:
            return None
        later = next((one for one in versions if one.number == to), versions[0])
        before = versions_before(later, versions)
        earlier = next((one for one in before if one.number == since), before[0] if before else None)
        return cls(versions, earlier, later, wrapper.options.identity if wrapper.options else None, where)

    def read(self) -> "Shown":
        identity, changes = self._changes()
        first = list(islice(changes, SHOWN_CHANGES))
        counts = Counts(*map(sum, zip(Counts.of(first), Counts.of(changes), strict=True)))
        return Shown(self, identity, counts, first)

    def export(self, path: Path) -> Written:
        return write_changes(self._changes()[1], self.later.bucket, path)

    def series(self, record: Record, name: str) -> list[Point]:
        """Return one number of a record in each run that is kept, the oldest first."""
        history = DatasetStore().history(self.later, record, self.chosen_identity)
        values = ((version.time, then.get(name) if then else None) for version, then in history)
        return [(time, value if isinstance(value, int | float) else None) for time, value in values]

    def _changes(self) -> tuple[Identity, Iterator[Change]]:
        is_wanted = parse_change_condition(self.where, self.later.bucket) if self.where else None
        changes = DatasetStore().changes(self.later, self.earlier, self.chosen_identity)
        return changes.identity, filter(is_wanted, changes)


@dataclass(frozen=True)
class Shown:
    comparison: Comparison
    identity: Identity
    counts: Counts
    changes: Sequence[Change]  # The first of them.


def versions_before(later: Version, versions: Sequence[Version]) -> list[Version]:
    """Return the runs that `later` can be compared with: the earlier ones with the same query."""
    return [one for one in versions if one.dataset == later.dataset and one.number < later.number]
