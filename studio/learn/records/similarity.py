"""How much an element looks like the start of one of the example records."""

import re
from collections.abc import Sequence
from itertools import islice

from studio.features import ValueShape, class_stems, elements, is_blank
from studio.learn.records.ancestors import FAR, Holders, id_stem
from studio.learn.records.false_records import boilerplate, is_stray, nested_doubles
from studio.learn.records.periods import in_phase, period_of
from studio.learn.records.signature import Build, Field, Seed, looks_of, slot_of
from studio.page import BLOCKS, Element, Node

# What each difference takes from a weight of 1. Below 0, the element is better left out.
_OTHER_TAG = 0.9
_OTHER_CLASS = 1.15
_SOME_CLASS = 0.6  # Only one of the two has a class.
_OTHER_LOOKS = 0.15
_OTHER_SLOT = 0.2
_OTHER_SETTING = 0.3
_NO_FIRST_VALUE = 0.65
_NO_VALUES = 0.6
_LACKS = 0.7  # The example's elements.
_ADDS = 0.35  # Others.
_OTHER_SHAPE = 0.6
_OTHER_SIZE = 0.22
_ELSEWHERE = 1.25  # Differences count for this much more under another parent,
_FORGIVEN = 0.55  # and for this share less where the classes are the same.
_MANY = 600  # With more peers than this, those of one build get one weight.


class Likeness:
    def __init__(self, seeds: Sequence[Seed]) -> None:
        self.seeds = seeds
        self.parents = list(dict.fromkeys(seed.start.parent for seed in seeds if seed.start.parent))
        self.holders = Holders(self.parents)
        self.is_run = any(len(seed.members) > 1 for seed in seeds)
        self.is_inline = seeds[0].start.tag not in BLOCKS
        self.builds = [Build.of(seed.members) for seed in seeds]
        self.fields = [list(map(build.field, seed.places)) for seed, build in zip(seeds, self.builds, strict=True)]
        self.shapes = {field: self._shape(field) for fields in self.fields for field in fields}
        self.settings = [_setting(seed.start) for seed in seeds]
        counted = any(self._could_start(one) for seed in seeds for one in elements(seed.members[1:]))
        self.period = period_of(seeds) if counted else 0
        slots = {slot_of(seed.start) for seed in seeds}
        self.slot = slots.pop() if len(self.parents) > 1 and len(slots) == 1 else None  # That of each in its parent.

    def weights(self, contexts: Sequence[Node]) -> dict[Element, float]:
        """From -1 to 1, for the elements that come into question."""
        start, weights = self.seeds[0].start, self._weighed(self._peers(contexts))
        unwanted = [one for seed in self.seeds for one in elements(seed.members[1:]) if one in weights]
        if not (class_stems(start) or start.tag in ("li", "article") or len(weights) > _MANY):  # Replies may nest.
            unwanted += nested_doubles(weights)
        if self.is_inline:
            unwanted += boilerplate(weights, self.seeds)
        return weights | dict.fromkeys(unwanted, -1.0) | {seed.start: 1.0 for seed in self.seeds}

    def members(self, start: Element) -> list[Node]:
        """As far as its record would reach."""
        found: list[Node] = [start]
        left = self.period or 2 * max(sum(1 for _ in elements(seed.members)) for seed in self.seeds) + 2
        for sibling in start.next_siblings if self.is_run else ():
            left -= isinstance(sibling, Element)
            if not left or (not self.period and isinstance(sibling, Element) and self._could_start(sibling)):
                break
            found.append(sibling)
        return found

    def _peers(self, contexts: Sequence[Node]) -> list[Element]:
        tags = dict.fromkeys(seed.start.tag for seed in self.seeds)
        tagged = (one for context in contexts for tag in tags for one in context.iter_elements(tag))
        peers = [peer for peer in tagged if self.holders.distance(peer) < FAR]
        return in_phase(peers, self.seeds[0].start, self.period) if self.period else peers

    def _weighed(self, peers: list[Element]) -> dict[Element, float]:
        known: dict[object, float] = {}
        weights = {}
        for at, peer in enumerate(peers):
            key = self._outline(peer) if len(peers) > _MANY and 3 < at < len(peers) - 3 else at
            if key not in known:
                known[key] = max(-1.0, 1 - self._distance(peer) * (1 if peer.parent in self.parents else _ELSEWHERE))
            weights[peer] = known[key]
        return weights

    def _outline(self, peer: Element) -> object:
        slot = slot_of(peer) if peer.tag == "td" else 0
        inner = (one.tag for one in islice(peer.iter_elements(), 30))
        return self.holders.distance(peer), slot, peer.attr("class"), *inner

    def _shape(self, field: Field) -> ValueShape:
        return ValueShape.of(field.read(build.paths[field.path]) for build in self.builds if field.path in build.paths)

    def _could_start(self, element: Element) -> bool:
        if not any(
            element.tag == seed.start.tag and class_stems(element) == class_stems(seed.start) for seed in self.seeds
        ):
            return False
        return any(fields[0].path in Build.of([element]).paths for fields in self.fields)

    def _distance(self, peer: Element) -> float:
        if is_stray(peer, self.seeds):
            return 2.0
        build, distance = Build.of(self.members(peer)), _OTHER_SLOT * (self.slot not in (None, slot_of(peer)))
        if self.is_inline and not class_stems(peer) & class_stems(self.seeds[0].start):
            distance += _OTHER_SETTING * min(sum(map(_differ, _setting(peer), known)) for known in self.settings)
        return distance + min(self._from(at, peer, build) for at in range(len(self.seeds)))

    def _from(self, at: int, peer: Element, build: Build) -> float:
        start, known = self.seeds[at].start, self.builds[at]
        shared = len(known.paths.keys() & build.paths.keys())
        structure = _LACKS * (1 - shared / len(known.paths)) + _ADDS * (1 - shared / len(build.paths))
        content = structure + self._values_apart(self.fields[at], build)
        content += _OTHER_SIZE * max(abs(known.size - build.size) - 1.3, 0)
        where = self.holders.distance(peer)
        if class_stems(start) & class_stems(peer):
            return _among_kin(start, peer, content, where)
        same_build = structure < 0.1 and shared > (2 if peer.tag == "tr" else 3)
        is_item = peer.parent in self.parents and peer.tag in ("li", "article")
        return _among_strangers(start, peer, same_build) + where + content * (0.8 if is_item else 1)

    def _values_apart(self, fields: Sequence[Field], build: Build) -> float:
        texts = {field: field.read(element) for field in fields if (element := build.find(field.path))}
        missing = sum(field not in texts for field in fields) / len(fields)
        unlike = sum(1 - self.shapes[field].likeness(texts[field]) for field in fields if texts.get(field))
        moved = any(field.path not in build.paths for field in texts)
        distance = _NO_FIRST_VALUE * (fields[0] not in texts) + _NO_VALUES * (missing + (not any(texts.values())))
        return distance + _OTHER_SHAPE * unlike / len(fields) + 0.1 * moved


def _among_kin(start: Element, peer: Element, content: float, where: float) -> float:
    """The same class forgives much, but not another part of the page."""
    mine, theirs = class_stems(start), class_stems(peer)
    alike = len(mine & theirs) / len(mine)
    forgiven = (1 - _FORGIVEN * alike) * (content + min(where, 0.9)) + _FORGIVEN * where * (where > 0.9)
    return forgiven + 0.35 * (1 - alike) + 0.05 * bool(theirs - mine) + 0.3 * (start.tag != peer.tag)


def _among_strangers(start: Element, peer: Element, same_build: bool) -> float:
    """Rows of one build may have two classes in turn."""
    mine, theirs = class_stems(start), class_stems(peer)
    classes = 0.0 if mine == theirs else _OTHER_CLASS if mine and theirs else _SOME_CLASS
    other_series = bool(re.search(r"\d", start.attr("id") or "")) and id_stem(start) not in ("", id_stem(peer))
    distance = classes * (0.45 if same_build else 1) + _OTHER_CLASS * other_series
    return distance + _OTHER_TAG * (start.tag != peer.tag) + _OTHER_LOOKS * (looks_of(start) != looks_of(peer))


def _setting(element: Element) -> tuple[object, ...]:
    """A link in running text has little of its own, and is known by what stands around it. None is an edge."""
    sides = (element.previous_siblings, element.next_siblings)
    beside = (next((getattr(node, "tag", "#text") for node in side if not is_blank(node)), None) for side in sides)
    parent = getattr(element.parent, "tag", "")
    return *beside, parent, parent, tuple(name for name in element.attrs if name in ("class", "target", "name"))


def _differ(one: object, other: object) -> float:
    return 0.0 if one == other else 0.4 if one is None or other is None else 1.0
