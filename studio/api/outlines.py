"""`studio.outline`: what a page holds, in a few lines."""

from collections import defaultdict
from typing import NamedTuple

from studio.api.pages import checked_page, next_link, search_forms
from studio.page import BOILERPLATE, UNSEEN, Element, Page, Text, left_out, tidy

_MOST_PARTS = 25
_COUNTED_CHARACTERS = 200  # Of one text, so that a long one does not outweigh a column.


class Part(NamedTuple):
    """The texts of one kind, such as all titles of a list."""

    place: str  # The tag and first class of their elements, after those of the parent: `li.book > h3`.
    texts: int
    example: str


class Outline(NamedTuple):
    title: str
    parts: list[Part]  # In the order of the page.
    next_link: str | None
    search_fields: list[str]


def outline(page: Page) -> Outline:
    """Return the page's title, its main kinds of text with an example of each, its next link and its search fields."""
    kinds = _texts_by_place(checked_page(page, "outline"))
    by_size = sorted(kinds, key=lambda place: -sum(min(len(text), _COUNTED_CHARACTERS) for text in kinds[place]))
    main = set(by_size[:_MOST_PARTS])
    parts = [Part(place, len(texts), texts[0]) for place, texts in kinds.items() if place in main]
    return Outline(page.title, parts, next_link(page), [form.query_field for form in search_forms(page)])


def _texts_by_place(page: Page) -> dict[str, list[str]]:
    """Return the visible texts outside menus and footers."""
    document = page.document
    aside = () if page.is_data else (*left_out(document), *document.select(",".join(("head", BOILERPLATE, *UNSEEN))))
    skipped = {node for element in aside for node in element.descendants}
    kinds = defaultdict(list)
    for node in document.descendants:
        if isinstance(node, Text) and node not in skipped and (text := tidy(node.data)):
            holders = (node.parent and node.parent.parent, node.parent)
            kinds[" > ".join(_label(one) for one in holders if isinstance(one, Element))].append(text)
    return kinds


def _label(element: Element) -> str:
    return ".".join([element.tag, *(element.attr("class") or "").split()[:1]])
