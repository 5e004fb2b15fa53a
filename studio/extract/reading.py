"""The text that a property reads at its matches."""

from collections.abc import Sequence
from typing import Any

from studio.extract.json_paths import json_values
from studio.model import Property
from studio.page import Element, Match, Node, image_address, spaced_text, tidy, visible_text, xpath_finder

Texts = list[Any]  # One for each match: a text, None where it is missing, or a list of texts.


def read(prop: Property, matches: Sequence[Match | None]) -> Texts:
    if prop.block == "xpath" and prop.block_xpath:
        inside = xpath_finder(prop.block_xpath).every
        return [joined(inside(match), prop.lines) if isinstance(match, Node) else None for match in matches]
    if prop.block == "image":
        return [_images(match) for match in matches]
    if prop.block == "all":
        return [match.html if isinstance(match, Node) else match or None for match in matches]
    if name := prop.attribute:
        written = [match.attr(name) if isinstance(match, Element) else None for match in matches]
        if prop.value_type in ("link", "image"):
            return [(text.strip() or None) if text else None for text in written]
        return _json(prop.json, written) if prop.json else _tidied(written, prop.lines)
    if prop.json:
        return _json(prop.json, [match.text if isinstance(match, Node) else match for match in matches])
    if prop.value_type == "image":
        return [image_address(match) if isinstance(match, Element) else _address(match) for match in matches]
    if prop.value_type == "link" and not prop.block:
        return [_address(match) for match in matches]
    return _tidied(matches, prop.lines)


def joined(matches: Sequence[Match], lines: bool) -> str | None:
    """One text of several matches. A space stands for whatever lay between two of them."""
    pieces = []
    for before, match in zip([None, *matches], matches, strict=False):
        if isinstance(match, str):
            pieces += [" " if isinstance(before, str) else "", match.replace("\n", " ")]
        else:
            apart = isinstance(before, Node) and before.next_sibling != match
            pieces += [" " if apart else "", spaced_text(match, lines)]
    return tidy("".join(pieces), lines) or None


def _tidied(matches: Sequence[Match | None], lines: bool) -> Texts:
    return [
        None
        if match is None
        else (tidy(match, lines) if isinstance(match, str) else visible_text(match, lines)) or None
        for match in matches
    ]


def _json(path: str, sources: Sequence[str | None]) -> Texts:
    return [json_values(source, path) if source else [] for source in sources]


def _address(match: Match | None) -> str | None:
    """Where no attribute is named, a link is the element's own, else that of the first link inside, else its text."""
    if isinstance(match, Element):
        link = match if match.attr("href") is not None else match.select_one("a[href]")
        match = link.attr("href") if link else visible_text(match)
    return (match.strip() or None) if isinstance(match, str) else None


def _images(match: Match | None) -> list[str]:
    images = match.iter_elements("img", include_self=True) if isinstance(match, Node) else ()
    return list(filter(None, map(image_address, images)))
