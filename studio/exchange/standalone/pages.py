"""A parsed page, and the text that a person sees of it."""

import re
from functools import cache
from typing import Any

from lxml import etree

from studio.exchange.standalone.trees import parse_html
from studio.page.links import resolve
from studio.page.text import BLOCKS, UNSEEN, tidy

Element = etree._Element
Match = Element | str  # XPath gives text nodes and attributes as their text.


class Page:
    def __init__(self, content: bytes, url: str | None = None, content_type: str = "") -> None:
        charset = re.search(r"""charset\s*=\s*["']?([^\s"';,]+)""", content_type, re.IGNORECASE)
        self.url = url
        self.root, self.encoding = parse_html(content, charset[1] if charset else None)
        self.language = self.root.get("lang") or self.root.get("xml_lang")
        base = resolve(url, self.root.xpath("normalize-space((//base/@href)[1])"))
        self.base = base if "://" in base else url
        self.originals: dict[Element, Element] = {}  # The page's own elements, by their copies.
        self.tables: dict[Element, Any] = {}


@cache
def compiled(xpath: str) -> etree.XPath:
    """`has-class('a')` is short for the usual test of one class among several."""
    spelt_out = re.sub(
        r"has-class\('([\w-]+)'\)", r"contains(concat(' ', normalize-space(@class), ' '), ' \1 ')", xpath
    )
    return etree.XPath(spelt_out, smart_strings=False)


def select(xpath: str, node: Element) -> list[Any]:
    """A text, a number or a boolean counts as one match."""
    found = compiled(xpath)(node)
    if isinstance(found, list):
        return found
    spelt = str(compiled(f"string({xpath})")(node))
    return ["" if isinstance(found, float) and spelt.endswith(("NaN", "Infinity")) else spelt]


def spaced_text(node: Element, keeps_lines: bool | None = None) -> str:
    """No script or style, and a new line only at a break or a block boundary."""
    preformatted = ("pre", "textarea", "listing", "plaintext", "xmp")
    if not isinstance(node.tag, str):
        return ""
    if keeps_lines is None:
        keeps_lines = next(node.iterancestors(*preformatted), None) is not None
    keeps_lines = keeps_lines or node.tag in preformatted
    space = "\n" if keeps_lines else " "
    pieces = [(node.text or "").replace("\n", space)]
    for child in node:
        pieces += [
            "" if child.tag in UNSEEN else spaced_text(child, keeps_lines),
            (child.tail or "").replace("\n", space),
        ]
    edge = "\n" if node.tag in BLOCKS else ""
    return edge + "".join(pieces) + edge


def visible_text(match: Match, lines: bool = False) -> str:
    return tidy(match if isinstance(match, str) else spaced_text(match), lines)
