"""Result files. A bucket's fields say what each record holds, so every writer can stream."""

from studio.output.flat import Column, columns, flat_rows
from studio.output.formats import FORMATS, MEDIA_TYPES, format_of, to_text, write_file, write_lines, write_stream
from studio.output.json_files import as_in_files, json_lines
from studio.output.sheets import to_tsv
from studio.output.sink import Mode, Sink, Written

__all__ = [
    "FORMATS",
    "MEDIA_TYPES",
    "Column",
    "Mode",
    "Sink",
    "Written",
    "as_in_files",
    "columns",
    "flat_rows",
    "format_of",
    "json_lines",
    "to_text",
    "to_tsv",
    "write_file",
    "write_lines",
    "write_stream",
]
