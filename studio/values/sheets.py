"""Tables that users bring as CSV files, read as people really save them."""

import csv
import io
from collections.abc import Collection

from studio.errors import StudioError
from studio.files import PathLike, read_bytes, unfenced
from studio.limits import SHEET_BYTES

_SEPARATORS = ",;\t|"
Row = tuple[int, list[str]]  # Its line in the file, and its cells.


def read_text(path: PathLike) -> str:
    return text_of(read_bytes(path, SHEET_BYTES), path)


def text_of(content: bytes, place: PathLike) -> str:
    """UTF-8, with or without a byte order mark."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise StudioError(f'{place}: is not UTF-8 text; save it as UTF-8 (in Excel: "CSV UTF-8")')
    return unfenced(text)


def read_sheet(path: PathLike, names: Collection[str] = ()) -> list[dict[str, str]]:
    """The rows under the header. A heading that is one of `names`, in any case or spacing, takes that spelling."""
    text = read_text(path)
    known = {_loose(name): name for name in names}
    readings = [_under_header(_rows(text, separator, path), known) for separator in _SEPARATORS]
    rows = max(readings, key=lambda rows: _fitness(rows, known))
    if not rows:
        raise StudioError(f"{path}: is empty")
    header = [known.get(_loose(cell), cell) for cell in rows[0][1]]
    for name in filter(None, header):
        if header.count(name) > 1:
            raise StudioError(f"{path}, line {rows[0][0]}: two columns are called {name!r}")
    for line, cells in rows[1:]:
        if len(cells) > len(header):
            raise StudioError(f"{path}, line {line}: has more cells than the header; quote cells with a separator")
    padded = (zip(header, cells + [""] * len(header), strict=False) for _, cells in rows[1:] if cells != rows[0][1])
    return [{name: cell for name, cell in row if name} for row in padded]


def _rows(text: str, separator: str, path: PathLike) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise StudioError(f"{path}, line {reader.line_num}: {error}") from None
    for _, cells in rows:
        while cells and not cells[-1]:
            cells.pop()
    return [(line, cells) for line, cells in rows if cells and cells[0].lower().rstrip(_SEPARATORS) != "sep="]


def _under_header(rows: list[Row], known: dict[str, str]) -> list[Row]:
    """From the header on: the first row with a known name, else the first that is not a one-cell title."""
    named = (at for at, (_, cells) in enumerate(rows[:20]) if any(_loose(cell) in known for cell in cells))
    wide = (at for at, (_, cells) in enumerate(rows[:5]) if len(cells) > 1)
    return rows[next(named, next(wide, 0)) :]


def _fitness(rows: list[Row], known: dict[str, str]) -> tuple[int, bool, int, int]:
    header = rows[0][1] if rows else []
    fitting = len(header) > 1 and len(rows) > 1 and all(len(cells) <= len(header) for _, cells in rows)
    return sum(_loose(cell) in known for cell in header), fitting, len(header), len(rows)


def _loose(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())
