"""Which records are new or changed since the last run of the same query."""

from collections.abc import Sequence

from studio.crawl.frontier.database import Database, FrontierError
from studio.crawl.frontier.tasks import digest
from studio.crawl.plan.job import Job
from studio.files import data_folder

_VERSION = 1


class SeenRecords:
    """The digests of the records that earlier runs of one query gave.

    A run's own count only once `settle` is called, so a run that fails hides nothing from the next.
    """

    def __init__(self, job: Job, run_id: str) -> None:
        folder = data_folder("news")
        query = [job.wrapper.name, job.bucket.name, job.sources, job.keywords, job.options.where, job.raw]
        self._database, self._run = Database(folder / f"{digest(query)}.sqlite"), run_id
        if self._database.rows("PRAGMA user_version")[0][0] > _VERSION:
            raise FrontierError(f"the memory of earlier runs in {folder} is of a newer Wrapper Studio")
        self._database.rows("CREATE TABLE IF NOT EXISTS told (mark TEXT PRIMARY KEY, run TEXT NOT NULL) WITHOUT ROWID")
        self._database.rows("CREATE TEMPORARY TABLE found (mark TEXT PRIMARY KEY) WITHOUT ROWID")
        self._database.rows(f"PRAGMA user_version = {_VERSION}")

    def fresh(self, marks: Sequence[str]) -> set[str]:
        """Return the digests that no other run has given. A resumed run gives its own again."""
        rows = [[mark] for mark in marks]
        self._database.with_rows("INSERT OR IGNORE INTO found VALUES {rows}", rows)
        told = self._database.with_rows("SELECT mark FROM told WHERE mark IN ({rows}) AND run != ?", rows, self._run)
        return set(marks) - {mark for (mark,) in told}

    def settle(self, complete: bool) -> None:
        """Remember this run's records. A complete run also forgets all others, so a value that changes back is new."""
        with self._database.transaction("news"):
            if complete:
                self._database.rows("DELETE FROM told WHERE mark NOT IN (SELECT mark FROM found)")
            self._database.rows("INSERT OR IGNORE INTO told SELECT mark, ? FROM found", self._run)
        self._database.close()
