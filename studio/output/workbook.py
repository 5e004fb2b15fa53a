"""Excel workbooks, with typed cells."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from studio.errors import StudioError
from studio.model import Property
from studio.output.flat import Column, Record, columns, flat_rows, naive_datetime

# Excel's own limits.
SHEET_ROWS = 1_048_575
CELL_CHARACTERS = 32_767
_EXACT_INTEGERS = 10**15
_FIRST_DATE = "1900-03"

_WIDTHS = {"text": 36, "link": 44, "image": 44, "date": 19}
_FORMATS = {"date": "yyyy-mm-dd", "moment": "yyyy-mm-dd hh:mm:ss", "money": "#,##0.00##", "integer": "0"}


def write_xlsx(records: Iterable[Record], bucket: Property, path: Path, raw: bool) -> None:
    """Write a workbook. Rows past the end of a sheet go on in another."""
    heads = columns(bucket, raw)
    try:
        with xlsxwriter.Workbook(path, {"constant_memory": True, "use_zip64": True}) as book:
            formats = {name: book.add_format({"num_format": spelling}) for name, spelling in _FORMATS.items()}
            sheet = _new_sheet(book, bucket.file_name, heads)
            for number, row in enumerate(flat_rows(records, bucket)):
                if number and not number % SHEET_ROWS:
                    sheet = _new_sheet(book, bucket.file_name, heads)
                for at, (column, value) in enumerate(zip(heads, row, strict=True)):
                    if value is not None:
                        _write_cell(sheet, (number % SHEET_ROWS + 1, at), column, value, formats)
    except FileCreateError as error:
        raise error.args[0] from None


def _new_sheet(book: Any, name: str, heads: list[Column]) -> Any:
    number = len(book.worksheets()) + 1
    reserved = name.lower() == "history"  # Excel keeps this name for itself.
    sheet = book.add_worksheet(f"{name[:26]} {number}" if number > 1 or reserved else name[:31])
    bold = book.add_format({"bold": True, "bottom": 1})
    for at, column in enumerate(heads):
        sheet.set_column(at, at, max(_WIDTHS.get(column.type, 12), len(column.name) + 3))
        sheet.write_string(0, at, column.name, bold)
    sheet.freeze_panes(1, 0)
    return sheet


def _write_cell(sheet: Any, place: tuple[int, int], column: Column, value: Any, formats: dict[str, Any]) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(*place, value)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) < _EXACT_INTEGERS):
        sheet.write_number(*place, value, formats.get(column.type))
    elif column.type == "date" and value >= _FIRST_DATE:
        sheet.write_datetime(*place, naive_datetime(value), formats["moment" if "T" in value else "date"])
    elif len(text := str(value)) > CELL_CHARACTERS:
        raise StudioError(
            f"row {place[0]}, {column.name}: Excel holds {CELL_CHARACTERS:,} characters in a cell, "
            f"and this text has {len(text):,}; write another format"
        )
    elif text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take this for its own markup.
        sheet.write_rich_string(*place, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(*place, text)
