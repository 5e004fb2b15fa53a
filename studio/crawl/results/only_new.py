"""Which records are new or changed since the last run of the same query."""

import json
from collections.abc import Sequence

from studio.crawl.frontier.database import Database, FrontierError
from studio.crawl.frontier.tasks import digest
from studio.crawl.plan.job import Job
from studio.datasets import SAMPLE_RECORDS, Noise, find_noise
from studio.extract import Record
from studio.files import data_folder
from studio.model import Property

_VERSION = 2
_TABLES = (
    "TABLE IF NOT EXISTS told (mark TEXT PRIMARY KEY, run TEXT NOT NULL) WITHOUT ROWID",
    "TABLE IF NOT EXISTS records (mark TEXT UNIQUE, record TEXT NOT NULL)",  # Version 1 has only their marks.
    "TABLE IF NOT EXISTS noise (noise TEXT NOT NULL)",
    "TEMPORARY TABLE found (mark TEXT UNIQUE, record TEXT NOT NULL)",
)
_LEARNING_PAGES = 3  # From which a run finds noise.
_BATCH = 500


class SeenRecords:
    """The records that earlier runs of one query gave. A record's *mark* is a digest of it without its noise.

    A run's own count only once `settle` is called, so a run that fails hides nothing from the next.
    """

    def __init__(self, job: Job, run_id: str, fields: Sequence[Property]) -> None:
        folder = data_folder("news")
        query = [job.wrapper.name, job.bucket.name, job.sources, job.keywords, job.options.where, job.raw]
        self._database, self._run, self._fields = Database(folder / f"{digest(query)}.sqlite"), run_id, fields
        if self._database.rows("PRAGMA user_version")[0][0] > _VERSION:
            raise FrontierError(f"the memory of earlier runs in {folder} is of a newer Wrapper Studio")
        for table in _TABLES:
            self._database.rows(f"CREATE {table}")
        self._database.rows(f"PRAGMA user_version = {_VERSION}")
        stored = self._database.rows("SELECT noise FROM noise")
        self._noise = Noise.from_json(json.loads(stored[0][0])) if stored else Noise()
        earlier = self._database.rows("SELECT record FROM records ORDER BY rowid LIMIT ?", SAMPLE_RECORDS)
        self._earlier, self._pages = [json.loads(text) for (text,) in earlier], 0
        self._sample: list[Record] = []

    def fresh(self, records: Sequence[Record], drifting: set[str]) -> list[Record]:
        """Return the records that no other run has given. A resumed run gives its own again."""
        own = [{prop.name: record.get(prop.name) for prop in self._fields} for record in records]
        self._learn(own, drifting)
        marks = [(self._mark(record), digest(list(record.values()))) for record in own]
        rows = [(mark, json.dumps(record)) for (mark, _), record in zip(marks, own, strict=True)]
        self._database.with_rows("INSERT OR IGNORE INTO found VALUES {rows}", rows)
        asked = [[mark] for mark in {mark for pair in marks for mark in pair}]
        query = "SELECT mark FROM told WHERE mark IN ({rows}) AND run != ?"
        told = {mark for (mark,) in self._database.with_rows(query, asked, self._run)}
        return [record for record, pair in zip(records, marks, strict=True) if told.isdisjoint(pair)]

    def settle(self, complete: bool) -> None:
        """Remember this run's records. A complete run also forgets all others, so a value that changes back is new."""
        with self._database.transaction("news"):
            if complete:
                self._database.rows("DELETE FROM told WHERE mark NOT IN (SELECT mark FROM found)")
                self._database.rows("DELETE FROM records")
            self._database.rows("INSERT OR IGNORE INTO told SELECT mark, ? FROM found", self._run)
            self._database.rows("INSERT OR IGNORE INTO records SELECT * FROM found ORDER BY rowid")
        self._database.close()

    def _mark(self, record: Record) -> str:
        return digest(list(self._noise.removed_from(record).values()))

    def _learn(self, records: Sequence[Record], drifting: set[str]) -> None:
        noise = self._noise | Noise(ignored=frozenset(drifting))
        if records and self._pages < _LEARNING_PAGES:
            self._pages += 1
            self._sample += records[: SAMPLE_RECORDS - len(self._sample)]
            noise |= find_noise(self._fields, self._earlier, self._sample)
        if noise != self._noise:
            self._noise = noise
            with self._database.transaction("news"):
                self._database.rows("DELETE FROM noise")
                self._database.rows("INSERT INTO noise VALUES (?)", json.dumps(noise.to_json()))
                self._mark_again("records")
                self._mark_again("found")

    def _mark_again(self, table: str) -> None:
        """Give the table's records the marks that they have now that more is known to be noise."""
        last, query = 0, f"SELECT rowid, mark, record FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {_BATCH}"
        while rows := self._database.rows(query, last):
            for last, old, text in rows:
                new = self._mark(json.loads(text))
                self._database.rows(f"UPDATE OR IGNORE {table} SET mark = ? WHERE rowid = ?", new, last)
                if table == "records":
                    self._database.rows("UPDATE OR IGNORE told SET mark = ? WHERE mark = ?", new, old)
