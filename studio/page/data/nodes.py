"""What an element of a data tree stands for: its key, its kind of value, and the CSS that names it."""

import re
from functools import lru_cache
from typing import Literal, cast

from turbohtml import Document, Element, Node

from studio.lazy import lazy_regex
from studio.page.data.json_tree import FIELD
from studio.page.parsing import parse_page

DataKind = Literal["object", "array", "string", "number", "boolean", "null"]
_MARKUP = lazy_regex(r"</[a-zA-Z]\w*>|<(?:br|img|hr)\b")
_ROWS = lazy_regex(r"\s*<(?:tr|tbody|thead)\b", re.IGNORECASE)
_STATED_KINDS = ("object", "array", "number", "boolean", "null")


def is_data(node: Node) -> bool:
    """Whether the node is in a tree of JSON or XML, where no name has the meaning that it has in HTML."""
    top = [node, *node.ancestors][-1]
    return isinstance(top, Document) and top.root is not None and top.root.tag != "html"


def data_kind(element: Element) -> DataKind:
    """Return the kind of value. In XML, an element with others inside is an object, and any other a string."""
    stated = element.attr("type")
    if stated in _STATED_KINDS:
        return cast(DataKind, stated)
    return "object" if element.select_one("*") else "string"


def data_key(element: Element) -> str:
    """Return the element's name as the data spells it."""
    return element.attr("key", FIELD) or "" if element.tag == FIELD else element.tag


def key_selector(element: Element) -> str:
    r"""Return the CSS for elements of this name: `title`, `dc\:creator` or `[key="in stock"]`."""
    key = element.attr("key") if element.tag == FIELD else None
    if key is None:
        return element.tag.replace(":", r"\:").replace(".", r"\.")
    return f"[key={css_string(key)}]"


def css_string(text: str) -> str:
    """Return any text as a CSS string."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(f"\\{ord(one):x} " if one < " " else one for one in escaped) + '"'


def has_markup(text: str) -> bool:
    """Whether a string of data is HTML: it has an end tag, a line break or an image."""
    return "<" in text and _MARKUP.search(text) is not None


@lru_cache(maxsize=64)
def html_of(markup: str) -> Document:
    """Return the tree of the HTML in a string. Rows get the table without which a parser would drop their tags."""
    return parse_page(f"<table>{markup}" if _ROWS.match(markup) else f"<body>{markup}", None)


def members(node: Node) -> list[Element]:
    """Return the child elements: an object's values, or an array's items."""
    return [child for child in node if isinstance(child, Element)]
