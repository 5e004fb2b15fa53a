"""The marks that a person writes into a source, and whether they are balanced."""

import re
from typing import NamedTuple

from studio.errors import WrapperError

BEGIN, END, NODUMP, DUMP = "(((BEGIN)))", "(((END)))", "(((nodump)))", "(((/nodump)))"
MARK = re.compile(r"\(\(\((?!\()[^()\n]{0,100}\)\)\)|\[\[\[(?!\[)|\]\]\](?!\])|\{\{\{(?!\{)|\}\}\}(?!\})")
_CLOSERS = {"[[[": "]]]", "{{{": "}}}", NODUMP: DUMP}
_SPELLINGS = {mark.lower(): mark for mark in (BEGIN, END, NODUMP, DUMP)}


class SourceMark(NamedTuple):
    """A mark, and where it stands in the source."""

    text: str
    start: int
    end: int

    @property
    def field(self) -> str | None:
        """The name of the field that it starts; None for any other mark."""
        return self.text[3:-3].strip() if self.text[0] == "(" and self.text not in _SPELLINGS.values() else None


def record_marks(source: str) -> list[SourceMark]:
    """The marks from BEGIN to END. Like brackets elsewhere in the source are its own, as in scripts."""
    marks = [SourceMark(_keyword(found[0], source), *found.span()) for found in MARK.finditer(source)]
    begins, ends = ([mark for mark in marks if mark.text == edge] for edge in (BEGIN, END))
    if not begins:
        raise WrapperError(f"no record is marked: put {BEGIN} before one and {END} after it")
    for extra in begins[1:] + ends[1:]:
        raise fault(source, extra, "stands twice; mark only one record")
    if not ends or ends[0].start < begins[0].start:
        raise fault(source, begins[0], f"has no {END} after it")
    inside = [mark for mark in marks if begins[0].start <= mark.start <= ends[0].start]
    _check_balance(source, inside)
    if not any(mark.field is not None for mark in inside):
        raise fault(source, begins[0], "opens a record with no field; put a name such as (((price))) before each")
    return inside


def unmarked(source: str) -> str:
    """The source as it was before it was marked."""
    try:
        marks = record_marks(source) if "(((" in source else []
    except WrapperError:
        return source
    edges = [0, *(edge for mark in marks for edge in (mark.start, mark.end)), len(source)]
    return "".join(source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def fault(source: str, mark: SourceMark, cause: str) -> WrapperError:
    """The error for a mark, with its line and column."""
    line, column = source.count("\n", 0, mark.start) + 1, mark.start - source.rfind("\n", 0, mark.start)
    return WrapperError(f"line {line}, column {column}: {mark.text} {cause}")


def _keyword(text: str, source: str) -> str:
    """The mark in its usual spelling. `(((begin)))` will do for BEGIN, unless that is there too."""
    spelt = _SPELLINGS.get(text.lower(), text)
    return text if spelt != text and spelt in (BEGIN, END) and spelt in source else spelt


def _check_balance(source: str, marks: list[SourceMark]) -> None:
    opened: list[SourceMark] = []
    for mark in marks:
        if opened and mark.text == _CLOSERS[opened[-1].text]:
            opened.pop()
        elif opened and (opened[-1].text != NODUMP or mark.text in (NODUMP, END)):
            raise fault(source, opened[-1], f"is not closed by {_CLOSERS[opened[-1].text]}")
        elif mark.text in _CLOSERS:
            opened.append(mark)
        elif mark.text in _CLOSERS.values():
            raise fault(source, mark, "closes nothing")
