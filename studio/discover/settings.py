"""What a person may tell discovery. Everything has a default that discovery works out."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from studio.errors import StudioError
from studio.model import ValueType

HEURISTIC_NAMES = ("fan-out", "content-size", "tag-count", "repeated-paths", "link-pattern", "query-words")
TYPES: tuple[ValueType, ...] = get_args(ValueType)

_QUOTED = re.compile(r'\s*"((?:[^"]|"")+)"\s*(?:,|$)')
_TAG = re.compile(r"[a-z][a-z0-9:-]*")


@dataclass(frozen=True)
class ColumnEdit:
    """One change to a column, made in turn on the table that the changes before it left.

    `to` is the new name, the type, the text to split at, or the column to merge with.
    """

    do: Literal["rename", "type", "split", "merge", "drop"]
    column: str
    to: str = ""


@dataclass(frozen=True, kw_only=True)
class DiscoverySettings:
    """How to choose and refine a list. docs/discovery.md describes every field."""

    heuristics: tuple[str, ...] = HEURISTIC_NAMES
    keywords: tuple[str, ...] = ()
    more: bool = True  # With the minor columns too.
    number: int = 1  # The proposal, from 1, that the fields below refine.
    text_separators: tuple[str, ...] | None = None
    tag_separators: tuple[str, ...] | None = None
    representatives: tuple[int, ...] = ()  # Records of the first page, from 1.
    hint: str = ""
    changes: tuple[ColumnEdit, ...] = ()

    @property
    def unrefined(self) -> "DiscoverySettings":
        return DiscoverySettings(heuristics=self.heuristics, keywords=self.keywords, more=self.more)

    def __post_init__(self) -> None:
        for name in self.heuristics:
            if name not in HEURISTIC_NAMES:
                raise StudioError(f"there is no heuristic {name!r}; choose from {', '.join(HEURISTIC_NAMES)}")
        if not self.heuristics:
            raise StudioError("at least one heuristic must be on")
        if not all(self.text_separators or ()):
            raise StudioError("a text separator cannot be empty")
        for change in self.changes:
            if change.do == "type" and change.to not in TYPES:
                raise StudioError(f"there is no type {change.to!r}; choose from {', '.join(TYPES)}")


def read_text_separators(written: str) -> tuple[str, ...]:
    """The separators in a text such as `"a", "b"`. A quotation mark inside one is doubled."""
    found, at, written = [], 0, written.strip()
    while at < len(written):
        quoted = _QUOTED.match(written, at)
        if not quoted:
            raise StudioError(
                f'write text separators in quotation marks, as in " - ", "|"; cannot read {written[at:]!r}'
            )
        found.append(quoted[1].replace('""', '"'))
        at = quoted.end()
    return tuple(found)


def write_text_separators(separators: tuple[str, ...]) -> str:
    return ", ".join('"' + separator.replace('"', '""') + '"' for separator in separators)


def read_tag_separators(written: str) -> tuple[str, ...]:
    """The tags in a text such as `br, td`."""
    tags = tuple(tag.strip("</>") for tag in written.lower().replace(",", " ").split())
    for tag in tags:
        if not _TAG.fullmatch(tag):
            raise StudioError(f"{tag!r} is not a tag name; write tag separators as in br, td")
    return tags


def read_record_numbers(written: str) -> tuple[int, ...]:
    """The numbers in a text such as `1, 4`."""
    numbers = written.replace(",", " ").split()
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        raise StudioError(f"write the representative records as numbers, as in 1, 4; cannot read {written!r}")
    return tuple(map(int, numbers))
