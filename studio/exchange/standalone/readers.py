"""What a property reads at its matches. Each reader takes one record's matches, and gives their texts."""

import html
import json
from collections.abc import Callable
from typing import Any

from studio.exchange.standalone.pages import Element, Match, select, spaced_text, visible_text
from studio.exchange.standalone.trees import parse_html
from studio.extract.json_paths import json_values
from studio.page.images import LAZY_SOURCES, SOURCE_SETS, largest_source
from studio.page.text import tidy

Reader = Callable[[list[Match]], list[str]]
VOID = "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr"
RAW_TEXT = "iframe noembed noframes noscript plaintext script style xmp"


def elements(matches: list[Match]) -> list[Element]:
    return [match for match in matches if not isinstance(match, str) and isinstance(match.tag, str)]


def text(lines: bool = False) -> Reader:
    return lambda matches: [visible_text(match, lines) for match in matches]


def attribute(name: str, lines: bool = False) -> Reader:
    return lambda matches: [tidy(element.get(name, ""), lines) for element in elements(matches)]


def address(name: str) -> Reader:
    """An attribute, with the white space inside it kept."""
    return lambda matches: [element.get(name, "").strip() for element in elements(matches)]


def link() -> Reader:
    """The element's own address, else that of the first link inside, else its text."""

    def read(match: Match) -> str:
        found = (
            [match] if isinstance(match, str) else select("@href | .//a/@href", match) if elements([match]) else [""]
        )
        return str(found[0]).strip() if found else visible_text(match)

    return lambda matches: list(map(read, matches))


def image_address(image: Element) -> str:
    """A lazy source, else `src`, else the largest of a source set."""
    found = [image.get(name, "").strip() for name in (*LAZY_SOURCES, "src")]
    found += [largest_source(image.get(name, "")) for name in SOURCE_SETS]
    return next((one for one in found if one and not one.startswith("data:")), "")


def image() -> Reader:
    def read(match: Match) -> str:
        if isinstance(match, str):
            return match.strip()
        return (
            image_address(match if match.tag == "source" else next(match.iter("img"), match))
            if elements([match])
            else ""
        )

    return lambda matches: list(map(read, matches))


def images() -> Reader:
    return lambda matches: [image_address(one) for element in elements(matches) for one in element.iter("img")]


def outer_html(node: Element) -> str:
    """As a browser writes it."""
    if not isinstance(node.tag, str):
        return f"<!--{node.text}-->"

    def escaped(raw: str | None, special: bool = True) -> str:
        return html.escape(raw or "", quote=False).replace("\xa0", "&nbsp;") if special else raw or ""

    values = {name: escaped(value).replace('"', "&quot;") for name, value in node.items()}
    start = "<" + " ".join([node.tag, *(f'{name}="{value}"' for name, value in values.items())]) + ">"
    start += "\n" if node.tag in ("pre", "textarea", "listing") and (node.text or "").startswith("\n") else ""
    special = node.tag not in RAW_TEXT.split() or next(node.iterancestors("svg"), None) is not None
    inside = escaped(node.text, special) + "".join(outer_html(child) + escaped(child.tail) for child in node)
    return start if node.tag in VOID.split() else f"{start}{inside}</{node.tag}>"


def markup() -> Reader:
    return lambda matches: [match if isinstance(match, str) else outer_html(match) for match in matches]


def joined(lines: bool = False) -> Reader:
    """One text of all the matches. A space stands for whatever lay between two of them."""

    def piece(before: Match | None, match: Match) -> str:
        if isinstance(match, str):
            return " " * isinstance(before, str) + match.replace("\n", " ")
        apart = isinstance(before, Element) and bool(before.tail or before.getnext() is not match)
        return " " * apart + spaced_text(match)

    return lambda matches: [tidy("".join(map(piece, [None, *matches], matches)), lines)]


def inside(xpath: str, lines: bool = False) -> Reader:
    """What this XPath finds from each match, joined."""
    return lambda matches: [joined(lines)(select(xpath, element))[0] for element in elements(matches)]


def in_json(path: str, name: str | None = None) -> Reader:
    """The values at a dotted path in the JSON that the match holds, or that its attribute `name` holds."""

    def source(match: Match) -> str:
        if isinstance(match, str):
            return "" if name else match
        return match.get(name, "") if name else "".join(select(".//text()", match))

    return lambda matches: [value for match in matches for value in json_values(source(match), path)]


def json_text(value: Any) -> str | None:
    """Sites put entities and tags into their JSON."""
    if not isinstance(value, str):
        return json.dumps(value) if isinstance(value, bool) else None
    if value.startswith(("http://", "https://")) or not ("<" in value or "&" in value):
        return tidy(value.encode(errors="replace").decode())
    return visible_text(parse_html(f"<body>{value}".encode(errors="replace"), "utf-8")[0])
