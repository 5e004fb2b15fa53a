"""A page's tree, measured in one pass: how much each node holds, and in what shape."""

import re
from collections.abc import Hashable, Iterator
from copy import copy
from functools import lru_cache
from typing import Any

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
_MARKS = frozenset({"class", "id", "role", "style", "hidden"})
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]")
_DIGITS = re.compile(r"\d+")
_STYLES = frozenset({"font", "nobr", "center", "tbody"})  # Often left unclosed, and no part of a path.
_THIN = frozenset("012345")  # Pixels.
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
        self.start, self.end = start, start + 1  # Its stretch of `Outline.texts`.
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
        self._shapes: dict[Hashable, tuple[Shape, int]] = beside._shapes if beside else {}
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
        twig.text = text
        if text[0].isalnum() or _WORD.search(text):
            figures = len(text) < 24 and (text[-1].isdigit() or text[0].isdigit())
            twig.size, twig.leaves, twig.shape, twig.opening = len(text), 1, self._text_shapes[figures], 1
        return twig

    def _close(self, twig: Twig) -> None:
        element: Any = twig.node
        tag, wide = twig.tag, False
        twig.end = len(self.texts)
        inner = _sum_up(twig)
        if tag == "img" and not is_spacer(element):
            twig.leaves, inner = 1, self._text_shapes[0]
        if names := list(element.attrs):
            wide = "colspan" in names and element.attr("colspan") != "1"
            if not _MARKS.isdisjoint(names):
                _read_marks(twig, element)
            if tag == "a" and twig.leaves and "href" in names:
                twig.links, twig.link_size = 1, twig.size
        if tag in _FURNITURE_TAGS:
            twig.furniture = True
        if twig.leaves:
            twig.tags += 1
            key = (tag, wide, twig.classes[:1], inner, twig.opening)
            twig.shape, twig.opening = self._shapes.get(key) or self._shapes.setdefault(key, self._grown(*key))

    def _grown(self, tag: str, wide: bool, classes: tuple[str, ...], inner: Shape, opening: int) -> tuple[Shape, int]:
        """Paths are positive numbers, and grow by a tag at each level; classes are negative, and stay as they are."""
        parts, is_styling = sorted(inner)[:_WIDEST_SHAPE], tag in _STYLES
        paths = [part if part < 0 or is_styling else self._number((tag, wide, part)) for part in parts]
        shape = frozenset(paths + [-self._number(("class", name)) for name in classes])
        return shape, opening if is_styling else self._number((tag, opening))

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers) + 1)


def _sum_up(twig: Twig) -> Shape:
    """Give it what its children hold, and return their shapes."""
    children = twig.children
    if len(children) == 1:
        [only] = children
        twig.size, twig.leaves, twig.opening = only.size, only.leaves, only.opening
        if only.tag is not TEXT:
            twig.link_size, twig.links, twig.tags = only.link_size, only.links, only.tags
            twig.controls += only.controls
        return only.shape
    in_prose = any(child.size for child in children if child.tag is TEXT)
    shapes = set()
    for child in children:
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
    return _NOTHING.union(*shapes)


def is_spacer(image: Element) -> bool:
    """An image that is stated to be too thin to show anything."""
    return image.attr("width") in _THIN or image.attr("height") in _THIN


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
