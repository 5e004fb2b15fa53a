"""Finds the noise in samples of two versions."""

import re
from collections import Counter
from collections.abc import Sequence

from studio.datasets.change import Record
from studio.datasets.comparing.link_parameters import counts_rows, noisy_parameters
from studio.datasets.noise import Noise
from studio.model import SOURCE, Property, values_under, walk
from studio.values import states_age, without_ages

_LINK = re.compile(r"(https?://|/|[\w./-]*\?[\w-]+=)\S*")
_ROW_NUMBER_NAME = re.compile(r"n|no\.?|nr|num|number|(row|line)([ _](no|number))?|index|idx", re.IGNORECASE)
_SHARES = {
    "aged values": 0.2,  # Of a column's values, that mention an age;
    "age in value": 0.3,  # or of one value's length, that is an age.
}
_LONGEST_AGED = 300  # Characters. In a longer text, "ten years ago" is prose.


def find_noise(fields: Sequence[Property], old: Sequence[Record], new: Sequence[Record]) -> Noise:
    """Return the noise that these records show. They are in their order, and `old` may be empty."""
    parameters, ages, ignored = {}, set(), set()
    same_records = _same_records(fields, old, new)
    for _, prop in walk(fields):
        if prop.children:
            continue
        versions = [values for records in (old, new) if (values := _values(records, prop.name))]
        if prop.name in (field.name for field in SOURCE) or _numbers_rows(prop, versions):
            ignored.add(prop.name)
        elif versions and are_links(prop, versions[-1]):
            parameters[prop.name] = noisy_parameters(versions, _link_pairs(same_records, prop.name))
        elif prop.type == "text" and any(map(_are_aged, versions)):
            ages.add(prop.name)
    return Noise(parameters, frozenset(ages), frozenset(ignored))


def are_links(prop: Property, values: Sequence[object]) -> bool:
    """Return whether the column holds links, which a text column does if its rule reads an `href`."""
    return prop.type in ("link", "image") or (prop.type == "text" and all(_LINK.fullmatch(str(v)) for v in values))


def are_positions(texts: Sequence[str]) -> bool:
    """Return whether the texts are bare numbers that count the rows, such as "1.", "2.", "3."."""
    return not re.search(r"[^\W\d]", "".join(texts)) and counts_rows(texts)


def _values(records: Sequence[Record], name: str) -> list[str]:
    return [str(value) for value in values_under(records, name) if value is not None]


def _numbers_rows(prop: Property, versions: Sequence[Sequence[str]]) -> bool:
    """Return whether the column only numbers the rows. A rank says more than that, and so can change."""
    return bool(versions and _ROW_NUMBER_NAME.fullmatch(prop.name)) and all(map(are_positions, versions))


def _are_aged(texts: Sequence[str]) -> bool:
    aged = [text for text in texts if len(text) <= _LONGEST_AGED and states_age(text)]
    if len(aged) >= _SHARES["aged values"] * len(texts):
        return True
    return any(len(without_ages(text)) <= (1 - _SHARES["age in value"]) * len(text) for text in aged)


def _same_records(
    fields: Sequence[Property], old: Sequence[Record], new: Sequence[Record]
) -> list[tuple[Record, Record]]:
    """Return the pairs of records that share a value that no other has, by the text or link that gives the most."""
    best: list[tuple[Record, Record]] = []
    for prop in fields:
        if prop.type in ("text", "link") and not (prop.children or prop.many):
            earlier, later = _by_unique_value(old, prop), _by_unique_value(new, prop)
            best = max(best, [(earlier[value], later[value]) for value in later if value in earlier], key=len)
    return best


def _by_unique_value(records: Sequence[Record], prop: Property) -> dict[str, Record]:
    values = [str(record.get(prop.name) or "").partition("?")[0] for record in records]
    if are_positions(values):
        return {}
    counts = Counter(values)
    return {value: record for value, record in zip(values, records, strict=True) if counts[value] == 1}


def _link_pairs(pairs: Sequence[tuple[Record, Record]], name: str) -> list[tuple[str, str]]:
    return [links for old, new in pairs for links in zip(_values([old], name), _values([new], name), strict=False)]
