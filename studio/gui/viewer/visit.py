"""One look at the open page: the tree that the browser shows, the tree that was served, and their nodes' ids."""

import json
import re
from collections.abc import Iterable

from studio.fetch import STAMP, assemble, is_web
from studio.gui.viewer.twins import find_twins
from studio.page import UNSEEN, Element, Page, visible_text

# A text may quote a stamp, but only a tag has a bare "<" before it.
_STAMPS = re.compile(rf'(<[^\s<>]+) {STAMP}="[\w.]+"')
_SCRIPTED = 0.3  # With this share of its texts missing from the served HTML, a page counts as built by scripts.
_PIECE = 1 << 18  # The regular expression holds the GIL, so it gets this many characters at a time.


def rendered_page(html: str, address: str) -> Page:
    page = Page(html, address if is_web(address) else None)
    page.name = address
    return page


class Visit:
    """Slow to make, so made off the UI thread. An id names a live element, as bridge.js gave it."""

    def __init__(self, address: str, shots: list[str], served: Page | None) -> None:
        self.address, self.shots, self.served = address, shots, served
        stamped = assemble([json.loads(shot) for shot in shots])
        self.rendered = rendered_page(_unstamped(stamped), address)
        self._ids = _ids_in(self.rendered, Page(stamped))
        self._shown = {name: element for element, name in self._ids.items()}
        twins = find_twins(self.rendered.document, served.document) if served else {}
        self._served = {name: twin for element, twin in twins.items() if (name := self._ids.get(element))}
        self._ids.update((twin, name) for name, twin in self._served.items())
        self.is_scripted = _is_scripted(self.rendered, twins)

    def id_of(self, node: Element | None) -> str | None:
        """Of a node of either tree."""
        return self._ids.get(node) if node else None

    def ids_of(self, nodes: Iterable[Element]) -> list[str]:
        return list(filter(None, map(self._ids.get, nodes)))

    def node_of(self, name: str | None, page: Page) -> Element | None:
        return (self._shown if page is self.rendered else self._served).get(name or "")

    def convert(self, node: Element | None, page: Page) -> Element | None:
        """The same element in the given tree, where it has one."""
        return self.node_of(self.id_of(node), page)

    def as_served(self, shown: Element, attribute: str | None = None) -> Element | None:
        """The served element that reads as this one does on screen."""
        twin = self._served.get(self._ids.get(shown, ""))
        if twin and attribute:
            return twin if twin.attr(attribute) == shown.attr(attribute) else None
        return twin if twin and (twin.text == shown.text or visible_text(twin) == visible_text(shown)) else None


class DataVisit(Visit):
    """A look at a page of JSON or XML. It has one tree, whose elements get their ids when they are asked for."""

    def __init__(self, address: str, page: Page) -> None:
        self.address, self.shots, self.served, self.rendered = address, [], page, page
        self._ids, self._shown = {}, {}
        self.is_scripted = False

    def id_of(self, node: Element | None) -> str | None:
        if node is None or self.rendered.document not in node.ancestors:
            return None
        name = self._ids.setdefault(node, f"data{id(node)}")
        self._shown[name] = node
        return name

    def ids_of(self, nodes: Iterable[Element]) -> list[str]:
        return list(filter(None, map(self.id_of, nodes)))

    def node_of(self, name: str | None, page: Page) -> Element | None:
        return self._shown.get(name or "")

    def as_served(self, shown: Element, attribute: str | None = None) -> Element | None:
        return shown


def _unstamped(html: str) -> str:
    pieces, start = [], 0
    while start < len(html):
        end = html.find("<", start + _PIECE) % (len(html) + 1)
        pieces.append(_STAMPS.sub(lambda tag: tag[1], html[start:end]))
        start = end
    return "".join(pieces)


def _ids_in(page: Page, stamped: Page) -> dict[Element, str]:
    """Both parse to the same shape, since attributes have no say in it."""
    pairs = zip(page.document.iter_elements(), stamped.document.iter_elements(), strict=False)
    return {element: name for element, twin in pairs if element.tag == twin.tag and (name := twin.attr(STAMP))}


def _is_scripted(rendered: Page, twins: dict[Element, Element]) -> bool:
    texts = missing = 0
    for element in rendered.document.iter_elements():
        if len(element) == 1 and not isinstance(element[0], Element) and element.tag not in UNSEEN:
            text, twin = element.text, twins.get(element)
            texts += bool(text.strip())
            missing += bool(text.strip()) and (twin is None or twin.text != text)
    return missing > _SCRIPTED * texts
