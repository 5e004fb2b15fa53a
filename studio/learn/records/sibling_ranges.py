"""Where a record that is a range of siblings ends."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from studio.features import HEADINGS, elements
from studio.learn.selectors.marks import marks_of, tag_part
from studio.model import SiblingRangeRule
from studio.page import Element, Node

_STOPS = 4  # Kinds of element that end a record.


def range_for(records: Sequence[Sequence[Node]]) -> SiblingRangeRule:
    """Return the rule by which a record's first element stretches over its siblings.

    A record ends by itself at the next one. Anything else that follows one has to be named, or else counted off.

        <h3>Tea</h3><p>Green</p>
        <h3>Juice</h3><p>Pear</p>
        <p class="legal">All rights reserved</p>        until: .legal
    """
    members = _one_of_each_kind(member for nodes in records for member in elements(nodes[1:]))
    stops = [_stop_at(follower, members) for follower in _one_of_each_kind(_followers(records))[:_STOPS]]
    tag = next(elements(records[0])).tag
    if tag in HEADINGS:
        member_tags = {member.tag for member in members}
        stops += [higher for higher in sorted(HEADINGS - member_tags) if higher < tag]
    size = max(len(list(elements(nodes))) for nodes in records) if None in stops else None
    return SiblingRangeRule(until=", ".join(dict.fromkeys(filter(None, stops))) or None, size=size)


def _one_of_each_kind(found: Iterable[Element]) -> list[Element]:
    return list({(element.tag, element.attr("class")): element for element in found}.values())


def _followers(records: Sequence[Sequence[Node]]) -> Iterator[Element]:
    """Yield the first element with text after each record, unless the next record comes first."""
    inside = {node for nodes in records for node in nodes}
    for nodes in records:
        for sibling in elements(islice(nodes[-1].next_siblings, 20)):
            if sibling in inside:
                break
            if sibling.text.strip():
                yield sibling
                break


def _stop_at(follower: Element, members: Collection[Element]) -> str | None:
    """Return the safest CSS that matches the follower and no member of a record."""
    parts = sorted((*marks_of(follower), tag_part(follower.tag)))
    return next((part.css for part in parts if not any(member.matches(part.css) for member in members)), None)
