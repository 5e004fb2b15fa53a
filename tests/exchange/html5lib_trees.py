"""The tree that a browser builds, as lxml elements in no namespace."""

from typing import Any

import html5lib
from lxml import etree

from studio.stylesheet.xml_names import xml_comment, xml_name, xml_text


def new_parser() -> Any:
    """With one fault of html5lib 1.1 mended: in a table cell too, white space reopens an unclosed `b` or `font`."""
    parser: Any = html5lib.HTMLParser(namespaceHTMLElements=False)
    for name in ("inCell", "inCaption"):
        as_in_body = {"processSpaceCharacters": lambda _, token: parser.phases["inBody"].processSpaceCharacters(token)}
        parser.phases[name] = type(name, (type(parser.phases[name]),), as_in_body)(parser, parser.tree)
    return parser


def parse_html(content: bytes, charset: str | None = None) -> tuple[etree._Element, str]:
    """The root element, and the encoding that the page was read in."""
    parser = new_parser()
    guess = "utf-8" if content.decode("utf-8", "ignore").encode() == content else None
    parsed = parser.parse(content, scripting=True, transport_encoding=charset, likely_encoding=guess, useChardet=False)
    root = etree.Element("html")
    pending = [(parsed, root)]
    while pending:  # html5lib's own lxml builder fails on control characters.
        source, copy = pending.pop()
        copy.attrib.update({xml_name(name): xml_text(value) for name, value in source.items()})
        if source.tag == "template" and "shadowrootmode" not in source.attrib:
            continue
        copy.text = xml_text(source.text) or None
        for child in source:
            if isinstance(child.tag, str):
                pending.append((child, etree.SubElement(copy, xml_name(child.tag))))
            else:
                copy.append(xml_comment(child.text))
            copy[-1].tail = xml_text(child.tail) or None
    for shadow_root in root.iterfind(".//template[@shadowrootmode]"):
        shadow_root.tag = "shadow.root"
    etree.strip_tags(root, "shadow.root")
    return root, str(parser.documentEncoding)
