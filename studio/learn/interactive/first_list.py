"""The list that a first click means. One value alone may look like a record, where it is only a part of one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from studio.cutting import squashed
from studio.learn.interactive.clicked_values import CLICKED
from studio.learn.interactive.lead_records import led_by, with_lead
from studio.learn.locations import ValueLocation
from studio.learn.siblings.groups import LikeSiblings
from studio.page import Element, Node, Page
from studio.segment import ElementSegmentation, ExampleSegmentation, segment_by_examples

_GROUPS = 16  # That are compared.
_LEAST_GROUPS = 3
_VALUE_PIECES = 2  # The texts of a value with its label or unit.
_SMALL_PART = 0.4  # Of a record's text.


def first_list(page: Page, contexts: Sequence[Node], location: ValueLocation) -> ExampleSegmentation | None:
    """Return the records around the value, with the lead record that may stand before their list."""
    found = _records_around(page, contexts, location)
    if _takes_pages_for_records(found, contexts):
        found = _on_every_page(page, contexts, location) or found
    if found is None or not found.is_list:
        return led_by(page, contexts, location.node) or found
    return (isinstance(found, ElementSegmentation) and with_lead(page, contexts, found)) or found


def _takes_pages_for_records(found: ExampleSegmentation | None, contexts: Sequence[Node]) -> bool:
    """Whether there are several pages, and no more records than pages, as where a part that each has once was found."""
    return isinstance(found, ElementSegmentation) and len(contexts) > 1 and len(found.peers) <= len(contexts)


def _on_every_page(page: Page, contexts: Sequence[Node], location: ValueLocation) -> ElementSegmentation | None:
    """Return the list that the clicked page alone gives, with its like on the other pages, which its rule must fit."""
    alone = _records_around(page, [page.document], location)
    if type(alone) is ElementSegmentation and alone.is_list:
        return ElementSegmentation(alone.seeds, alone.shared, contexts)
    return None


def _records_around(page: Page, contexts: Sequence[Node], location: ValueLocation) -> ExampleSegmentation | None:
    """Return the records around the value. Where those are a card's facts or its tags, return the cards.

    <article><h3><a>acme</a> / <a>rocket</a></h3> …</article>
    <article><h3><a>zeta</a> / <a>kite</a></h3> …</article>        two records, and not four
    """
    found = segment_by_examples(page, contexts, [{CLICKED: [location]}])
    if not isinstance(found, ElementSegmentation) or not (siblings := _grouped_values(found)):
        return found
    parent = ValueLocation(siblings.item.parent or siblings.item)
    outer = segment_by_examples(page, contexts, [{CLICKED: [parent]}])
    if outer is None or not outer.is_list or not outer.start_elements:
        return found
    return outer if siblings.are_columns or _is_aside(siblings, outer.start_elements[0]) else found


def _grouped_values(found: ElementSegmentation) -> LikeSiblings | None:
    """Return the records by their parents, if they are single values that stand in several groups."""
    start = found.start_elements[0]
    if found.is_range or len(list(islice(start.stripped_strings, _VALUE_PIECES + 1))) > _VALUE_PIECES:
        return None
    groups: dict[Node, list[Element]] = defaultdict(list)
    for peer in found.peers:
        groups[peer.parent or peer].append(peer)
    if len(groups) < _LEAST_GROUPS or len(groups) == len(found.peers):
        return None
    own = groups.pop(start.parent or start)
    others = dict(islice(groups.items(), _GROUPS))
    return LikeSiblings(start, own, others) if any(len(group) > 1 for group in (own, *others.values())) else None


def _is_aside(siblings: LikeSiblings, record: Element) -> bool:
    """Whether the siblings are a small part of a record that says much else."""
    return sum(len(squashed(one.text)) for one in siblings.own) < _SMALL_PART * len(squashed(record.text))
