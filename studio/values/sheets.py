"""Tables that users bring as CSV files, read as people really save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection
from itertools import zip_longest
from typing import NamedTuple

from studio.errors import StudioError
from studio.files import PathLike, read_bytes, unfenced
from studio.limits import SHEET_BYTES
from studio.wording import shortened

SEPARATORS = ",;\t|"
Note = Callable[[str], object]  # Takes a sentence for the user about a line that is left out.


class SheetRow(NamedTuple):
    line: int  # On which it starts.
    cells: list[str]  # Without the blank ones at the end.


def read_text(path: PathLike) -> str:
    return text_of(read_bytes(path, SHEET_BYTES), path)


def text_of(content: bytes, place: PathLike) -> str:
    """The content as text. It must be UTF-8, with or without a byte order mark."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise StudioError(f'{place}: is not UTF-8 text; save it as UTF-8 (in Excel: "CSV UTF-8")')
    return unfenced(text)


def read_sheet(path: PathLike, names: Collection[str] = ()) -> list[dict[str, str]]:
    """The rows under the header. A heading that is one of `names`, in any case or spacing, takes that spelling."""
    return list(numbered_rows(path, names).values())


def numbered_rows(path: PathLike, names: Collection[str] = (), note: Note | None = None) -> dict[int, dict[str, str]]:
    """As `read_sheet`, by the line on which each row starts. `note` is told of each title and repeated header."""
    text = read_text(path)
    known = {_loose(name): name for name in names}
    separator = max(SEPARATORS, key=lambda separator: _fitness(_rows(text, separator, path), known))
    rows = [row for row in split_rows(text, separator, path) if _has_content(row)]
    if not rows:
        raise StudioError(f"{path}: is empty")
    top = rows[_header_place(rows, known)]
    header = _header(top, known, path)
    found = {}
    for row in rows:
        if row.line < top.line or row.cells == top.cells:
            if note and row is not top:
                note(f"{path}, line {row.line}: {_shown(row)} is taken for a title or a heading, and left out")
        elif len(row.cells) > len(header):
            raise StudioError(f"{path}, line {row.line}: has more cells than the header; quote cells with a separator")
        else:
            found[row.line] = {name: cell for name, cell in zip_longest(header, row.cells, fillvalue="") if name}
    return found


def split_rows(text: str, separator: str, place: PathLike, first_line: int = 1) -> list[SheetRow]:
    """The rows of CSV text. Raises a StudioError for a quote that would swallow lines or vanish from its cell."""
    unpadded = re.sub(rf'(?m)(?<=[^"\s{re.escape(separator)}]") +(?={re.escape(separator)}|\r?$)', "", text)
    return _rows(unpadded, separator, place, first_line, strict=True)


def _rows(text: str, separator: str, place: PathLike, first_line: int = 1, strict: bool = False) -> list[SheetRow]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    rows, line = [], first_line
    try:
        for cells in reader:
            rows.append(SheetRow(line, _trimmed(cells)))
            line = first_line + reader.line_num
    except csv.Error:  # Without `strict`, a cell of over 128 KB, which takes a stray quote too.
        if strict:
            advice = 'to keep quotes in a cell, write """sea salt"" recipes"'
            raise StudioError(f"{place}, line {line}: a quote is not closed at the end of its cell; {advice}") from None
    return rows


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _has_content(row: SheetRow) -> bool:
    """False for a blank row, and for the line by which Excel is told the separator."""
    return bool(row.cells) and not (row.line == 1 and row.cells[0].lower().rstrip(SEPARATORS) == "sep=")


def _header(row: SheetRow, known: dict[str, str], path: PathLike) -> list[str]:
    header = [known.get(_loose(cell), cell) for cell in row.cells]
    for name, count in Counter(header).items():
        if name and count > 1:
            raise StudioError(f"{path}, line {row.line}: two columns are called {name!r}")
    return header


def _header_place(rows: list[SheetRow], known: dict[str, str]) -> int:
    """Of the first row with a known name, else of the first that is not a one-cell title."""
    named = (at for at, row in enumerate(rows[:20]) if any(_loose(cell) in known for cell in row.cells))
    wide = (at for at, row in enumerate(rows[:5]) if len(row.cells) > 1)
    return next(named, next(wide, 0))


def _fitness(rows: list[SheetRow], known: dict[str, str]) -> tuple[int, bool, int, int]:
    """How well a separator reads the file: by known headings, then by rows that fit, then by columns and rows."""
    rows = list(filter(_has_content, rows))
    rows = rows[_header_place(rows, known) :]
    header = rows[0].cells if rows else []
    all_fit = len(header) > 1 and len(rows) > 1 and all(len(row.cells) <= len(header) for row in rows)
    return sum(_loose(cell) in known for cell in header), all_fit, len(header), len(rows)


def _shown(row: SheetRow) -> str:
    return repr(shortened(", ".join(row.cells), 80))


def _loose(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())
