"""A page's tree, measured in one pass: how much each node holds, and in what shape."""

import re
from collections.abc import Hashable, Iterator
from copy import copy
from functools import lru_cache

from studio.page import UNSEEN, Element, Node, Page, Text

TEXT = "#text"
EMPHASIS = frozenset({"b", "strong", "em", "i", "u", "mark", "font", "span", "sup", "sub", "tt", "small", "code"})
Shape = frozenset[int]  # The paths from a node to its leaves, and the classes on them, each as a number.

SKIPPED = UNSEEN | {"select", "datalist", "textarea", "svg", "map", "object", "colgroup", "link", "meta"}
_CONTROLS = frozenset({"input", "select", "textarea"})
_FURNITURE_TAGS = frozenset({"nav", "footer", "aside", "menu", "dialog"})
_FURNITURE_ROLES = frozenset({"navigation", "menu", "menubar", "banner", "contentinfo", "complementary", "tablist"})
_FURNITURE = re.compile(
    r"(?<![a-z])(?:(?:sub|main|top|side|site)?(?:nav|navbar|navigation|menu)|footer|sidebar|breadcrumbs?|dropdown|"
    r"pagination|pager|paging|facets?|filters?|refinements?|ads?|adverts?|advertisement|sponsored|promo|banner)(?![a-z])"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]")
_DIGITS = re.compile(r"\d+")
_STYLES = frozenset({"font", "nobr", "center", "tbody"})  # Often left unclosed, and no part of a path.
_WIDEST_SHAPE = 200  # Beyond this a node is a part of the page's frame, and more paths only cost time.
_NOTHING: Shape = frozenset()


class Twig:
    """An element, or a text that is not blank."""

    __slots__ = (
        "children", "classes", "controls", "end", "furniture", "hidden", "leaves", "link_size", "links", "node",
        "opening", "parent", "shape", "size", "start", "tag", "tags", "text",
    )  # fmt: skip

    def __init__(self, node: Node, tag: str, parent: "Twig | None", start: int) -> None:
        self.node, self.tag, self.parent = node, tag, parent
        self.children: list[Twig] = []
        self.classes: tuple[str, ...] = ()  # Without their digits, which number a record rather than describe it.
        self.text = ""  # Of a text node.
        self.start = self.end = start  # Its stretch of `Outline.texts`.
        self.size = self.link_size = 0  # Characters: all, and those in links.
        self.leaves = self.links = self.tags = self.controls = 0
        self.shape = _NOTHING
        self.opening = 0  # The path to its first leaf.
        self.furniture = False  # Its own mark-up calls it navigation or an advert.
        self.hidden = False

    @property
    def element(self) -> Element:
        assert isinstance(self.node, Element)
        return self.node

    def holding(self, children: list["Twig"]) -> "Twig":
        other = copy(self)
        other.children = children
        return other

    def below(self) -> Iterator["Twig"]:
        """Itself and all inside it, in the page's order."""
        pending = [self]
        while pending:
            yield (twig := pending.pop())
            pending += twig.children[::-1]


class Outline:
    """`elements` has parents before their children; `texts` has the visible texts in order.

    The outline of a further sample page is made `beside` the first, so that their shapes and texts can be compared.
    """

    def __init__(self, page: Page, beside: "Outline | None" = None) -> None:
        self.page = page
        self.texts: list[str] = beside.texts if beside else []
        self._numbers: dict[Hashable, int] = beside._numbers if beside else {}
        self._shapes: dict[Hashable, Shape] = beside._shapes if beside else {}
        self._text_shapes = [frozenset({self._number(kind)}) for kind in ("words", "figures")]
        body = page.document.select_one("body") or Element("body")
        self.root = Twig(body, "body", None, len(self.texts))
        self.elements = [self.root]
        self._grow()

    def text_of(self, first: Twig, last: Twig | None = None) -> str:
        """The words of a twig, or of a run of them."""
        return " ".join(self.texts[first.start : (last or first).end])

    def _grow(self) -> None:
        texts = self.texts
        pending = [(self.root, iter(self.root.node))]  # No recursion: trees may be very deep.
        while pending:
            parent, nodes = pending[-1]
            for node in nodes:
                if isinstance(node, Text):
                    if words := node.data.split():
                        parent.children.append(self._text(node, " ".join(words), parent))
                elif isinstance(node, Element):
                    tag = node.tag
                    if tag in _CONTROLS:
                        parent.controls += node.attr("type") in (None, "text", "password", "email", "tel", "search")
                    if tag not in SKIPPED:
                        twig = Twig(node, tag, parent, len(texts))
                        parent.children.append(twig)
                        self.elements.append(twig)
                        pending.append((twig, iter(node)))
                        break
            else:
                pending.pop()
                self._close(parent)

    def _text(self, node: Text, text: str, parent: Twig) -> Twig:
        twig = Twig(node, TEXT, parent, len(self.texts))
        self.texts.append(text)
        twig.text, twig.end = text, twig.start + 1
        if _WORD.search(text):
            figures = len(text) < 24 and (text[-1].isdigit() or text[0].isdigit())
            twig.size, twig.leaves, twig.shape, twig.opening = len(text), 1, self._text_shapes[figures], 1
        return twig

    def _close(self, twig: Twig) -> None:
        element, tag, shapes = twig.element, twig.tag, set()
        twig.end = len(self.texts)
        if element.attrs:
            _read_marks(twig, element)
        twig.furniture |= tag in _FURNITURE_TAGS
        in_prose = any(child.size for child in twig.children if child.tag is TEXT)
        for child in twig.children:
            twig.controls += child.controls
            if child.leaves:
                twig.size += child.size
                twig.link_size += child.link_size
                twig.links += child.links
                twig.opening = twig.opening or child.opening
                # A search marks its hits wherever they fall, so emphasis within a text is no part of a shape.
                if not (in_prose and child.tag in EMPHASIS and child.leaves == 1 and not child.links):
                    twig.leaves += child.leaves
                    twig.tags += child.tags
                    shapes.add(child.shape)
        if tag == "img" and not is_spacer(element):
            twig.leaves = 1
            shapes.add(self._text_shapes[0])
        if twig.leaves:
            if tag == "a" and element.attr("href") is not None:
                twig.links, twig.link_size = 1, twig.size
            twig.tags += 1
            twig.opening = twig.opening if tag in _STYLES else self._number((tag, twig.opening))
            wide = tag in ("td", "th") and element.attr("colspan") not in (None, "1")
            twig.shape = self._shape("td*" if wide else tag, twig.classes[:1], frozenset(shapes))

    def _shape(self, tag: str, classes: tuple[str, ...], inner: frozenset[Shape]) -> Shape:
        """Paths are positive numbers, and grow by a tag at each level; classes are negative, and stay as they are."""
        key = (tag, classes, inner)
        if key not in self._shapes:
            parts = sorted(_NOTHING.union(*inner))[:_WIDEST_SHAPE]
            paths = [part if part < 0 or tag in _STYLES else self._number((tag, part)) for part in parts]
            self._shapes[key] = frozenset(paths + [-self._number(("class", name)) for name in classes])
        return self._shapes[key]

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers) + 1)


def is_spacer(image: Element) -> bool:
    """An image that is stated to be too thin to show anything."""
    sides = (image.attr(name) or "" for name in ("width", "height"))
    return any(side.isdecimal() and len(side) < 3 and int(side) <= 5 for side in sides)


def _read_marks(twig: Twig, element: Element) -> None:
    twig.classes, twig.furniture = _classes(element.attr("class") or "")
    if name := element.attr("id"):
        twig.furniture |= bool(_FURNITURE.search(name.lower()))
    twig.furniture |= element.attr("role") in _FURNITURE_ROLES
    style = element.attr("style")
    twig.hidden = element.attr("hidden") is not None or bool(style and _HIDDEN.search(style))


@lru_cache(maxsize=4096)
def _classes(written: str) -> tuple[tuple[str, ...], bool]:
    return tuple(_DIGITS.sub("", written).split()), bool(_FURNITURE.search(written.lower()))
