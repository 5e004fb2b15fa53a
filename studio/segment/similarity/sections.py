"""Whether two parts of a page hold one list: by their headings, their tables' columns, and what they are called."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from studio.features import HEADINGS, elements, is_heading_row, short_text, split_words
from studio.page import Element, Node
from studio.segment.weights import SECTION_LIMITS as LIMIT

_ASIDE_NAME = re.compile(
    r"\b(?:carousel|swiper|slider|slick|splide|flickity|related|recommend\w*|similar|up ?sells?|cross ?sells?"
    r"|recently viewed|trending|most (?:read|popular)|(?<!with )(?<!has )(?<!no )side ?bar)\b"
)
_SELECTION_NAME = re.compile(r"\b(?:featured|hero|highlights|spotlight|picks)\b")
_ASIDE_HEADING = re.compile(
    r"^(?:related|similar|recommended|recently viewed|trending|most (?:read|popular|viewed)|see also)\b"
    r"|\b(?:also (?:like|bought|viewed)|be interested)\b",
    re.IGNORECASE,
)
_TITLE_TAGS = frozenset({*HEADINGS, "summary", "caption"}) - {"h1"}
_TITLES = ", ".join(sorted(_TITLE_TAGS))
_SECTION_TAGS = frozenset({"section", "details", "tbody"})


def is_aside(element: Element) -> bool:
    """Return whether the element's class or id calls it a carousel, a sidebar or a box of related things."""
    return _names_an_aside(element.attr("class") or "") or _names_an_aside(element.attr("id") or "")


@lru_cache(maxsize=4096)
def _names_an_aside(names: str) -> bool:
    return bool(_ASIDE_NAME.search(" ".join(split_words(names))))


def is_selection(element: Element) -> bool:
    """Return whether the element's class or id calls it a few featured things, which a longer list usually follows."""
    return bool(_SELECTION_NAME.search(" ".join(split_words(f"{element.attr('class')} {element.attr('id')}"))))


def heads_an_aside(heading: Element) -> bool:
    """Return whether the heading says something like "Related" or "You may also like"."""
    return bool(_ASIDE_HEADING.search(short_text(heading))) and heading.closest("a") is None


def heading_before(element: Element) -> Element | None:
    """Return the heading that stands just before the element, alone or in a small block. The page's `h1` is none."""
    for sibling in islice(elements(element.previous_siblings), int(LIMIT["siblings_to_heading"])):
        if sibling.tag in _TITLE_TAGS:
            return sibling
        if any(islice(sibling.stripped_strings, int(LIMIT["texts_beside_heading"]), None)):
            break
        if heading := sibling.select_one(_TITLES):
            return heading
    return None


def heading_rank(element: Element) -> str | None:
    """Return the tag of the heading before the element or its parent. A letter or a year counts as no heading."""
    holders = (element, *islice(elements(element.ancestors), 1))
    heading = next(filter(None, map(heading_before, holders)), None)
    return None if may_continue(heading, None) or heading is None else heading.tag


def is_jump_link(node: Node) -> bool:
    """Return whether the node is only a link within the page, such as a letter of an index or "Back to top"."""
    if not isinstance(node, Element):
        return False
    link = node if node.tag == "a" else node.select_one("a[href]")
    return link is not None and (link.attr("href") or "").startswith("#") and short_text(link) == short_text(node)


def may_continue(heading: Element | None, own: Element | None) -> bool:
    """Return whether what stands under `heading` may be more of the list under `own`.

    It may if it has no heading, one of the same rank, or just a letter or a year.
    """
    if heading is None or (own is not None and own.tag == heading.tag):
        return True
    return len(short_text(heading)) <= LIMIT["index_heading"]


def are_parallel(one: Element, other: Element) -> bool:
    """Return whether the two are sections of one series, so that their ids and classes only name their topics.

    <div id=open><h2>Open</h2> <ul>…</ul></div>
    <div id=closed><h2>Closed</h2> <ul>…</ul></div>
    <div id=archive><h2>Archive</h2> <ul>…</ul></div>
    """
    if one.parent != other.parent or one.parent is None:
        return False
    if one.tag == "tbody" or one.attr("role") == other.attr("role") == "tabpanel":
        return True
    opening = _opening(one)
    if opening not in _TITLE_TAGS or opening != _opening(other):
        return False
    series = (sibling for sibling in elements(one.parent) if sibling.tag == one.tag and _opening(sibling) == opening)
    return one.tag in _SECTION_TAGS or any(islice(series, int(LIMIT["series"]) - 1, None))


def _opening(element: Element) -> str | None:
    return next((child.tag for child in elements(element)), None)


def column_headings(table: Element) -> tuple[str, ...]:
    """Return the table's column headings in lower case, if one of its first rows has them."""
    for row in islice(table.iter_elements("tr"), int(LIMIT["rows_to_headings"])):
        cells = list(elements(row))
        if len(cells) > 1 and row.closest("table") == table and is_heading_row(row):
            return tuple(short_text(cell).casefold() for cell in cells)
    return ()


def are_same_columns(headings: Sequence[str], others: Sequence[str]) -> bool:
    """Return whether two tables have the same columns. The first heading may name the group that its table shows.

    One of them may also have a few further columns.

    Document | Published      | Office
    2023     | Date published | Office
    """
    if len(headings) != len(others):
        fewer, more = sorted((headings, others), key=len)
        return set(fewer) <= set(more) and len(fewer) >= LIMIT["same_columns"] * len(more)
    pairs = list(zip(headings, others, strict=True))[1:]
    alike = sum(one == other or (bool(one and other) and (one in other or other in one)) for one, other in pairs)
    return alike >= LIMIT["same_columns"] * len(pairs)
