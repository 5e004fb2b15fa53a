"""What tells like siblings apart: a label, an icon, the shape of the text, the kind of link, or a class.

<span>2026</span> <span>1h 54m</span> <span>R</span>
<span>1998</span> <span>2h 3m</span> <span>PG</span>       three shapes, each with other values in the next record

A trait that always comes with the same value is that value's own, as a tag's colour is, and tells nothing.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from statistics import fmean

from studio.features import (
    LIKELY,
    class_stems,
    elements,
    is_figure,
    label_before,
    leading_label,
    short_text,
    split_words,
)
from studio.learn.selectors.cues import CueKind, content_of, cues_in
from studio.learn.siblings.weights import UNCONFIRMED
from studio.page import Element

Group = Sequence[Element]  # The like siblings in one record.
Trait = Callable[[Element], Hashable]
_NAMING_ATTRIBUTES = ("itemprop", "data-testid", "data-test", "data-label")
_DIGITS = re.compile(r"\d+(?:[.,\s]\d+)*")
_PIECES = 4  # Of a sibling's text, that are read.


def differences(groups: Sequence[Group]) -> dict[str, float]:
    """Return for each kind of trait how far it tells the siblings of a record apart, from 0 to 1."""
    found = {name: max(_tells_apart(trait, groups) for trait in traits) for name, traits in _TRAITS.items()}
    if len(groups) == 1:
        return {name: share * UNCONFIRMED[name] for name, share in found.items()}
    return found


def _tells_apart(trait: Trait, groups: Sequence[Group]) -> float:
    """Return 1 if each sibling has a trait of its own, and 0 if all have the same."""
    traits = [list(map(trait, group)) for group in groups]
    if len(groups) > 1:
        traits = _without_data(traits, groups)
    else:  # With no other record to compare, a trait that spells the sibling's text is taken for data.
        traits = [[None if _spells(one, item) else one for one, item in zip(traits[0], groups[0], strict=True)]]
    return fmean((len(set(own)) - 1) / (len(own) - 1) for own in traits if len(own) > 1)


def _without_data(traits: list[list[Hashable]], groups: Sequence[Group]) -> list[list[Hashable]]:
    """Return the traits, with None for those that come with only one value or in only one record."""
    values: dict[Hashable, set[Hashable]] = defaultdict(set)
    records: dict[Hashable, set[int]] = defaultdict(set)
    for at, (own, group) in enumerate(zip(traits, groups, strict=True)):
        for trait, item in zip(own, group, strict=True):
            values[trait].add(content_of(item))
            records[trait].add(at)
    lasting = {trait for trait in values if len(values[trait]) > 1 and len(records[trait]) > 1}
    return [[trait if trait in lasting else None for trait in own] for own in traits]


def _spells(trait: Hashable, item: Element) -> bool:
    words = split_words(short_text(item))
    return bool(words) and not _DIGITS.search(item.text) and set(words) <= set(split_words(str(trait)))


def _label(item: Element) -> Hashable:
    """Return the label in the sibling or just before it: "Rooms" for `<li><dt>Rooms</dt> <b>3</b></li>`."""
    if label := leading_label(short_text(item)):
        return label
    last = [item, *(inner for inner in item.iter_elements() if inner.text.strip())][-1]
    before = label_before(last, item.parent)
    return before.text if before and before.doubt <= LIKELY else None


def _cues(kind: CueKind, item: Element) -> Hashable:
    return tuple(cue for cue in cues_in(item) if cue.kind == kind)


def _stated_name(item: Element) -> Hashable:
    return tuple(_DIGITS.sub("", item.attr(name) or "") for name in _NAMING_ATTRIBUTES)


def _shape(item: Element) -> Hashable:
    """Return a figure's units and signs, or else whether the words have a number among them."""
    text = short_text(item, _PIECES)
    if is_figure(text):
        return re.sub(r"s\b", "", _DIGITS.sub("9", text))
    return _DIGITS.search(text) is not None


def _path(item: Element) -> list[str]:
    """Return the steps of the link's address, without its host, its numbers and the values in its query."""
    address = re.sub(r"^(?:\w+:)?//[^/]*|=[^&]*|\d+", "", content_of(item)[1])
    return address.strip("/").split("/")


def _link_start(item: Element) -> Hashable:
    steps = _path(item)
    return len(steps), steps[0] if len(steps) > 1 else ""


def _link_end(item: Element) -> Hashable:
    return _path(item)[-1]


def _classes(item: Element) -> Hashable:
    return class_stems(item), class_stems(next(elements(item), item))


_TRAITS: dict[str, tuple[Trait, ...]] = {
    "other_labels": (_label, partial(_cues, "word")),
    "other_icons": (partial(_cues, "icon"), partial(_cues, "tooltip"), _stated_name),
    "other_shapes": (_shape,),
    "other_link_targets": (_link_start, _link_end, partial(_cues, "wording")),
    "other_classes": (_classes,),
}
