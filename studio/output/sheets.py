"""CSV, and rows for the clipboard. A spreadsheet reads both, so no text may look like a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

from studio.model import Property
from studio.output.flat import Record, columns, flat_rows

# Where Excel's list separator is a semicolon, a cell also starts after each of those.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])(?!-?[\d.,]+$)")
# Only these can start such a cell, which spares most texts the pattern.
_SUSPECT = frozenset('-=+@＝＋－＠"') | {character for character in map(chr, range(0x3001)) if character.isspace()}


def write_csv(records: Iterable[Record], bucket: Property, stream: BinaryIO) -> None:
    """Write CSV with a byte order mark, without which Excel takes UTF-8 for the system's code page."""
    stream.write(codecs.BOM_UTF8)
    text = io.TextIOWrapper(stream, "utf-8", newline="", line_buffering=stream.isatty())
    try:
        _write(records, bucket, csv.writer(text))
    finally:
        text.detach()  # The stream is the caller's, and stays open.


def to_tsv(records: Iterable[Record], bucket: Property) -> str:
    text = io.StringIO()
    _write(records, bucket, csv.writer(text, "excel-tab", lineterminator="\n"))
    return text.getvalue()


def escape_formula(cell: Any) -> Any:
    """Put an apostrophe before a text that a spreadsheet would evaluate. A plain negative number needs none."""
    return _FORMULA_START.sub(lambda found: f"{found[1]}'", cell) if isinstance(cell, str) else cell


def _write(records: Iterable[Record], bucket: Property, writer: Any) -> None:
    writer.writerow(column.name for column in columns(bucket))
    writer.writerows(
        [
            cell if type(cell) is str and cell[:1] not in _SUSPECT and ";" not in cell else escape_formula(cell)
            for cell in row
        ]
        for row in flat_rows(records, bucket)
    )
