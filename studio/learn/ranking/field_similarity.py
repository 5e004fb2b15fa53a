"""Whether what a rule finds in another record is the same field as in the examples.

This module chooses what is compared: the examples, and the other values of their records (the rivals). The features and
their weights are in `studio.fields`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from studio.cutting import squashed
from studio.features import LIKELY, SURE, UNLIKELY, ValueShape, is_blank, line_to, without_colon
from studio.fields import SAME_PAGE, ValueMarkup, markup_distance
from studio.learn.locations import ValueLocation, node_of
from studio.learn.ranking.moving_classes import moving_classes
from studio.learn.ranking.telling_cues import telling_cue
from studio.learn.ranking.value_markup import example_markup, markup_of, peers_of, share_labels
from studio.learn.selectors.labels import icon_of
from studio.page import Element, Match, Node, Page

ValueInRecord = tuple[Node, ValueLocation]
_RIVALS = 8
_WITH_CUE, _WITHOUT_CUE = "<cue>", "<no cue>"
# A value is a rival's if it is this much nearer to it than to the examples: slightly, if it is just like the rival.
_SLIGHTLY, _CLEARLY = 0.05, 0.25


class _Known(NamedTuple):
    markup: ValueMarkup
    shape: ValueShape

    def distance(self, found: ValueMarkup, value: str) -> float:
        return markup_distance(self.markup, found, 1 - self.shape.likeness(value))


class FieldSimilarity:
    """Compares values with one property's examples. `others` are the records that are no examples."""

    def __init__(
        self, page: Page, examples: Sequence[ValueInRecord], rivals: Sequence[ValueInRecord], others: Sequence[Node]
    ) -> None:
        self._page, self._others = page, others
        self._rival_texts = {squashed(location.text) for _, location in rivals}
        shape = ValueShape.of(location.text for _, location in examples)
        self._moving = moving_classes(examples[0][1].node, examples[0][0], others)
        self._cue = None if self._moving else telling_cue(examples[0][1].node, examples[0][0], others)
        self._examples = [_Known(self._markup(*example, others), shape) for example in examples]
        own = examples[0][1]
        wrapped = ((record, _wrapped_like(rival, own)) for record, rival in rivals)
        competing = [(record, rival) for record, rival in wrapped if _competes(rival, own)][:_RIVALS]
        self._rivals = [_Known(self._markup(record, rival), ValueShape.of([rival.text])) for record, rival in competing]
        self._similarities: dict[tuple[Node, tuple[Match, ...], str, str | None], float] = {}

    def similarity(self, record: Node, matches: Sequence[Match], value: str, before: str | None = None) -> float:
        """Return from -1 to 1 how like the examples the value is. `before` precedes one that was cut from a text."""
        key = (record, tuple(matches), value, before)
        if key not in self._similarities:
            nodes = [node for match in matches if (node := node_of(match, record)) and not is_blank(node)]
            nodes = nodes or [record]
            found = self._with_cue(markup_of(self._page, record, nodes, before, self._moving), nodes[0], record)
            distance = min(example.distance(found, value) for example in self._examples)
            self._similarities[key] = -1.0 if self._is_rival(found, value, distance) else max(-1.0, 1 - distance)
        return self._similarities[key]

    def list_distance(self, record: Node, matches: Sequence[Match], items: int) -> float:
        """Return what a list's similarity loses by having few items, and by leaving out things like its first."""
        first = matches[0]
        alike = len(peers_of(record, line_to(first, record))) if isinstance(first, Element) else 1
        left_out = 1 - len(matches) / max(alike, len(matches))
        return SAME_PAGE["few_items"] / items + SAME_PAGE["items_left_out"] * left_out

    def _is_rival(self, found: ValueMarkup, value: str, distance: float) -> bool:
        """Whether the value is more like another field of the examples' records, as when it moved into a gap."""
        for example, _ in self._examples:
            has_own_class = example.slots == 1 and example.own_classes & found.classes
            if has_own_class or (found.label and example.label == found.label):
                return False
        distances = (rival.distance(found, value) for rival in self._rivals)
        return any(one < distance - (_SLIGHTLY if one < _SLIGHTLY else _CLEARLY) for one in distances)

    def _markup(self, record: Node, location: ValueLocation, others: Sequence[Node] = ()) -> ValueMarkup:
        markup = example_markup(self._page, record, location, self._moving, others)
        is_state_icon = self._moving and icon_of(location.node)
        if is_state_icon or self._has_false_label(markup):
            markup = markup._replace(label="", label_doubt=UNLIKELY)
        return self._with_cue(markup, location.node, record)

    def _with_cue(self, markup: ValueMarkup, value: Node, record: Node) -> ValueMarkup:
        """Return the markup with the examples' cue, or the lack of it, for a label."""
        if self._cue is None:
            return markup
        return markup._replace(label=_WITH_CUE if self._cue.is_at(value, record) else _WITHOUT_CUE, label_doubt=SURE)

    def _has_false_label(self, markup: ValueMarkup) -> bool:
        """Whether its label is doubtful, is itself a value, or is in no other record."""
        word, is_sure = without_colon(markup.label), markup.label_doubt == SURE
        is_heading_or_icon = is_sure and (markup.path[:1] == ("td",) or word.startswith("."))
        if is_heading_or_icon:
            return False
        if markup.label_doubt > LIKELY or squashed(word) in self._rival_texts:
            return True
        texts = [other.text for other in self._others if isinstance(other, Element)]
        is_unique = len(texts) > 1 and not any(word in text for text in texts)
        return is_unique and not (is_sure and share_labels(texts))


def _wrapped_like(rival: ValueLocation, own: ValueLocation) -> ValueLocation:
    """Return the element with the value's own tag that only wraps the rival, if there is one; else the rival.

    <p>Acme</p> <p><a>Oak desk</a></p>        the second <p> is the title, and no brand
    """
    if not rival.is_uncut_element or rival.attribute or rival.element.tag == own.element.tag:
        return rival
    wrapper = rival.element.closest(own.element.tag) if own.element.tag.isalnum() else None
    return ValueLocation(wrapper) if wrapper and wrapper.text.strip() == rival.node.text.strip() else rival


def _competes(rival: ValueLocation, own: ValueLocation) -> bool:
    """Whether a rule for one value could take the other."""
    is_other_value = rival.node != own.node or bool(rival.part and own.part and rival.part != own.part)
    is_read_alike = rival.attribute == own.attribute and rival.is_whole == own.is_whole
    return is_other_value and is_read_alike and rival.element.tag == own.element.tag
