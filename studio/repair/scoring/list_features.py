"""The features that compare a segmentation of the changed page with the remembered list.

segment/weights.py says what each means, and how much it counts.
"""

import math
from collections.abc import Container, Sequence
from itertools import islice
from statistics import median_high

from studio.features import heading_of, path_of, stable_classes
from studio.fields import Target, ratio, same_label, same_marks, tags_in
from studio.model import Fingerprint, Property
from studio.model.masks import matches
from studio.page import Element, visible_text
from studio.repair.located import Located, members
from studio.segment import Record

_WORST_ODDS = -8.0  # A column that is gone says no more against the records than this.
_SCALE = 4  # Brings log odds to the size of the other features.
_LEAST_IMPORTANCE = 0.2  # A property counts by its fill rate, and at least so much.
_USUAL_COUNT = 7  # Records, of a list that remembers no number.
_UNKNOWN_LENGTH = 0.8  # The likeness in length to records of which none is remembered.
_SLACK = 10  # Characters that are added to both lengths, so that short records may differ more.
_MENUS = frozenset({"nav", "footer"})
_MOST = 0.6  # The share of the records that shows what a record of the new design has.
NEARLY_ALWAYS = 0.9  # The fill rate of a property that a complete record has.


def list_features(prop: Property, found: Located) -> dict[str, float]:
    """Return the features of the records in `found` as those of the list `prop`."""
    old = (prop.memory and prop.memory.traits) or Fingerprint()
    records = found.record_set.records
    complete = len(complete_records(prop, found)) / len(records)
    size, old_size = complete * sum(map(len, found.groups)) + 1, (old.count or _USUAL_COUNT) + 1
    return _column_features(found) | {
        "remembered": 1,
        "size": math.log(size),
        "enough": math.log(min(size / old_size, 1)),
        "complete": complete,
        "record_length": _same_length(old, records),
        "record_marks": same_marks(old.path, path_of(records[0][0])),
        "list_heading": same_label(old.heading, heading_of(records[0][0], found.record_set.page)),
        "now_in_menu": _is_in_menu(records[0]) and _MENUS.isdisjoint(tags_in(old.path)),
        "elements": sum(len(record) == 1 for record in records) / len(records),
    }


def _column_features(found: Located) -> dict[str, float]:
    """Return how well the properties find columns in the records: on average, and the best of them."""
    importance = {name: max(filled, _LEAST_IMPORTANCE) for name, (filled, _) in found.fits.items()}
    odds = {name: max(own, _WORST_ODDS) / _SCALE for name, (_, own) in found.fits.items()}
    mean = sum(importance[name] * odds[name] for name in odds) / (sum(importance.values()) or 1)
    return {"mean_fit": mean, "best_fit": max(odds.values(), default=0)}


def _is_in_menu(record: Record) -> bool:
    return any(isinstance(one, Element) and one.tag in _MENUS for one in record[0].ancestors)


def _same_length(old: Fingerprint, records: Sequence[Record]) -> float:
    """Return how close the records' usual length is to the remembered one, from 0 to 1."""
    if not old.length:
        return _UNKNOWN_LENGTH
    length = median_high(sum(len(visible_text(node)) for node in record) for record in records)
    return math.sqrt(ratio(old.length + _SLACK, length + _SLACK))


def complete_records(container: Property, found: Located) -> list[Record]:
    """Return the sampled records that hold most of what every record used to. The others are headings and banners."""
    leaves = [Target(prop) for prop in members(container.children) if prop.name in found.leaves]
    usual = [target for target in leaves if target.fingerprint.filled > NEARLY_ALWAYS]
    columns = [(target, found.leaves[target.prop.name].candidates[0].texts) for target in usual or leaves]
    least = len(columns) / 2 if usual else 0

    def held(at: int) -> int:
        return sum(at in texts and not matches(target.fingerprint.heading, texts[at][0]) for target, texts in columns)

    records = found.record_set.records
    complete = [at for at in range(len(records)) if not columns or held(at) > least]
    strangers = _strangers(complete, records, [texts for _, texts in columns]) if usual else set()
    return [records[at] for at in complete if at not in strangers]


def _strangers(numbers: Sequence[int], records: Sequence[Record], columns: Sequence[Container[int]]) -> set[int]:
    """Return the records that lack a value that every record had and most still have, and are also set apart.

    Such a record is built unlike any whole one, or stands in a box of its own that holds no whole one.

    <ol><li class="hit">...</li> <li class="advert">...</li></ol> <ol class="people"><li class="hit">...</li></ol>
    """
    filled = [column for column in columns if sum(at in column for at in numbers) >= _MOST * len(numbers)]
    whole = [at for at in numbers if all(at in column for column in filled)]
    if len(whole) < _MOST * len(numbers):
        return set()
    parents, builds = {records[at][0].parent for at in whole}, {_build(records[at]) for at in whole}
    is_one_box = len(parents) <= len(whole) / 2
    return {
        at
        for at in set(numbers) - set(whole)
        if (is_one_box and records[at][0].parent not in parents)
        or _build(records[at]) not in builds
        or sum(at not in column for column in filled) > 1
    }


def _build(record: Record) -> tuple[str, ...]:
    """Return the tag and first class of the record's first element, and of the first element in that."""
    elements = islice(record[0].iter_elements(include_self=True), 2)
    return tuple(".".join([one.tag, *stable_classes(one)[:1]]) for one in elements)
