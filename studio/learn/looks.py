"""Whether what a rule finds in another record is the same kind of thing as in the examples."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Indel

from studio.learn.labels import HEADINGS, LIKELY, SURE, label_before, label_inside
from studio.learn.marks import kin
from studio.learn.places import EMPHASIS, Place, elements, is_blank, line_to, short_text
from studio.learn.shapes import Shape
from studio.page import BLOCKS, Element, Match, Node, Text

# What each difference takes from a weight of 1. Below 0, a missing value is the better answer.
_PATH, _OTHER_CLASS, _SOME_CLASS, _CLASS_ABOVE, _LABEL, _SLOT, _SHAPE, _CUT_SHORT, _OVERRUN = (
    0.9, 1.15, 0.35, 0.75, 1.4, 0.35, 1.3, 0.45, 0.25,
)  # fmt: skip


_STRICTNESS = 1.25


class Look(NamedTuple):
    path: tuple[str, ...]
    classes: frozenset[str]
    telling: frozenset[str]  # Those of them that nothing of another kind in its record has.
    above: frozenset[str]  # The classes between it and its record.
    slot: int  # Its place among the things in the record that have the same path and classes,
    slots: int  # and how many those are.
    label: str
    doubt: float
    holds: frozenset[str]
    cut_short: bool  # Its sentence goes on beside it.


class Looks:
    """The look of the examples of one property."""

    def __init__(self, examples: Sequence[tuple[Node, Place]]) -> None:
        self.shape = Shape.of(place.text for _, place in examples)
        self.known = [
            self._look(context, place.nodes, place.uncut[: place.uncut.find(place.part)] if place.part else "", True)
            for context, place in examples
        ]
        self.weights: dict[tuple[Node, tuple[Match, ...], str], float] = {}

    def weight(self, context: Node, matches: Sequence[Match], value: str, whole: str | None = None) -> float:
        """From -1 to 1. `whole` is the text from which the value was cut."""
        key = (context, tuple(matches), value)
        if key not in self.weights:
            nodes = [node for match in matches if (node := node_of(match, context)) and not is_blank(node)] or [context]
            look = self._look(context, nodes, whole[: max(whole.find(value), 0)] if whole else "")
            unlike = 1 - self.shape.likeness(value)
            self.weights[key] = max(-1.0, *(1 - _STRICTNESS * _distance(known, look, unlike) for known in self.known))
        return self.weights[key]

    def _look(self, context: Node, nodes: Sequence[Node], before: str, example: bool = False) -> Look:
        whole = len(nodes) == 1 and isinstance(nodes[0], Element)
        node = nodes[0] if whole else nodes[0].parent or nodes[0]
        line = line_to(node, context)
        path = tuple(step.tag for step in line)
        peers = _peers(context, line) if whole else _lines(node, nodes[0])
        classes = kin(line[-1]) if line else frozenset()
        rivals = islice(context.iter_elements(), 300) if classes and example else ()
        held = elements(islice(node.iter_elements() if whole else nodes, 12))
        return Look(
            path,
            classes,
            classes.difference(*(kin(one) for one in rivals if one not in peers and one != node)),
            frozenset().union(*map(kin, line[-4:-1])),
            peers.index(nodes[0]) if nodes[0] in peers else 0,
            len(peers),
            *_label(nodes[0], context, before),
            frozenset(one.tag for one in held if one.tag not in EMPHASIS or kin(one)),
            not whole and (_goes_on(nodes[0].previous_sibling, False) or _goes_on(nodes[-1].next_sibling, True)),
        )


def _distance(known: Look, look: Look, unlike: float) -> float:
    distance = _PATH * (1 - Indel.normalized_similarity(known.path, look.path))
    same_class = bool(known.telling & look.classes)
    if known.classes != look.classes:
        shared = len(known.classes & look.classes) / len(known.classes | look.classes)
        apart = _OTHER_CLASS if known.classes and look.classes else 2 * _SOME_CLASS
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
    settled = known.path == look.path and not shifted and known.slot == look.slot
    distance += unlike * (0.3 if settled or (same_class and known.slots == 1) else _SHAPE)
    return distance + _CUT_SHORT * (look.cut_short and not known.cut_short) + _OVERRUN * bool(look.holds - known.holds)


def node_of(match: Match, context: Node) -> Node | None:
    if not isinstance(match, str):
        return match
    return next((node for node in context.descendants if isinstance(node, Text) and node.data == match), None)


def _peers(context: Node, line: Sequence[Element]) -> list[Node]:
    level: list[Node] = [line[-5]] if len(line) > 4 else [context]
    for step in line[-4:]:
        tag, classes = step.tag, kin(step)
        level = [
            one
            for parent in level[:30]
            for one in elements(islice(parent, 100))
            if one.tag == tag and kin(one) == classes
        ]
    return level


def _lines(parent: Node, first: Node) -> list[Node]:
    """The first node of each line; the given one stands for its own."""
    starts: list[Node] = []
    fresh = True
    for node in islice(parent, 200):
        if isinstance(node, Element) and node.tag in BLOCKS and node != first:
            fresh = True
        elif not is_blank(node) and (fresh or node == first):
            starts[len(starts) - (not fresh) :] = [node]
            fresh = False
    return starts


def _label(node: Node, context: Node, before: str) -> tuple[str, float]:
    if found := re.search(r"([^\W\d]+)\s?[:：]\s*$", before[-40:]):
        return found[1], SURE
    label = label_before(node, context) if not before.strip() else None
    if label and label.doubt <= LIKELY and not (isinstance(label.node, Element) and label.node.tag in HEADINGS):
        is_data = label.node.parent == context and not label.text.endswith(":") and isinstance(context, Element)
        if not is_data or (
            isinstance(label.node, Element) and label.node.tag in ("dt", "label") and context.tag != "run"
        ):  # type: ignore[attr-defined]
            return re.sub(r"\d+|s\b", "", label.text), label.doubt
    inside = label_inside(short_text(node)) if not before else None
    return (inside, LIKELY) if inside else ("", 2 * LIKELY)


def _goes_on(sibling: Node | None, forward: bool) -> bool:
    if isinstance(sibling, Text):
        return bool(sibling.data.strip())
    if not isinstance(sibling, Element) or sibling.tag in BLOCKS or not sibling.text.strip():
        return False
    beyond = sibling.next_sibling if forward else sibling.previous_sibling
    return (sibling.tag in EMPHASIS and not kin(sibling)) or (isinstance(beyond, Text) and bool(beyond.data.strip()))
