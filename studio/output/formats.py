"""The formats by name, and writing any of them."""

import io
import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from studio.errors import StudioError
from studio.extras import require
from studio.files import PathLike
from studio.model import SUFFIX, Property
from studio.output.file_sink import FileSink
from studio.output.flat import Counted, Record
from studio.output.sink import Mode, Sink, Written, deliver
from studio.output.table import Database, Merge

MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    "json": "application/json",
    "xml": "application/xml",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "sqlite": "application/vnd.sqlite3",
    "parquet": "application/vnd.apache.parquet",
}
FORMATS = tuple(MEDIA_TYPES)
NESTED_FORMATS = ("jsonl", "json", "xml")  # The others hold rows.
DATABASE = "database"  # The format of a table on a database server.
_ADDRESS = re.compile(r"([a-z][a-z0-9]+)(?:\+\w+)?://", re.IGNORECASE)
_SERVERS = ("postgresql", "postgres", "mysql", "mariadb")
_SQLITE_ADDRESS = "sqlite:///"
_ALIASES = {"ndjson": "jsonl", "db": "sqlite", "sqlite3": "sqlite"}
# Each module has a function write_FORMAT, and is imported on use since some of the libraries are slow to load.
_STREAM_MODULES = {"jsonl": "json_files", "json": "json_files", "xml": "xml_file", "csv": "sheets"}
_FILE_MODULES = {"xlsx": "workbook", "parquet": "parquet_file"}


def format_of(path: PathLike) -> str:
    """Return the format that a result file's extension names, or that of a database's address."""
    if address := _ADDRESS.match(os.fspath(path)):
        if address[1] in _SERVERS:
            return DATABASE
        if file_of(path) != path:
            return "sqlite"
        raise StudioError(f"{address[0]} is no place for results; use postgresql://, mysql://, sqlite:/// or a file")
    extension = Path(path).suffix.lower().removeprefix(".")
    format = _ALIASES.get(extension, extension)
    if format not in FORMATS:
        raise StudioError(f"{path}: a result file's name ends in one of " + ", ".join(f".{one}" for one in FORMATS))
    if Path(path).name.lower().endswith(SUFFIX):
        raise StudioError(f"{path}: is a wrapper's name; give the result file another")
    return format


def file_of(place: PathLike) -> PathLike | None:
    """Return the file that holds a result; None for one on a database server."""
    text = os.fspath(place)
    if text.startswith(_SQLITE_ADDRESS):
        return text.removeprefix(_SQLITE_ADDRESS)
    address = _ADDRESS.match(text)
    return None if address and address[1] in _SERVERS else place


def write_file(
    records: Iterable[Record],
    bucket: Property,
    path: PathLike,
    *,
    raw: bool = False,
    mode: Mode | Merge = Mode.REPLACE,
    is_complete: Callable[[], bool] = lambda: True,
) -> Written:
    """Write records to a file or a database's address. If anything fails, an existing result stays as it was.

    If `is_complete` says no after the last record and a result exists, the records go to NAME.partial.EXT, or to
    the table NAME_partial on a server.
    """
    return deliver(records, _sink_for(path, bucket, raw, mode), is_complete)


def write_lines(chunks: Iterable[bytes], path: PathLike, is_complete: Callable[[], bool]) -> Written:
    """Like `write_file`, for records that are already encoded as JSON Lines."""
    return deliver(chunks, FileSink(path, _write_chunks), is_complete)


def write_stream(
    records: Iterable[Record], bucket: Property, stream: BinaryIO, format: str = "jsonl", *, raw: bool = False
) -> int:
    """Write one of the text formats, and return the number of records. They spell raw and typed values alike."""
    if format not in _STREAM_MODULES:
        raise StudioError(f"{format} can only be written to a file")
    counted = Counted(records)
    _writer(format)(counted, bucket, stream)
    return counted.count


def to_text(records: Iterable[Record], bucket: Property, format: str, raw: bool = False) -> str:
    stream = io.BytesIO()
    write_stream(records, bucket, stream, format, raw=raw)
    return stream.getvalue().decode("utf-8-sig")


def _sink_for(path: PathLike, bucket: Property, raw: bool, mode: Mode | Merge) -> Sink[Record]:
    format = format_of(path)
    if format in ("sqlite", DATABASE):
        from studio.output.table_sink import TableSink

        return TableSink(_database_at(path, bucket.file_name), bucket, raw=raw, mode=mode)
    if not isinstance(mode, Mode):
        raise StudioError(f"{path}: only a database can be updated: a .sqlite or .db file, or a database's address")
    return FileSink(path, partial(_write_records, bucket=bucket, format=format, raw=raw))


def _database_at(place: PathLike, table: str) -> Database:
    if file := file_of(place):
        from studio.output.sqlite_file import SqliteFile

        return SqliteFile(file, table)
    require("databases")
    from studio.output.database_server import DatabaseServer

    return DatabaseServer.at(os.fspath(place), table)


def _write_records(records: Iterable[Record], path: Path, bucket: Property, format: str, raw: bool) -> int:
    if format in _STREAM_MODULES:
        with path.open("wb") as stream:
            return write_stream(records, bucket, stream, format, raw=raw)
    counted = Counted(records)
    _writer(format)(counted, bucket, path, raw)
    return counted.count


def _write_chunks(chunks: Iterable[bytes], path: Path) -> int:
    count = 0
    with path.open("wb") as stream:
        for chunk in chunks:
            stream.write(chunk)
            count += chunk.count(b"\n")
    return count


def _writer(format: str) -> Callable[..., None]:
    module = import_module(f"studio.output.{(_STREAM_MODULES | _FILE_MODULES)[format]}")
    writer: Callable[..., None] = getattr(module, f"write_{format}")
    return writer
