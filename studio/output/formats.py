"""The formats by name, and writing any of them."""

import io
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from studio.errors import StudioError
from studio.files import PathLike, replacing
from studio.model import Property
from studio.model.file import SUFFIX
from studio.output.flat import Record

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
_ALIASES = {"ndjson": "jsonl", "db": "sqlite", "sqlite3": "sqlite"}
# Each module has a function write_FORMAT, and is imported on use since some of the libraries are slow to load.
_STREAM_MODULES = {"jsonl": "json_files", "json": "json_files", "xml": "xml_file", "csv": "sheets"}
_FILE_MODULES = {"xlsx": "workbook", "sqlite": "database", "parquet": "parquet_file"}


def format_of(path: PathLike) -> str:
    extension = Path(path).suffix.lower().removeprefix(".")
    format = _ALIASES.get(extension, extension)
    if format not in FORMATS:
        raise StudioError(f"{path}: a result file's name ends in one of " + ", ".join(f".{one}" for one in FORMATS))
    if Path(path).name.lower().endswith(SUFFIX):
        raise StudioError(f"{path}: is a wrapper's name; give the result file another")
    return format


def write_file(records: Iterable[Record], bucket: Property, path: PathLike, *, raw: bool = False) -> int:
    """Write in the format of the extension and give the count. If anything fails, an existing file stays as it was."""
    format, counted = format_of(path), _Counted(records)
    with replacing(path) as draft:
        if format in _STREAM_MODULES:
            with draft.open("wb") as stream:
                return write_stream(records, bucket, stream, format, raw=raw)
        module = import_module(f"studio.output.{_FILE_MODULES[format]}")
        if format == "sqlite" and Path(path).exists():
            module.copy_database(Path(path), draft)
        getattr(module, f"write_{format}")(counted, bucket, draft, raw)
    return counted.count


def write_stream(
    records: Iterable[Record], bucket: Property, stream: BinaryIO, format: str = "jsonl", *, raw: bool = False
) -> int:
    """Write one of the text formats, and give the count. They spell raw and typed values alike."""
    if format not in _STREAM_MODULES:
        raise StudioError(f"{format} can only be written to a file")
    counted = _Counted(records)
    getattr(import_module(f"studio.output.{_STREAM_MODULES[format]}"), f"write_{format}")(counted, bucket, stream)
    return counted.count


def to_text(records: Iterable[Record], bucket: Property, format: str, raw: bool = False) -> str:
    stream = io.BytesIO()
    write_stream(records, bucket, stream, format, raw=raw)
    return stream.getvalue().decode("utf-8-sig")


class _Counted:
    def __init__(self, records: Iterable[Record]) -> None:
        self._records = records
        self.count = 0

    def __iter__(self) -> Iterator[Record]:
        for record in self._records:
            self.count += 1
            yield record
