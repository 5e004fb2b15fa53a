"""A page's tree, measured in one pass: how much each node holds, and its signature.

A signature is the set of tag paths from a node down to its leaves, with the classes on the way. Records of one list
have nearly the same signature, whatever they say:

    <li class="book"><a>Tides</a> <b>$12</b></li>     {li/a/words, li/b/figure, .book}

Each path and class is interned as a number, so that signatures are small and quick to compare.
"""

import re
from collections.abc import Hashable, Iterator
from copy import copy

from studio.features.boilerplate import is_boilerplate
from studio.features.classes import classes_on_page
from studio.features.tags import TEXT_STYLES
from studio.page import BOILERPLATE_TAGS, UNSEEN, Element, Node, Page, Text, is_hidden

TEXT = "#text"  # The tag of a text node.
Signature = frozenset[int]

SKIPPED = UNSEEN | {"select", "datalist", "textarea", "svg", "map", "object", "colgroup", "link", "meta"}
_CONTROLS = frozenset({"input", "select", "textarea"})
_TYPED_INPUTS = (None, "text", "password", "email", "tel", "search")
_MARKS = frozenset({"class", "id", "role", "style", "hidden"})
_WORD = re.compile(r"[^\W_]")
_NO_PATH_STEP = frozenset({"font", "nobr", "center", "tbody"})  # Often left unclosed, or added by the parser.
_THIN = frozenset("012345")  # Pixels.
_LONGEST_FIGURE = 23  # Characters.
_WIDEST_SIGNATURE = 200  # Beyond this a node is a part of the page's frame, and more paths only cost time.
_MOST_OF_PAGE = 0.7  # Of its text.
_EMPTY: Signature = frozenset()


class NodeStats:
    """The measurements of an element, or of a text that is not blank."""

    __slots__ = (
        "boilerplate", "children", "classes", "controls", "end", "hidden", "leaves", "link_size", "links", "node",
        "opening", "parent", "shape", "size", "start", "tag", "tags", "text",
    )  # fmt: skip

    def __init__(self, node: Node, tag: str, parent: "NodeStats | None", start: int) -> None:
        self.node, self.tag, self.parent = node, tag, parent
        self.children: list[NodeStats] = []
        self.classes: tuple[str, ...] = ()  # Without what numbers a record or tells its state.
        self.text = ""  # Of a text node.
        self.start, self.end = start, start + 1  # Its range in `PageStats.texts`.
        self.size = self.link_size = 0  # Characters: all, and those in links.
        self.leaves = self.links = self.tags = self.controls = 0  # A leaf is a text with a word, or an image.
        self.shape = _EMPTY  # Its signature.
        self.opening = 0  # The path to its first leaf.
        self.boilerplate = False  # Its own markup calls it navigation or an advert.
        self.hidden = False  # By its own markup.

    @property
    def element(self) -> Element:
        assert isinstance(self.node, Element)
        return self.node

    def holding(self, children: list["NodeStats"]) -> "NodeStats":
        """A copy with other children."""
        other = copy(self)
        other.children = children
        return other

    def below(self) -> Iterator["NodeStats"]:
        """Itself and all inside it, in the page's order."""
        pending = [self]
        while pending:
            stats = pending.pop()
            yield stats
            pending += stats.children[::-1]


class PageStats:
    """`elements` has parents before their children; `texts` has the visible texts in order.

    A further sample page is measured `beside` the first, which then shares its texts and its numbering of paths, so
    that their signatures can be compared. That changes the first, so it must not be a page's cached `stats`.
    """

    def __init__(self, page: Page, beside: "PageStats | None" = None) -> None:
        self.page = page
        self.texts: list[str] = beside.texts if beside else []
        self._numbers: dict[Hashable, int] = beside._numbers if beside else {}
        self._signatures: dict[Hashable, tuple[Signature, int]] = beside._signatures if beside else {}
        self._words = frozenset({self._number("words")})
        self._figure = frozenset({self._number("figure")})
        body = page.document.select_one("body") or Element("body")
        self.root = NodeStats(body, "body", None, len(self.texts))
        self.elements = [self.root]
        self._walk()

    def is_most_of_page(self, node: NodeStats) -> bool:
        """Whether the node holds so much that a class such as `has-sidebar` cannot mean it is boilerplate."""
        return node.size >= _MOST_OF_PAGE * self.root.size

    def text_of(self, first: NodeStats, last: NodeStats | None = None) -> str:
        """The text of a node, or of the siblings from `first` to `last`."""
        return " ".join(self.texts[first.start : (last or first).end])

    def _walk(self) -> None:
        texts = self.texts
        pending = [(self.root, iter(self.root.node))]  # No recursion: trees may be very deep.
        while pending:
            parent, nodes = pending[-1]
            for node in nodes:
                if isinstance(node, Text):
                    if words := node.data.split():
                        parent.children.append(self._measure_text(node, " ".join(words), parent))
                elif isinstance(node, Element):
                    tag = node.tag
                    if tag in _CONTROLS and node.attr("type") in _TYPED_INPUTS:
                        parent.controls += 1
                    if tag not in SKIPPED:
                        stats = NodeStats(node, tag, parent, len(texts))
                        parent.children.append(stats)
                        self.elements.append(stats)
                        pending.append((stats, iter(node)))
                        break
            else:
                pending.pop()
                self._measure_element(parent)

    def _measure_text(self, node: Text, text: str, parent: NodeStats) -> NodeStats:
        stats = NodeStats(node, TEXT, parent, len(self.texts))
        self.texts.append(text)
        stats.text = text
        if text[0].isalnum() or _WORD.search(text):
            is_figure = len(text) <= _LONGEST_FIGURE and (text[-1].isdigit() or text[0].isdigit())
            stats.shape = self._figure if is_figure else self._words
            stats.size, stats.leaves, stats.opening = len(text), 1, 1
        return stats

    def _measure_element(self, stats: NodeStats) -> None:
        """Fill in an element's measurements, once those of its children are known."""
        element, tag = stats.element, stats.tag
        stats.end = len(self.texts)
        inner = _add_up_children(stats)
        if tag == "img" and not _is_spacer(element):
            stats.leaves, inner = 1, self._words
        attributes = list(element.attrs)
        if tag in BOILERPLATE_TAGS or not _MARKS.isdisjoint(attributes):
            _read_marks(stats, element)
        if stats.leaves:
            if tag == "a" and "href" in attributes:
                stats.links, stats.link_size = 1, stats.size
            stats.tags += 1
            is_wide = "colspan" in attributes and element.attr("colspan") != "1"
            key = (tag, is_wide, stats.classes[:1], inner, stats.opening)
            if key not in self._signatures:
                self._signatures[key] = self._signature(*key)
            stats.shape, stats.opening = self._signatures[key]

    def _signature(
        self, tag: str, is_wide: bool, classes: tuple[str, ...], inner: Signature, opening: int
    ) -> tuple[Signature, int]:
        """An element's signature and the path to its first leaf, from those of its content.

        Paths are positive numbers, and grow by a tag at each level; classes are negative, and stay as they are.
        """
        parts = sorted(inner)[:_WIDEST_SIGNATURE]
        if tag not in _NO_PATH_STEP:
            parts = [part if part < 0 else self._number((tag, is_wide, part)) for part in parts]
        signature = frozenset(parts + [-self._number(("class", name)) for name in classes])
        return signature, opening if tag in _NO_PATH_STEP else self._number((tag, opening))

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers) + 1)


def _is_spacer(image: Element) -> bool:
    """Whether an image is stated to be too thin to show anything."""
    return image.attr("width") in _THIN or image.attr("height") in _THIN


def _add_up_children(stats: NodeStats) -> Signature:
    """Give an element the sums of its children's measurements, and return the union of their signatures."""
    children = stats.children
    if len(children) == 1:
        [only] = children
        stats.size, stats.leaves, stats.opening = only.size, only.leaves, only.opening
        if only.tag is not TEXT:
            stats.link_size, stats.links, stats.tags = only.link_size, only.links, only.tags
            stats.controls += only.controls
        return only.shape
    in_prose = any(child.size for child in children if child.tag is TEXT)
    signatures = set()
    for child in children:
        stats.controls += child.controls
        if child.leaves:
            stats.size += child.size
            stats.link_size += child.link_size
            stats.links += child.links
            stats.opening = stats.opening or child.opening
            # A search marks its hits wherever they fall, so emphasis within a text is no part of a signature.
            if not (in_prose and child.tag in TEXT_STYLES and child.leaves == 1 and not child.links):
                stats.leaves += child.leaves
                stats.tags += child.tags
                signatures.add(child.shape)
    return _EMPTY.union(*signatures)


def _read_marks(stats: NodeStats, element: Element) -> None:
    stats.classes = classes_on_page(element.attr("class") or "")
    stats.boilerplate = is_boilerplate(element)
    stats.hidden = is_hidden(element)
