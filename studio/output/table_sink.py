"""A result in a database table, which other runs and programs may be using at the same time."""

import pickle
from collections.abc import Iterable, Iterator
from itertools import islice
from tempfile import TemporaryFile

from studio.files import naming_write_errors
from studio.model import Property
from studio.output.flat import Counted, Record, columns, flat_rows
from studio.output.sink import Mode
from studio.output.table import Database, Merge, Row

_BATCH_ROWS = 2_000


class TableSink:
    """A `Sink` for a table.

    Rows wait in a nameless file, so the database is locked only for the one transaction at the end, and a killed
    run leaves nothing behind.
    """

    def __init__(self, database: Database, bucket: Property, *, raw: bool, mode: Mode | Merge) -> None:
        self._database, self._bucket, self._mode = database, bucket, mode
        self._columns = columns(bucket, raw)
        self._batches = 0
        with naming_write_errors(database.name):
            self._staged = TemporaryFile(dir=database.folder)  # noqa: SIM115 (see close)

    def stage(self, items: Iterable[Record]) -> int:
        records = Counted(items)
        rows = flat_rows(records, self._bucket)
        with naming_write_errors(self._database.name):
            while batch := list(islice(rows, _BATCH_ROWS)):
                pickle.dump(batch, self._staged)
                self._batches += 1
            self._staged.flush()
        return records.count

    def exists(self) -> bool:
        return self._database.exists()

    def commit(self) -> str:
        if isinstance(self._mode, Mode):
            return self._write(self._database, self._mode)
        with self._database.transaction([*self._columns, *self._mode.extra_columns], with_ids=True) as table:
            table.extend()
            self._mode.apply(table, self._rows)
        return self._database.name

    def commit_partial(self) -> str:
        return self._write(self._database.partial(), Mode.REPLACE)

    def close(self) -> None:
        with naming_write_errors(self._database.name):
            self._staged.close()

    def _write(self, database: Database, mode: Mode) -> str:
        with database.transaction(self._columns, with_ids=False) as table:
            if mode is Mode.REPLACE:
                table.reset()
            else:
                table.extend()
            insert = table.insert_missing if mode is Mode.APPEND_MISSING else table.insert
            insert(self._rows())
        return database.name

    def _rows(self) -> Iterator[Row]:
        self._staged.seek(0)
        for _ in range(self._batches):
            yield from pickle.load(self._staged)
