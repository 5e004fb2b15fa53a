"""Result files and tables. A bucket's fields say what each record holds, so every writer can stream."""

from studio.output.flat import Column, columns, flat_rows
from studio.output.formats import (
    DATABASE,
    FORMATS,
    MEDIA_TYPES,
    NESTED_FORMATS,
    file_of,
    format_of,
    to_text,
    write_file,
    write_lines,
    write_stream,
)
from studio.output.json_files import as_in_files, json_lines
from studio.output.sheets import to_tsv
from studio.output.sink import Mode, Sink, Written
from studio.output.table import Merge, Table, storable

__all__ = [
    "DATABASE",
    "FORMATS",
    "MEDIA_TYPES",
    "NESTED_FORMATS",
    "Column",
    "Merge",
    "Mode",
    "Sink",
    "Table",
    "Written",
    "as_in_files",
    "columns",
    "file_of",
    "flat_rows",
    "format_of",
    "json_lines",
    "storable",
    "to_text",
    "to_tsv",
    "write_file",
    "write_lines",
    "write_stream",
]
