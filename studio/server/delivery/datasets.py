"""The server's history of datasets. Runs are private, so each user has their own history of each wrapper."""

from collections.abc import Iterator
from dataclasses import dataclass

from studio.crawl import parse_change_condition
from studio.datasets import Change, Changes, DatasetStore, Version
from studio.errors import StudioError
from studio.repository.errors import Conflict, NotFound
from studio.repository.repository import Repository
from studio.repository.tables import Run
from studio.server.settings import Settings

FILE = "datasets.sqlite"
UNVERSIONED = ("check", "query")  # The origins of runs that are no versions.


@dataclass(frozen=True)
class Comparison:
    version: Version
    since: Version | None  # None for a first version, which has no changes.
    changes: Changes

    def numbered(self, where: str | None) -> Iterator[tuple[int, Change]]:
        """Return the changes that meet the condition, each with its place among all of them."""
        is_wanted = parse_change_condition(where, self.version.bucket) if where else bool
        return ((place, change) for place, change in enumerate(self.changes) if is_wanted(change))


class History:
    """One user's versions of one wrapper, or only those of one `dataset`. Users know them by their runs' ids."""

    def __init__(self, store: DatasetStore, user_id: int, wrapper_id: int, dataset: str | None = None) -> None:
        self.store, self.owner, self._dataset = store, f"{wrapper_id} {user_id}", dataset

    def versions(self, limit: int | None = None) -> list[Version]:
        return self.store.versions(self.owner, self._dataset, limit)

    def find(self, run_id: int) -> Version | None:
        return next((one for one in self.versions() if one.run == str(run_id)), None)

    def version(self, run_id: int | None = None) -> Version:
        """Return the version that a run made, by default the latest."""
        if run_id is None:
            if latest := self.versions(limit=1):
                return latest[0]
            raise Conflict("no complete run of yours is kept; run the wrapper first")
        if found := self.find(run_id):
            return found
        raise NotFound(f"run {run_id} is not among your complete runs of this wrapper that are kept")

    def compare(self, since: int | None = None, to: int | None = None) -> Comparison:
        """Compare two runs. `to` is by default the latest that is like `since`, and `since` the one before `to`."""
        earlier = self.version(since) if since else None
        version = self.store.versions(self.owner, earlier.dataset, 1)[0] if earlier and not to else self.version(to)
        if earlier and earlier.dataset != version.dataset:
            raise StudioError(f"runs {since} and {to} differ in their addresses, keywords, condition or limits")
        earlier = earlier or self.store.previous(version)
        return Comparison(version, earlier, self.store.changes(version, earlier))


class Datasets:
    def __init__(self, repository: Repository, settings: Settings) -> None:
        """Beside SQLite the history has a file of its own, so that storing a large version holds up no request."""
        engine = repository.database.engine
        self._repository = repository
        self._store = DatasetStore(engine if engine.dialect.name == "postgresql" else settings.data / FILE)

    def of(self, user_id: int, wrapper_id: int, dataset: str | None = None) -> History:
        return History(self._store, user_id, wrapper_id, dataset)

    def place_for(self, run: Run) -> tuple[DatasetStore, str] | None:
        """Return where a run's version goes. A run that is retried after a later one has ended is out of date."""
        if run.origin in UNVERSIONED:
            return None
        if (
            run.stored_outcome
            and (latest := self._repository.runs.last_like(run, any_time=True))
            and latest.id > run.id
        ):
            return None
        return self._store, self.of(run.user_id, run.wrapper_id).owner

    def carry_links(self, run: Run, version: Version) -> None:
        """Keep links current where the same request starts a new dataset, as after an edit of the start address."""
        if version.counts is not None or not (earlier := self._repository.runs.last_like(run)):
            return
        if old := self.of(run.user_id, run.wrapper_id).find(earlier.id):
            self._repository.data_links.move(run.user_id, run.wrapper_id, old.dataset, version.dataset)

    def sweep(self) -> None:
        """Delete the histories of wrappers and users that are gone."""
        for owner in self._store.owners():
            wrapper_id, user_id = map(int, owner.split())
            if not self._repository.wrappers.both_exist(user_id, wrapper_id):
                self._store.clear(owner)
