"""Start addresses as people bring them: pasted, one to a line, or in a column of a spreadsheet.

Each line gives its addresses whole, or is named: in an error where an address may be lost or misread, and in a note
where nothing is (a title, a repeated address). Only blank lines, comments and a heading pass in silence.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from studio.errors import StudioError
from studio.files import PathLike
from studio.values.sheets import SEPARATORS, Note, read_text, split_rows
from studio.wording import shortened

_START = "(?:https?|file)://"
_HAS_ADDRESS = re.compile(_START, re.IGNORECASE)
_ENCLOSED = re.compile(rf"""(?i)"\s*({_START}[^"]+?)\s*"|<({_START}[^>]+)>|\]\(({_START}\S+)\)|'({_START}\S+)'""")
_NEXT_ADDRESS = re.compile(rf"(?i)[\s,;|]+(?={_START})")
_NEARLY_AN_ADDRESS = re.compile(r"(?i)(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?].*)?|\w{2,6}(?::/|//)\S+|/\w\S*")
_HEADING = re.compile(r"(?i)(?:\w+[ _-])?(?:ur[li]|link|address|adresse|href|page|(?:web ?)?site)(?:e?s)?(?:[ _]\w+)?")
_COMMENT = re.compile(r"#(?!\d+[\s,;|])|sep=.$")
_REMARK = re.compile(r"\s+(?:[#(]|[-–—] )")
_ENDS_LIKE_AN_ADDRESS = re.compile(r"\.[A-Za-z]{2,5}$|[/?=&]")
_SHOWN_CHARACTERS = 80


class _Line(NamedTuple):
    number: int
    text: str
    place: str

    def named(self, cause: str) -> str:
        return f"{self.place}, line {self.number}: {shortened(self.text, _SHOWN_CHARACTERS)!r} {cause}"


def read_addresses(path: PathLike, note: Note | None = None) -> list[str]:
    """The addresses in a text or CSV file; see `addresses_in`."""
    return addresses_in(read_text(path), str(path), note)


def addresses_in(text: str, place: str = "the list", note: Note | None = None) -> list[str]:
    """The addresses in a list, each once and in order. `note` is told of each line that is left out."""
    lines = _lines(text, place)
    first = next((at for at, line in enumerate(lines) if _HAS_ADDRESS.search(line.text)), len(lines))
    top, body = lines[:first], lines[first:]
    heading = _heading(top, note)
    body = [line for line in body if not heading or line.text != heading.text]
    found: dict[str, int] = {}
    for line, address in _addresses(body, heading or next(reversed(top), None), has_heading=bool(heading)):
        if found.setdefault(address, line.number) != line.number and note:
            note(line.named(f"repeats the address of line {found[address]}, which is read once"))
    if not found:
        raise StudioError(f"{place}: holds no addresses; each starts with https:// or http://")
    return list(found)


def as_list_text(addresses: list[str]) -> str:
    """The addresses, one to a line, written so that `addresses_in` gives them back."""
    return "\n".join(f'"{one}"' if any(mark in one for mark in SEPARATORS) else one for one in addresses)


def _lines(text: str, place: str) -> list[_Line]:
    """The lines that hold something. A quoted cell that goes on over several lines is one."""
    pieces = re.finditer(r'(?:(?<![^,;\t|\r\n])"(?:[^"]|"")*"(?=[,;\t|\r\n]|\Z)|[^\r\n])*(?:\r\n|\r|\n|\Z)', text)
    lines, number = [], 1
    for piece in pieces:
        line = piece[0].strip("\r\n \u00a0\ufeff\u200b")
        if line.strip(f'{SEPARATORS} "') and not _COMMENT.match(line):
            lines.append(_Line(number, line, place))
        number += len(re.findall(r"\r\n|\r|\n", piece[0]))
    return lines


def _heading(top: list[_Line], note: Note | None) -> _Line | None:
    """Of the lines above the first address, the one that names its column. Those above that are titles."""
    heading = next((line for line in reversed(top) if any(map(_HEADING.fullmatch, _loose_cells(line)))), None)
    for line in top:
        if any(map(_NEARLY_AN_ADDRESS.fullmatch, _loose_cells(line))) or (heading and line.number > heading.number):
            raise _no_address(line)
    for line in top:
        if note and line is not heading:
            note(line.named("has no address, and is taken for a title or a heading"))
    return heading


def _addresses(body: list[_Line], above: _Line | None, has_heading: bool) -> Iterator[tuple[_Line, str]]:
    separator = _separator(body, above, has_heading)
    rows = [_cells(line, separator) for line in body]
    widths = Counter(map(len, rows))
    width = len(_cells(above, separator)) if above and has_heading else max(widths, key=widths.__getitem__, default=0)
    columns = Counter(at for cells in rows for at, cell in enumerate(cells) if _HAS_ADDRESS.match(cell))
    for line, cells in zip(body, rows, strict=True):
        if any(cells[width:]) and any(map(_HAS_ADDRESS.match, cells)) and _may_be_cut(line, separator):
            raise StudioError(line.named(f"has more cells than the others; put quotes round one with a {separator!r}"))
        found = [address for cell in cells for address in _in_cell(cell, line, is_column=width > 1)]
        expected = (cell for at, cell in enumerate(cells) if 2 * columns[at] >= len(rows))
        slips = (cell for cell in expected if not _HAS_ADDRESS.search(cell))
        if not found or any(map(_NEARLY_AN_ADDRESS.fullmatch, slips)):
            raise _no_address(line)
        yield from ((line, address) for address in found)


def _separator(body: list[_Line], above: _Line | None, has_heading: bool) -> str | None:
    """What parts the columns, if there are any. Addresses may hold commas, so it takes more than a comma in each."""
    texts = [_ENCLOSED.sub("http://", line.text) for line in body if _HAS_ADDRESS.search(line.text)]
    marks = sorted(SEPARATORS, key=lambda mark: mark == ",")
    for mark in marks:
        if above and mark in above.text and (has_heading or all(mark in text for text in texts)):
            return mark
    for mark in marks:
        if any(_parts_columns(mark, text) for text in texts):
            return mark
    if not has_heading:
        _refuse_unclear_columns(body, texts)
    return None


def _parts_columns(mark: str, text: str) -> bool:
    """Whether the mark stands just before the line's first address, or between an address and words."""
    before, *rest = _HAS_ADDRESS.split(text)
    if mark == "\t" or before.rstrip().endswith(mark):
        return mark in text
    address, has_mark, after = rest[-1].partition(mark)
    return bool(has_mark) and (not address or re.match(r'\s+\S|[^\s,;|/?=&]+ \w|"', after) is not None)


def _refuse_unclear_columns(body: list[_Line], texts: list[str]) -> None:
    """In `https://a.example/1,Shop` on every line, the end may be a column or a part of the address."""
    for mark in SEPARATORS:
        if len(texts) > 1 and all(re.search(rf"{re.escape(mark)}[^/?=&,;|]+[,;|]*$", text) for text in texts):
            advice = f'add a first line that names the columns, such as "url{mark}name", or only "url"'
            raise StudioError(body[0].named(f"may end at its {mark!r} or go on; {advice}"))


def _cells(line: _Line, separator: str | None) -> list[str]:
    if separator is None:
        return [line.text]
    return split_rows(line.text, separator, line.place, first_line=line.number)[0].cells


def _may_be_cut(line: _Line, separator: str | None) -> bool:
    """Whether a separator stands inside what reads as one address."""
    pattern = rf"(?i){_START}[^\s\"]*{re.escape(separator or '')}(?!{_START})[^\s\",;|]"
    return separator != "\t" and re.search(pattern, _ENCLOSED.sub("", line.text)) is not None


def _in_cell(cell: str, line: _Line, is_column: bool) -> list[str]:
    """The addresses in a cell or a line, with their spaces encoded."""
    found = ["".join(groups) for groups in _ENCLOSED.findall(cell)]
    for piece in _NEXT_ADDRESS.split(_ENCLOSED.sub(" ", cell).strip()):
        if start := _HAS_ADDRESS.search(piece):
            if '"' in piece[: start.start()][-1:]:
                raise StudioError(line.named("opens a quote that is not closed"))
            if is_column and not _HAS_ADDRESS.match(cell):  # An address in a sentence ends at the next space.
                found.append(piece[start.start() :].split()[0])
            else:
                found.append(_whole(piece[start.start() :], line, is_column))
    return [address.replace(" ", "%20") for address in dict.fromkeys(found)]


def _whole(text: str, line: _Line, is_column: bool) -> str:
    """The address at the start of the text. Words after it belong to it in a column, or where they end like one."""
    if is_column:
        return text
    address = _REMARK.split(text)[0].rstrip(f"{SEPARATORS} ")
    _, *words = address.split()
    if words and (not _ENDS_LIKE_AN_ADDRESS.search(words[-1]) or any(map(_is_bare_host, words))):
        raise StudioError(line.named("has words after its address; put quotes round the address, or # before a remark"))
    return address


def _is_bare_host(word: str) -> bool:
    return re.match(r"(?i)www\.|(?:[\w-]+\.)+[a-z]{2,}/", word) is not None


def _no_address(line: _Line) -> StudioError:
    if any(map(_NEARLY_AN_ADDRESS.fullmatch, _loose_cells(line))):
        return StudioError(line.named("lacks its https:// or http://"))
    return StudioError(line.named("has no address; mend the line, delete it, or start it with #"))


def _loose_cells(line: _Line) -> list[str]:
    return [cell.strip(' "') for cell in re.split(f"[{SEPARATORS}]", line.text)]
