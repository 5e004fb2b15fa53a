"""Candidates that only one property's own rule, clean-up or remembered values can suggest."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from rapidfuzz.distance import Prefix

from studio.extract.cleaning import clean
from studio.learn import ValueLocation
from studio.learn.remembering.samples import abridged, squeezed
from studio.repair.candidates.columns import Candidate, Field
from studio.repair.scoring.text_similarity import ratio
from studio.repair.target import Wanted

_LABELLED = re.compile(r"[^\d:：]{2,30}[:：]\s*(?!//)(\S.*)")
_LENGTHS = 1 / 7
_FIGURES = ("integer", "number", "money")
_DIGIT = re.compile(r"\d")
_VARIED = 0.3
_SHORT = 120  # A remembered value is sought inside texts that are at most this much longer.


def candidates_for(wanted: Wanted, field: Field) -> list[Candidate]:
    offered = field.lists if wanted.prop.many else field.singles
    found = [candidate for candidate in offered if candidate.is_address == wanted.is_address]
    if wanted.prop.many and (not field.is_page or wanted.traits.count < 4):
        found += [one for one in field.singles if one.is_address == wanted.is_address and one.origin == "page"]
    if len(field.records) == 1 and wanted.prop.many:
        found += _recalled(wanted, field)
    variants = [*_cleaned(wanted, found), *([] if wanted.is_address else _parts(wanted, found))]
    return [one for one in (variants if wanted.splits else found + variants) if _is_possible(wanted, one)]


def _is_possible(wanted: Wanted, candidate: Candidate) -> bool:
    """Most candidates are far too long or too short, which is quick to see."""
    if wanted.prop.type in _FIGURES and not any(map(_DIGIT.search, candidate.every)):
        return False
    if wanted.traits.variety > _VARIED and _is_fixed(candidate) and candidate.every[0] not in wanted.traits.values:
        return False
    return not wanted.traits.length or ratio(candidate.length + 4, wanted.traits.length + 4) > _LENGTHS


def _is_fixed(candidate: Candidate) -> bool:
    """The same in every record: a label, a button, or the highlighted word of a search."""
    return len(candidate.texts) > 2 and len(set(map(str.casefold, candidate.every))) == 1


def _cleaned(wanted: Wanted, found: Sequence[Candidate]) -> Iterator[Candidate]:
    for candidate in found if wanted.steps else ():
        texts = {at: kept for at, texts in candidate.texts.items() if (kept := clean(list(texts), wanted.steps))}
        if texts and (wanted.splits or texts != candidate.texts):
            yield replace(candidate, places={at: candidate.places[at] for at in texts}, texts=texts, origin="steps")


def _parts(wanted: Wanted, found: Sequence[Candidate]) -> Iterator[Candidate]:
    """The new design may have put a label or a unit into the value's own text."""
    for candidate in found:
        if candidate.origin == "page" and not wanted.prop.is_list:
            single = len(candidate.every) < 3
            for cut in _cuts_of_one(wanted, candidate.every[0]) if single else _cuts_of_column(candidate.every):
                yield from _cut(candidate, cut)


def _cuts_of_one(wanted: Wanted, text: str) -> Iterator[Callable[[str], str]]:
    if len(text) <= wanted.traits.length + _SHORT:
        for value in wanted.traits.values:
            if value in text and re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text):
                yield lambda whole, value=value: value if value in whole else ""  # type: ignore[misc]
        if labelled := _LABELLED.fullmatch(text):
            yield lambda whole: whole[labelled.start(1) :]
        elif (label := wanted.traits.before) and text.casefold().startswith(f"{label.casefold()} "):
            yield lambda whole: whole[len(label) :]


def _cuts_of_column(texts: Sequence[str]) -> Iterator[Callable[[str], str]]:
    """Without the whole words that all values start with, end with, or both."""
    if len(set(texts)) == 1:
        if labelled := _LABELLED.fullmatch(texts[0]):
            yield lambda whole: labelled[1]
        return
    head = len(re.sub(r"[\w'’.,$€£-]*$", "", _shared_start(texts)))
    tail = len(re.sub(r"[\w'’.,]*$", "", _shared_start([text[::-1] for text in texts])))
    for start, end in {(head, 0), (0, tail), (head, tail)} - {(0, 0)}:
        yield lambda whole, start=start, end=end: whole[start : len(whole) - end]  # type: ignore[misc]


def _shared_start(texts: Sequence[str]) -> str:
    first, last = min(texts), max(texts)
    return first[: Prefix.similarity(first, last)]


def _cut(candidate: Candidate, cut: Callable[[str], str]) -> Iterator[Candidate]:
    texts = {at: [part] for at, [text] in candidate.texts.items() if (part := cut(text).strip())}
    if texts and texts != candidate.texts:
        places = {at: [replace(candidate.places[at][0], part=part)] for at, [part] in texts.items()}
        yield replace(candidate, places=places, texts=texts, origin="part")


def _recalled(wanted: Wanted, field: Field) -> Iterator[Candidate]:
    """The remembered items themselves, where the page still has them all, in whatever elements."""
    homes = defaultdict(list)
    for cell in field.cells[0]:
        if cell.kind in ("element", "line"):
            homes[squeezed(abridged(cell.text))].append(cell)
    options = [homes.get(squeezed(value), []) for value in wanted.traits.values]
    if len(options) == wanted.traits.count > 1 and all(options):
        routes: Mapping[object, int] = Counter(route for cells in options for route in {cell.route for cell in cells})
        used: dict[ValueLocation, str] = {}
        for cells in options:
            best = max(reversed(cells), key=lambda cell: (cell.place not in used, routes[cell.route]))
            used[best.place] = best.text
        yield Candidate(field, {0: list(used)}, {0: list(used.values())})
