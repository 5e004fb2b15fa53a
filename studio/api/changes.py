"""`studio.changes`: what is added, changed or removed between two complete runs."""

from collections.abc import Iterable, Iterator, Sequence

from studio import model
from studio.api.scope import UNRESTRICTED, Scope
from studio.crawl import database_address, named, open_wrapper, parse_change_condition
from studio.datasets import Change, Counts, DatasetStore, Version, owner_of, write_changes
from studio.errors import StudioError
from studio.extract import Record
from studio.files import PathLike


class RunChanges:
    """Iterates over dicts with `change`, `record` and, for a changed record, `before`."""

    def __init__(
        self, version: Version, since: Version | None, identity: Sequence[str] | None, where: str | None
    ) -> None:
        store = DatasetStore()
        self.version, self.since = version, since or store.previous(version)
        self._is_wanted = parse_change_condition(where, version.bucket) if where else None
        self._changes = store.changes(version, self.since, identity)
        self.identity = self._changes.identity

    def __iter__(self) -> Iterator[Record]:
        return (change.to_json() for change in self.each())

    def each(self) -> Iterator[Change]:
        """Return the same as named tuples."""
        return filter(self._is_wanted, self._changes)

    @property
    def counts(self) -> Counts:
        return Counts.of(self.each())

    def save(self, path: PathLike, scope: Scope = UNRESTRICTED) -> int:
        """Write the changes to a result file or a database, and return their number."""
        return write_changes(self.each(), self.version.bucket, database_address(scope.output(path))).records


def versions(wrapper: model.Wrapper | PathLike) -> list[Version]:
    """The wrapper's complete runs that this computer keeps, the latest first."""
    return DatasetStore().versions(owner_of(open_wrapper(wrapper).wrapper))


def changes(
    wrapper: model.Wrapper | PathLike,
    *,
    since: int | None = None,
    to: int | None = None,
    where: str | None = None,
    identity: str | Iterable[str] | None = None,
) -> RunChanges:
    """The changes from the run numbered `since` to the run `to`; by default, the last run against the one before.

    Only runs with the same sources, keywords, condition and limits are compared. `versions` gives their numbers.
    """
    rules = open_wrapper(wrapper).wrapper
    kept = versions(rules)
    if not kept:
        raise StudioError(f"no complete run of {rules.name} is kept; run it first")
    earlier = None if since is None else _numbered(kept, since)
    latest = next(one for one in kept if earlier is None or one.dataset == earlier.dataset)
    version = latest if to is None else _numbered(kept, to)
    given = [identity] if isinstance(identity, str) else identity or ()
    chosen = [named(name, version.bucket.children).name for name in given]
    return RunChanges(version, earlier, chosen or (rules.options.identity if rules.options else None), where)


def _numbered(kept: Sequence[Version], number: int) -> Version:
    for version in kept:
        if version.number == number:
            return version
    raise StudioError(f"there is no run {number}; those that are kept lie from {kept[-1].number} to {kept[0].number}")
