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


def write_csv(records: Iterable[Record], bucket: Property, stream: BinaryIO) -> None:
    """With a byte order mark, without which Excel takes UTF-8 for the system's code page."""
    _write(records, bucket, csv.writer(codecs.getwriter("utf-8-sig")(stream)))


def to_tsv(records: Iterable[Record], bucket: Property) -> str:
    text = io.StringIO()
    _write(records, bucket, csv.writer(text, "excel-tab", lineterminator="\n"))
    return text.getvalue()


def inert(cell: Any) -> Any:
    """An apostrophe goes before a text that a spreadsheet would evaluate. A plain negative number needs none."""
    if not isinstance(cell, str) or (cell[:1].isalnum() and ";" not in cell):
        return cell
    return _FORMULA_START.sub(lambda found: f"{found[1]}'", cell)


def _write(records: Iterable[Record], bucket: Property, writer: Any) -> None:
    writer.writerow(column.name for column in columns(bucket))
    writer.writerows(map(inert, row) for row in flat_rows(records, bucket))
