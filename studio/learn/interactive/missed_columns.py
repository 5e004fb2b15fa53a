"""Whether a clicked value belongs to a column that the wrapper has, and which missed it."""

from studio.features import class_stems
from studio.learn.interactive.matches import WrapperMatches, leaves_of
from studio.model import Property, Trail, Wrapper, edits
from studio.page import Element, Node, Page

_COMPARED_RECORDS = 5


def column_that_missed(wrapper: Wrapper, container: Trail, page: Page, clicked: Element) -> Trail | None:
    """Return the one column that is empty in the clicked record, and whose other values have the click's markup.

    <li><b class="price">$4</b></li>
    <li><p><b class="price sale">$3</b></p></li>     the rule `> .price` missed it
    """
    prop = edits.find(wrapper, container)
    if not prop or not prop.many:
        return None
    matches = WrapperMatches(wrapper, [page])
    records = matches.records(container)
    record = matches.record_of(records, clicked)
    leaves = leaves_of(prop)
    empty = [leaf for leaf in leaves if record is None or not matches.locations(leaf, record)]
    alike = [leaf for leaf in empty if _resembles(matches, leaf, records, clicked, in_record=record is not None)]
    return (*container, alike[0].name) if len(alike) == 1 else None


def _resembles(matches: WrapperMatches, leaf: Property, records: list[Node], clicked: Element, in_record: bool) -> bool:
    """Whether the clicked element or its parent has the markup of one of the leaf's values."""
    if leaf.column:
        return False
    for record in records[:_COMPARED_RECORDS]:
        for known in matches.locations(leaf, record)[:1]:
            for element in (clicked, clicked.parent):
                if isinstance(element, Element) and _has_same_markup(element, known.element, in_record):
                    return not (in_record and _stands_beside(element, known.element))
    return False


def _has_same_markup(element: Element, known: Element, in_record: bool) -> bool:
    """Whether they share the tag and a class. Outside any record they share their parents' tags, and need no class."""
    if element.tag != known.tag:
        return False
    shares_class = bool(class_stems(element) & class_stems(known))
    if in_record:
        return shares_class
    unmarked = not (class_stems(element) or class_stems(known))
    return (shares_class or unmarked) and _tags_above(element) == _tags_above(known)


def _tags_above(element: Element) -> list[str]:
    return [above.tag for above in element.ancestors if isinstance(above, Element)][:2]


def _stands_beside(clicked: Element, known: Element) -> bool:
    """Whether the known value has a sibling with the click's classes, which makes the two different fields."""
    siblings = (one for one in known.parent or () if isinstance(one, Element) and one != known)
    return any(class_stems(sibling) == class_stems(clicked) for sibling in siblings)
