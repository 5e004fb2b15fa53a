"""Candidates that only one property's own rule, clean-up or remembered values can suggest."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from studio.cutting import written_label
from studio.extract import clean
from studio.features import abridged, character_pattern, is_figure, squeezed
from studio.fields import Target, ratio, same_label
from studio.learn import ValueLocation
from studio.model.masks import find, masked, matches, shown
from studio.repair.candidates.columns import Candidate, RecordSet

_LENGTHS = 1 / 7
_FIGURES = ("integer", "number", "money")
_DIGIT = re.compile(r"\d")
_VARIED = 0.3
_SHORT = 120  # A remembered value is sought inside texts that are at most this much longer.


def candidates_for(target: Target, record_set: RecordSet) -> list[Candidate]:
    offered = record_set.lists if target.prop.many else record_set.singles
    found = [candidate for candidate in offered if candidate.is_address == target.is_address]
    if target.prop.many and (not record_set.is_page or target.fingerprint.count < 4):
        found += [one for one in record_set.singles if one.is_address == target.is_address and one.origin == "page"]
    if len(target.beside) > 1 and not (target.is_address or target.prop.many):  # A heading alone makes no record.
        found += record_set.group_headings
    if len(record_set.records) == 1 and target.prop.many:
        found += _recalled(target, record_set)
    variants = [*_cleaned(target, found), *([] if target.is_address else _parts(target, found))]
    if len(record_set.records) > 2 and not (target.is_address or target.prop.is_list):
        variants += _without_misfits(target, [*found, *variants])
    return [one for one in (variants if target.splits else found + variants) if _is_possible(target, one)]


def _is_possible(target: Target, candidate: Candidate) -> bool:
    """Most candidates are far too long or too short, which is quick to see."""
    if target.prop.type in _FIGURES and not any(map(_DIGIT.search, candidate.every)):
        return False
    lost_variety = target.fingerprint.variety > _VARIED and candidate.is_fixed
    if lost_variety and not any(matches(value, candidate.every[0]) for value in target.fingerprint.values):
        return False
    if target.is_address or not target.fingerprint.length:
        return True
    return ratio(candidate.length + 4, target.fingerprint.length + 4) > _LENGTHS


def _cleaned(target: Target, found: Sequence[Candidate]) -> Iterator[Candidate]:
    for candidate in found if target.steps else ():
        texts = {at: kept for at, texts in candidate.texts.items() if (kept := clean(list(texts), target.steps))}
        if texts and (target.splits or texts != candidate.texts):
            yield replace(candidate, places={at: candidate.places[at] for at in texts}, texts=texts, origin="steps")


def _parts(target: Target, found: Sequence[Candidate]) -> Iterator[Candidate]:
    """The new design may have put a label or a unit into the value's own text."""
    for candidate in found:
        if candidate.origin == "page" and not target.prop.is_list:
            if len(candidate.every) >= 3:
                yield from candidate.parts
                continue
            for cut in _cuts_of_one(target, candidate.every[0]):
                yield from candidate.cut(cut)


def _without_misfits(target: Target, found: Sequence[Candidate]) -> list[Candidate]:
    """The columns without the few values that are spelt unlike all the old ones, where those were spelt alike.

    <li><i>1994</i></li> <li><i>Coming in May</i></li> <li><i>1972</i></li>
    """
    patterns = set(map(character_pattern, target.texts))
    if len(patterns) != 1 or not all(map(is_figure, target.texts)):
        return []
    narrowed = []
    for one in found:
        texts = {at: texts for at, texts in one.texts.items() if is_figure(texts[0])}
        fitting = sum(character_pattern(own[0]) in patterns for own in texts.values())
        if len(one.texts) / 2 < fitting and len(texts) < len(one.texts) and not one.joins_blocks:
            narrowed.append(replace(one, places={at: one.places[at] for at in texts}, texts=texts))
    return narrowed


def _cuts_of_one(target: Target, text: str) -> Iterator[Callable[[str], str]]:
    if len(text) <= target.fingerprint.length + _SHORT:
        for value in filter(None, (find(one, text) for one in target.fingerprint.values)):
            yield lambda whole, value=value: value if value in whole else ""  # type: ignore[misc]
        if label := written_label(text):
            yield lambda whole: whole.removeprefix(label)
        elif size := _size_of_leading(target.fingerprint.before, text):
            yield lambda whole: whole[size:]


def _size_of_leading(label: str, text: str) -> int:
    """The length of the remembered label if the text opens with it and a space, and otherwise 0."""
    size = len(shown(label))
    return size if text[size : size + 1] == " " and same_label(label, text[:size]) == 1 else 0


def _recalled(target: Target, record_set: RecordSet) -> Iterator[Candidate]:
    """The remembered items themselves, where the page still has them all, in whatever elements."""
    homes = defaultdict(list)
    for cell in record_set.cells[0]:
        if cell.kind in ("element", "line"):
            key = squeezed(abridged(cell.text))
            homes[masked(key) if target.is_masked else key].append(cell)
    options = [homes.get(key, []) for key in target.keys]
    if len(options) == target.fingerprint.count > 1 and all(options):
        routes: Mapping[object, int] = Counter(route for cells in options for route in {cell.route for cell in cells})
        used: dict[ValueLocation, str] = {}
        for cells in options:
            best = max(reversed(cells), key=lambda cell: (cell.place not in used, routes[cell.route]))
            used[best.place] = best.text
        yield Candidate(record_set, {0: list(used)}, {0: list(used.values())})
