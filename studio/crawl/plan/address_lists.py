"""Start addresses as people bring them: pasted, one to a line, or in a column of a spreadsheet."""

import re

from studio.errors import StudioError
from studio.files import PathLike
from studio.values.sheets import read_text

_START = "(?:https?|file)://"
# A quoted cell may hold anything. A bare one ends at white space, at a separator that ends the line, or at the next.
_ADDRESS = re.compile(rf'"\s*({_START}[^"\r\n]+?)\s*"|({_START}[^\s"<>]+?)(?=[,;|]*(?:[\s"<>]|$)|[,;|]{_START})', re.I)
_BARE = re.compile(r"(?:[\w-]+\.)+[A-Za-z]{2,}(?::\d+)?(?:[/?]\S*)?")


def addresses_in(text: str, place: str = "the list") -> list[str]:
    """Headings, other columns, blank lines and lines that start with # are passed over."""
    lines = [line.strip() for line in text.splitlines() if not line.lstrip().startswith("#")]
    separator = _separator(lines)
    found = []
    for line in lines:
        cells = _cells(line, separator) if separator else [line]
        here = [quoted or bare for cell in cells for quoted, bare in _ADDRESS.findall(cell)]
        if not here and _BARE.fullmatch(cell := line.strip(',;|"\t')):
            raise StudioError(f"{place}: {cell[:80]!r} lacks its https:// or http://")
        found += here
    if not found:
        raise StudioError(f"{place}: holds no addresses; each starts with https:// or http://")
    return found


def read_addresses(path: PathLike) -> list[str]:
    return addresses_in(read_text(path), str(path))


def _separator(lines: list[str]) -> str | None:
    """Addresses may hold commas, so one separates only where every line with an address has it, and so has a heading,
    or where something stands before the address."""
    listed = [line for line in lines if "://" in line]
    headings = [line for line in lines[: lines.index(listed[0])] if line] if listed else []
    for mark in "\t;,|":
        headed = any(mark in line for line in headings[-1:]) or all(mark in line.partition("://")[0] for line in listed)
        if all(mark in line for line in listed) and headed:
            return mark
    return None


def _cells(line: str, separator: str) -> list[str]:
    return re.findall(rf'\s*"[^"]*"|[^{re.escape(separator)}]+', line)
