"""The format and the size that a link to a document states, which become columns of their own.

<a href="/7.pdf">Harbour dues (PDF, 328 KB)</a>
"""

import re

from studio.cutting import Part
from studio.discover.columns.column import TableColumn

_FORMAT = r"\b(?i:pdf|docx?|xlsx?|pptx?|od[tsp]|csv|zip|rtf|epub|word|excel|powerpoint)\b"
_SIZE = r"\b\d[\d.,]* ?(?i:[kmg][bo])\b"
_DETAILS = re.compile(rf"{_FORMAT}\W{{1,4}}{_SIZE}|{_SIZE}\W{{1,4}}{_FORMAT}")
_MOST = 0.8  # The share of the texts that must state both.


def with_file_details(whole: TableColumn, parts: list[TableColumn]) -> list[TableColumn]:
    """The parts of a column, with a format and a size in place of those that say nothing else."""
    stated = {number: found[0] for number, text in whole.texts.items() if (found := _DETAILS.search(text))}
    if not stated or len(stated) < _MOST * len(whole.texts):
        return parts
    details = [
        whole.cut(Part(form=rf"{_FORMAT}(?=\W{{1,4}}{_SIZE}|\W*$)", label="format")),
        whole.cut(Part(form=_SIZE, label="size")),
    ]
    return [*(part for part in parts if _says_more(part, stated)), *details]


def _says_more(part: TableColumn, stated: dict[int, str]) -> bool:
    return any(text.strip("()[] ") not in stated.get(number, "") for number, text in part.texts.items())
