"""JSON and JSON Lines."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any, BinaryIO

import orjson

from studio.model import Property, file_name, walk
from studio.output.flat import Record


def json_lines(records: Iterable[Record], bucket: Property) -> bytes:
    write_jsonl(records, bucket, stream := BytesIO())  # Not joined from a list: orjson gives each line 4 kB.
    return stream.getvalue()


def write_jsonl(records: Iterable[Record], bucket: Property, stream: BinaryIO) -> None:
    for record in as_in_files(records, bucket):
        stream.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def write_json(records: Iterable[Record], bucket: Property, stream: BinaryIO) -> None:
    stream.write(b"[")
    separator = b"\n  "
    for record in as_in_files(records, bucket):
        stream.write(separator + orjson.dumps(record, option=orjson.OPT_INDENT_2).replace(b"\n", b"\n  "))
        separator = b",\n  "
    stream.write(b"\n]\n")


def as_in_files(records: Iterable[Record], bucket: Property) -> Iterable[Record]:
    """The records with their names spelt as in result files."""
    return map(with_file_names, records) if any(" " in prop.name for _, prop in walk([bucket])) else records


def with_file_names(value: Any) -> Any:
    """A record, or a value in one, with its names spelt as in result files."""
    if isinstance(value, dict):
        return {file_name(name): with_file_names(item) for name, item in value.items()}
    return list(map(with_file_names, value)) if isinstance(value, list) else value
