"""The tables of the history, in a file of their own or in the server's database."""

from collections.abc import Iterator
from typing import Literal

from studio.datasets.history.version import Version
from studio.datasets.lines import LineFile
from studio.errors import StudioError
from studio.sql import Connection
from studio.zstandard import zstd

SCHEMA = 1
LATEST = 0  # The version number under which the latest records are stored.
Part = Literal["records", "gone", "come"]  # A version's differences are the records that left, and those that came.
_TABLES = (
    """CREATE TABLE dataset_versions (
        owner TEXT NOT NULL, number INTEGER NOT NULL, dataset TEXT NOT NULL, time DOUBLE PRECISION NOT NULL,
        facts TEXT NOT NULL, PRIMARY KEY (owner, number))""",
    "CREATE INDEX dataset_versions_by_time ON dataset_versions (owner, dataset, time)",
    """CREATE TABLE dataset_blocks (
        owner TEXT NOT NULL, dataset TEXT NOT NULL, part TEXT NOT NULL, version INTEGER NOT NULL,
        place INTEGER NOT NULL, lines BYTEA NOT NULL, PRIMARY KEY (owner, dataset, part, version, place))""",
    "CREATE TABLE dataset_settings (owner TEXT PRIMARY KEY, keep_days INTEGER NOT NULL)",
)
_OF_PART = "FROM dataset_blocks WHERE owner = ? AND dataset = ? AND part = ?"


class DatasetConnection(Connection):
    # The first gives back the space of what is cleared, and must precede the others in a new file.
    pragmas = ("auto_vacuum = FULL", "journal_mode = WAL", "synchronous = NORMAL")

    def failure(self, cause: Exception) -> StudioError:
        return StudioError(f"the history of datasets cannot be used: {cause}")

    def prepare(self) -> None:
        """Make the tables where they are missing, and refuse those of a newer version."""
        with self.transaction("dataset_schema"):
            found = self.make_tables("dataset_schema", SCHEMA, _TABLES)
        if found > SCHEMA:
            raise StudioError(f"the history of datasets has the newer format {found}; update Wrapper Studio")

    def versions(
        self, owner: str, dataset: str | None, limit: int | None = None, below: int = 2**31 - 1
    ) -> list[Version]:
        """Return the versions whose numbers are `below` this one, the latest first."""
        where, values = ("owner = ? AND dataset = ?", (owner, dataset)) if dataset else ("owner = ?", (owner,))
        query = f"SELECT facts FROM dataset_versions WHERE {where} AND number < ? ORDER BY number DESC LIMIT ?"
        return [Version.loads(facts) for (facts,) in self.rows(query, *values, below, limit or 2**31 - 1)]

    def blocks(self, of: Version, part: Part, first: int = LATEST, last: int = LATEST) -> Iterator[bytes]:
        """Yield the lines of one part of the versions from `first` to `last`, in large pieces."""
        values = (of.owner, of.dataset, part)
        places = f"SELECT version, place {_OF_PART} AND version BETWEEN ? AND ? ORDER BY version, place"
        for place in self.rows(places, *values, first, last):
            [(block,)] = self.rows(f"SELECT lines {_OF_PART} AND version = ? AND place = ?", *values, *place)
            try:
                yield zstd.decompress(block)
            except zstd.ZstdError as error:
                raise self.failure(error) from error

    def write(self, of: Version, part: Part, lines: LineFile) -> None:
        """Store the differences of a version, or put its records in the place of the latest."""
        values = (of.owner, of.dataset, part, LATEST if part == "records" else of.number)
        self.rows(f"DELETE {_OF_PART} AND version = ?", *values)
        for place, block in enumerate(lines.blocks()):
            self.rows("INSERT INTO dataset_blocks VALUES (?, ?, ?, ?, ?, ?)", *values, place, zstd.compress(block, 1))
