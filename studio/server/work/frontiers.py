"""Where the frontiers of a server's runs are: a file for each, or in a cluster the shared database."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from studio.crawl import Database, Frontier, prepare
from studio.server.settings import Settings


class Frontiers:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.data / "ledgers"
        self._shared = Database(settings.database) if settings.clustered else None

    def prepare(self) -> None:
        if self._shared:
            prepare(self._shared)
        else:
            self._folder.mkdir(exist_ok=True)

    @contextmanager
    def database_of(self, run_id: int) -> Iterator[Database]:
        if self._shared:
            yield self._shared
            return
        with closing(Database(self._folder / f"{run_id}.sqlite")) as database:
            prepare(database)
            yield database

    def sweep(self, still_needed: Callable[[set[int]], set[int]]) -> None:
        """Delete the frontiers of runs that have ended."""
        if self._shared:
            found = {int(run_id) for (run_id,) in self._shared.rows("SELECT id FROM ledger_runs")}
            for run_id in found - still_needed(found):
                Frontier(self._shared, str(run_id)).delete()
            return
        files = {path: int(path.stem) for path in self._folder.glob("[0-9]*.sqlite*")}
        needed = still_needed(set(files.values()))
        for path in (path for path, run_id in files.items() if run_id not in needed):
            with suppress(OSError):  # Windows keeps a file that is still open, until the next sweep.
                path.unlink()

    def close(self) -> None:
        if self._shared:
            self._shared.close()


def existing(database: Database, run_id: int) -> Frontier | None:
    found = database.rows("SELECT 1 FROM ledger_runs WHERE id = ?", str(run_id))
    return Frontier(database, str(run_id)) if found else None
