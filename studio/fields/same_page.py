"""Whether a value is the same field as an example in another record of the same template.

The other features of this room must outlast a redesign. Within one template, exact classes and positions tell more.

    <li><b class="price">$4</b> <b class="stock">3</b></li>
    <li><b class="stock">7</b></li>          same path, but another class: not the price
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from studio.features import LIKELY, SURE
from studio.fields.weights import SAME_PAGE, SAME_PAGE_SHARES

_WORD_LEADS = ("a", "9", "$")
_LIKE_SHAPE = 0.5
_LAST_WORD = re.compile(r"\b[A-ZÀ-Þ][^\W\d]{3,}$")  # A name, and no unit.
_BRACKETS, _PAIRED = frozenset("()[]"), re.compile(r"\([^()]*\)|\[[^\[\]]*]")
Counts = Iterator[tuple[str, float]]


class ValueMarkup(NamedTuple):
    """How a value stands in its record."""

    path: tuple[str, ...]  # The tags from the record down to it.
    classes: frozenset[str]
    classes_above: frozenset[str]  # Between it and the record.
    is_figure: bool  # Of its element's text, so that it tells links apart too.
    slot: int  # Its index among the things in the record that have the same path and classes,
    slots: int  # and how many those are.
    label: str
    label_doubt: float
    lead: str | None  # Of a part of a text: the sign before it, or "a", "9" or "$" for a word, number or currency.
    inner_tags: frozenset[str]
    inner_classes: frozenset[str]  # Of the elements that it only wraps.
    open_ends: frozenset[str]  # The sides on which its sentence goes on.
    own_classes: frozenset[str] = frozenset()  # Of an example: those that nothing of another kind in its record has.


def markup_distance(example: ValueMarkup, found: ValueMarkup, shape_difference: float) -> float:
    """Return how unlike the example a value is. Above 1, no value is the better answer."""
    return sum(SAME_PAGE[name] * count for name, count in differences(example, found, shape_difference).items())


def differences(example: ValueMarkup, found: ValueMarkup, shape_difference: float) -> dict[str, float]:
    """Return the named differences, each from 0 to 1. `shape_difference` is that of the two texts."""
    has_own_class = bool(example.own_classes & found.classes)
    counts = dict(_of_structure(example, found, has_own_class))
    counts.update(_of_position(example, found))
    counts.update(_of_text(example, found, shape_difference, has_own_class))
    if example.label and example.label == found.label:
        counts = {name: count * SAME_PAGE_SHARES["same_label"] for name, count in counts.items()}
    counts["cut_short"] = bool(found.open_ends - example.open_ends)
    counts["holds_more"] = bool(found.inner_tags - example.inner_tags)
    counts["holds_link"] = "a" in found.inner_tags - example.inner_tags and _is_shifted(example, found)
    counts["wraps_other"] = bool(example.inner_classes) and example.inner_classes.isdisjoint(found.inner_classes)
    return counts


def cut_distance(example: str, example_text: str, value: str, text: str) -> float:
    """Return how much worse a value is cut from its text than the example was from its own.

    Address: 18055 Rostock               the example runs to the end,
    Address: 18181 Graal-Müritz          so "18181 Graal" stops short
    """
    ends_text = example_text.endswith(example) and _LAST_WORD.search(example) is not None
    counts = {
        "cut_short": ends_text and value in text and not text.endswith(value),
        "unpaired_bracket": _has_unpaired_bracket(value) and not _has_unpaired_bracket(example),
    }
    return sum(SAME_PAGE[name] * count for name, count in counts.items())


def _has_unpaired_bracket(text: str) -> bool:
    return not _BRACKETS.isdisjoint(_PAIRED.sub("", _PAIRED.sub("", text)))


def _of_structure(example: ValueMarkup, found: ValueMarkup, has_own_class: bool) -> Counts:
    path = 1 - Indel.normalized_similarity(example.path, found.path)
    if has_own_class:
        yield "path_with_own_class", path
        yield "further_class", example.classes != found.classes
        return
    yield "path", path
    if example.classes and found.classes:
        yield "other_classes", _difference(example.classes, found.classes)
    elif example.classes or found.classes:
        yield "lost_classes" if example.classes else "gained_classes", 1
    if example.classes_above and found.classes_above:
        yield "other_classes_above", _difference(example.classes_above, found.classes_above)
    elif example.classes_above or found.classes_above:
        yield "classes_above_only_one", 1


def _of_position(example: ValueMarkup, found: ValueMarkup) -> Counts:
    has_peers = example.slots > 1
    goes_by_label = example.label_doubt == SURE or (example.label_doubt <= LIKELY and has_peers)
    if example.label != found.label and goes_by_label:
        yield "other_label" if has_peers or found.label_doubt <= LIKELY else "no_label", 1
    elif example.slot != found.slot and not (example.label and example.label == found.label):
        yield "shifted_slot" if _is_shifted(example, found) else "other_slot", 1


def _of_text(example: ValueMarkup, found: ValueMarkup, shape_difference: float, has_own_class: bool) -> Counts:
    if example.lead and found.lead is not None and example.lead != found.lead:
        yield "other_word_before" if example.lead in _WORD_LEADS and found.lead else "other_sign_before", 1
    if example.is_figure != found.is_figure and shape_difference < _LIKE_SHAPE:
        yield "figure_or_words", 1
    in_same_slot = example.path == found.path and example.slot == found.slot and not _is_shifted(example, found)
    is_in_place = in_same_slot or (has_own_class and example.slots == 1)
    yield "shape_in_place" if is_in_place else "shape", shape_difference


def _is_shifted(example: ValueMarkup, found: ValueMarkup) -> bool:
    """Whether the record has more or fewer like things than the example's, so that a slot says little."""
    return example.slots > 1 and found.slots != example.slots


def _difference(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first ^ second) / len(first | second)
