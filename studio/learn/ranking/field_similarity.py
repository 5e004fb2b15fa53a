"""Whether what a rule finds in another record is the same kind of thing as in the examples."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Indel

from studio.features import (
    EMPHASIS,
    LIKELY,
    SURE,
    UNLIKELY,
    ValueShape,
    class_stems,
    column_heading,
    elements,
    is_blank,
    is_figure,
    line_to,
    short_text,
)
from studio.learn.locations import ValueLocation, squashed
from studio.learn.ranking.context import label_in, lead_of, line_starts, open_ends_of, share_labels
from studio.learn.selectors.cuts import spans_of
from studio.learn.selectors.marks import CLASS, GENERATED, marks_of
from studio.page import Element, Match, Node, Page, Text

# What each difference takes from a weight of 1. Below 0, a missing value is the better answer.
_PATH, _OTHER_CLASS, _SOME_CLASS, _CLASS_ABOVE, _LABEL, _SLOT, _SHAPE, _CUT_SHORT, _OVERRUN = (
    0.9, 1.15, 0.35, 0.75, 1.4, 0.35, 1.3, 0.45, 0.25,
)  # fmt: skip


_LEAD = 0.95
_STRICTNESS = 1.25
_NEARER = 0.04  # By so much, a match is more like another of the record's values.


Sight = tuple[Node, ValueLocation]  # A value in its record.


class Look(NamedTuple):
    path: tuple[str, ...]
    classes: frozenset[str]
    figure: bool  # Whether its text is one; this tells links apart, too.
    above: frozenset[str]  # The classes between it and its record.
    slot: int  # Its place among the things in the record that have the same path and classes,
    slots: int  # and how many those are.
    label: str
    doubt: float
    lead: str | None  # Of a part of a text: what stands just before it.
    holds: frozenset[str]
    open_ends: frozenset[str]
    telling: frozenset[str] = frozenset()  # Those of its classes that nothing of another kind in its record has.


class FieldSimilarity:
    """The look of one property's examples. `rivals` are their records' other values, `others` the other records."""

    def __init__(
        self, page: Page, examples: Sequence[Sight], rivals: Sequence[Sight] = (), others: Sequence[Node] = ()
    ) -> None:
        self.page = page
        data = {squashed(place.text) for _, place in rivals}
        self.shape = ValueShape.of(place.text for _, place in examples)
        self.known = [_without_false_label(self._of(*example), data, others) for example in examples]
        own = examples[0][1]
        alike = [(context, one) for context, one in rivals if _competes(one, own)][:8]
        self.rivals = [
            (_without_false_label(self._of(*one), data, others), ValueShape.of([one[1].text])) for one in alike
        ]
        self.weights: dict[tuple[Node, tuple[Match, ...], str, str | None], float] = {}

    def weight(self, context: Node, matches: Sequence[Match], value: str, before: str | None = None) -> float:
        """From -1 to 1. `before` is what precedes a value that was cut from a text."""
        key = (context, tuple(matches), value, before)
        if key not in self.weights:
            nodes = [node for match in matches if (node := node_of(match, context)) and not is_blank(node)]
            look = self._look(context, nodes or [context], before)
            distance = min(_distance(known, look, 1 - self.shape.likeness(value)) for known in self.known)
            nearest = min(
                (_distance(rival, look, 1 - shape.likeness(value)) for rival, shape in self.rivals), default=9
            )
            taken = (
                not any(one.telling & look.classes or one.label == look.label != "" for one in self.known)
                and nearest < distance - _NEARER
                and (nearest < _NEARER or nearest < distance - 5 * _NEARER)
            )
            self.weights[key] = -1.0 if taken else max(-1.0, 1 - _STRICTNESS * distance)
        return self.weights[key]

    def items(self, context: Node, match: Match) -> int:
        """How many things like the match its record has."""
        return max(len(_peers(context, line_to(match, context))), 1) if isinstance(match, Element) else 1

    def _of(self, context: Node, place: ValueLocation) -> Look:
        look = self._look(context, place.nodes, text_before(place.uncut if place.part else None, place.text, place.nth))
        rest = (
            one
            for one in islice(context.iter_elements(), 300)
            if not look.classes <= _classes(one) or one.tag != place.element.tag
        )
        return look._replace(telling=look.classes.difference(*map(_classes, rest))) if look.classes else look

    def _look(self, context: Node, nodes: Sequence[Node], before: str | None) -> Look:
        whole = len(nodes) == 1 and isinstance(nodes[0], Element)
        node = nodes[0] if whole else nodes[0].parent or nodes[0]
        line = line_to(node, context)
        peers = _peers(context, line) if whole else line_starts(node, nodes[0])
        held = elements(islice(node.iter_elements() if whole else nodes, 12))
        heading = (
            column_heading(self.page, line[0]) if line and line[0].tag == "td" and line[0].parent == context else None
        )
        label, doubt = (heading, SURE) if heading else label_in(nodes[0], context, before or "")
        return Look(
            path=tuple(step.tag for step in line),
            classes=_classes(line[-1]) if line else frozenset(),
            figure=whole and is_figure(short_text(node)),
            above=frozenset().union(*map(_classes, line[-4:-1])),
            slot=peers.index(nodes[0]) if nodes[0] in peers else 0,
            slots=len(peers),
            label=label,
            doubt=doubt,
            lead=None if before is None else lead_of(before),
            holds=frozenset(one.tag for one in held if one.tag not in EMPHASIS or class_stems(one)),
            open_ends=frozenset() if whole else open_ends_of(nodes),
        )


def _classes(element: Element) -> frozenset[str]:
    """With microdata and test ids, and generated classes too: within one page those tell what is what."""
    marks = (
        mark.css for mark in marks_of(element) if mark.cost >= GENERATED or (mark.cost < CLASS and "[" in mark.css)
    )
    return class_stems(element).union(marks)


def _competes(rival: ValueLocation, own: ValueLocation) -> bool:
    apart = rival.node != own.node or bool(rival.part and own.part and rival.part != own.part)
    return apart and (rival.attribute, rival.is_whole, rival.element.tag) == (
        own.attribute,
        own.is_whole,
        own.element.tag,
    )


def _without_false_label(look: Look, data: set[str], others: Sequence[Node]) -> Look:
    """A text that is itself a value, or that no other record has, is no label."""
    word = look.label.strip(" :")
    texts = [other.text for other in others if isinstance(other, Element)]
    lonely = (
        len(texts) > 1 and not any(word in text for text in texts) and not (look.doubt == SURE and share_labels(texts))
    )
    exempt = look.doubt == SURE and (look.path[:1] == ("td",) or word.startswith("."))
    is_false = not exempt and (look.doubt > LIKELY or squashed(word) in data or lonely)
    return look._replace(label="", doubt=UNLIKELY) if is_false else look


def text_before(whole: str | None, value: str, nth: int = 0) -> str | None:
    spans = spans_of(whole, value)[nth:] if whole else []
    return whole[: spans[0][0]] if whole and spans else None


def _distance(known: Look, look: Look, unlike: float) -> float:
    distance = _PATH * (1 - Indel.normalized_similarity(known.path, look.path))
    same_class = bool(known.telling & look.classes)
    if known.classes != look.classes:
        shared = len(known.classes & look.classes) / len(known.classes | look.classes)
        apart = _OTHER_CLASS if known.classes and look.classes else (2 if known.classes else 1.4) * _SOME_CLASS
        distance += 0.1 if same_class else apart * (1 - shared)
    if same_class:
        distance *= 0.3
    elif known.above != look.above:
        shared = len(known.above & look.above) / len(known.above | look.above)
        distance += (1 - shared) * (_CLASS_ABOVE if known.above and look.above else _SOME_CLASS)
    shifted = known.slots > 1 and look.slots != known.slots
    if known.label != look.label and (known.doubt == SURE or (known.doubt <= LIKELY and known.slots > 1)):
        distance += _LABEL if known.slots > 1 or look.doubt <= LIKELY else _SOME_CLASS
    elif known.slot != look.slot and not (known.label and known.label == look.label):
        distance += 0.05 if shifted else _SLOT
    if known.lead and look.lead is not None and known.lead != look.lead:
        distance += _LEAD if known.lead not in "a9$" or not look.lead else _SLOT
    distance += 0.2 * (known.figure != look.figure and unlike < 0.5)
    settled = known.path == look.path and not shifted and known.slot == look.slot
    distance += unlike * (0.3 if settled or (same_class and known.slots == 1) else _SHAPE)
    distance *= 0.4 if known.label and known.label == look.label else 1.0
    return distance + _CUT_SHORT * bool(look.open_ends - known.open_ends) + _OVERRUN * bool(look.holds - known.holds)


def node_of(match: Match, context: Node) -> Node | None:
    if not isinstance(match, str):
        return match
    return next((node for node in context.descendants if isinstance(node, Text) and node.data == match), None)


def _peers(context: Node, line: Sequence[Element]) -> list[Node]:
    level: list[Node] = [line[-5]] if len(line) > 4 else [context]
    for step in line[-4:]:
        tag, classes = step.tag, _classes(step)
        level = [
            one
            for parent in level[:30]
            for one in elements(islice(parent, 100))
            if one.tag == tag and _classes(one) == classes
        ]
    return level
