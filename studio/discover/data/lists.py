"""The lists of a piece of data, ranked by how much they are what a person came for."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from studio.features import elements, split_words, spread
from studio.learn import data_lists, value_locations
from studio.page import Element, Page, data_key

# The weight of each feature in a list's score.
LIST = {
    "log_records": 1.0,
    "log_words": 1.0,  # Of the characters in a record's values that differ between records and read as language.
    "log_columns": 1.0,  # That most records have, and whose values vary.
    "regularity": 2.0,  # The share of a record's values that lie in such columns or in constant ones.
    "inside_list": -1.5,  # It is spread over the records of another list.
    "groups": -2.5,  # Most of its text is in one list inside it, whose records are as rich as its own.
    "aside": -2.0,  # Its key, or one above it, names navigation, filters or settings.
    "keyword": 3.0,  # The share of its records that have one of the user's keywords.
}
_ASIDES = frozenset(
    "nav navigation menu menus footer header breadcrumb breadcrumbs facet facets filter filters aggregations options "  # noqa: SIM905
    "config settings locales languages translations i18n messages countries currencies categories tags emoji routes "
    "experiments flags related included includes sitemap".split()
)
_SAMPLED = 12  # Records.
_COUNTED_RECORDS, _COUNTED_COLUMNS, _COUNTED_CHARACTERS = 100, 15, 120  # More add nothing.
_WORDS = re.compile(r"[^\W\d_]{2,}")
_CODE = re.compile(r"[\x21-\x7e]{20,}|\S*[_/]\S*")  # An address, a token or a constant.


class RankedList(NamedTuple):
    score: float
    page: Page
    records: list[Element]
    words: float  # Characters of language in all its records.


class _Measures(NamedTuple):
    words: float
    columns: int
    regularity: float


def ranked_lists(page: Page, keywords: Sequence[str] = ()) -> list[RankedList]:
    """Return the lists of a data page, best first."""
    lists = [records for records in data_lists(page.document) if len(records) > 1 or _is_main(records[0])]
    measures = [_measured(records) for records in lists]
    owners = {record: at for at, records in enumerate(lists) for record in records}
    outer = [next((owners[one] for one in elements(records[0].ancestors) if one in owners), None) for records in lists]
    groups = {
        above
        for at, above in enumerate(outer)
        if above is not None and _is_grouped(lists[at], measures[at], lists[above], measures[above])
    }
    ranked = []
    for at, (records, own) in enumerate(zip(lists, measures, strict=True)):
        features = {
            "log_records": log(min(len(records), _COUNTED_RECORDS)),
            "log_words": log(1 + own.words),
            "log_columns": log(1 + min(own.columns, _COUNTED_COLUMNS)),
            "regularity": own.regularity,
            "inside_list": outer[at] not in (None, *groups) and len({one.parent for one in records}) > 1,
            "groups": at in groups,
            "aside": _is_aside(records[0]),
            "keyword": _keyword_share(records, keywords),
        }
        if own.columns:
            score = sum(LIST[name] * value for name, value in features.items())
            ranked.append(RankedList(score, page, records, own.words * len(records)))
    return sorted(ranked, key=lambda found: -found.score)


def _is_main(record: Element) -> bool:
    """Whether a lone record is the data's own list: the one entry of a feed, or the one result of a search."""
    return len(list(elements(record.ancestors))) <= 2


def _measured(records: list[Element]) -> _Measures:
    """Measure a sample of the records. Of the values at one path in a record, only the first counts."""
    sample = spread(records, _SAMPLED)
    columns: dict[object, dict[Element, str]] = {}
    for record in sample:
        for location in value_locations(record):
            line = (location.element, *location.element.ancestors)
            path = [one.attr("key") or one.tag for one in elements(line[: line.index(record)])]
            cell = len(list(location.element.previous_siblings)) if path == ["item"] else None
            text = location.element.attr(location.attribute) if location.attribute else location.node.text
            columns.setdefault((*path, location.attribute, cell), {}).setdefault(record, text or "")
    usual = [texts for texts in columns.values() if 2 * len(texts) > len(sample)]
    varied = [Counter(texts.values()) for texts in usual if len(set(texts.values())) > 1 or len(sample) == 1]
    words = sum(map(_language, {text for texts in varied for text in texts})) / len(sample)
    return _Measures(words, len(varied), sum(map(len, usual)) / (sum(map(len, columns.values())) or 1))


def _language(text: str) -> int:
    if _CODE.fullmatch(text):
        return 0
    return min(sum(map(len, _WORDS.findall(text[: 2 * _COUNTED_CHARACTERS]))), _COUNTED_CHARACTERS)


def _is_grouped(inner: list[Element], own: _Measures, outer: list[Element], others: _Measures) -> bool:
    """Whether the outer records are only groups of the inner: [{"day": "Monday", "talks": [{…}, {…}]}]."""
    return (
        len(inner) > len(outer)
        and own.columns > 1
        and (2 * own.columns >= others.columns and 2 * own.words >= others.words)
    )


def _is_aside(record: Element) -> bool:
    keys = (data_key(one) for one in elements((record, *record.ancestors)))
    return any(not _ASIDES.isdisjoint(split_words(key)) for key in keys)


def _keyword_share(records: list[Element], keywords: Sequence[str]) -> float:
    if not keywords:
        return 0.0
    texts = [record.text.casefold() for record in spread(records, _SAMPLED)]
    return sum(any(word.casefold() in text for word in keywords) for text in texts) / len(texts)
