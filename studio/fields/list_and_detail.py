"""Which value on a detail page is which column of a list, where neither has a fingerprint yet."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.fields.weights import LIST_AND_DETAIL

_VAGUE_NAMES = ("text", "number")
_TELLING_TYPES = ("money", "date")
_SHORTEST_SHARED = 4  # Characters of a text that two pages do not share by chance.


class ColumnSummary(NamedTuple):
    name: str
    type: str
    texts: Sequence[str]
    is_address: bool
    is_title: bool  # On a detail page, it is in the main heading. In a list, it is linked or called a title.


def detail_score(column: ColumnSummary, value: ColumnSummary) -> float | None:
    """How surely the detail page's value is the list's column; None if it cannot be, or too little speaks for it.

    <li><a href="/7">Oak desk</a> <b>$90</b></li>    in the list
    <h1>Elm chair</h1>                               is the linked text
    <p>$45</p>                                       is the other amount of money
    """
    if column.is_address != value.is_address or column.type == "link" or column.type not in ("text", value.type):
        return None
    features = {
        "shared_text": value.texts[0] in column.texts and len(value.texts[0]) >= _SHORTEST_SHARED,
        "same_name": column.name == value.name and column.name not in _VAGUE_NAMES,
        "both_titles": column.is_title and value.is_title,
        "telling_type": column.type in _TELLING_TYPES,
    }
    score = sum(LIST_AND_DETAIL[name] * feature for name, feature in features.items())
    return score if score >= LIST_AND_DETAIL["nothing"] else None
