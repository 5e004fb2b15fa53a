"""The text that a property reads at its matches."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

from studio.extract.gaps import around_gaps
from studio.extract.json_paths import json_values
from studio.extract.templates import filled_template
from studio.extract.widgets.choices import choice_of
from studio.extract.widgets.kinds import flag_text
from studio.extract.widgets.ratings import rating_of
from studio.model import Property
from studio.page import (
    Element,
    Match,
    Node,
    image_address,
    is_data,
    spaced_text,
    tidy,
    visible_text,
    xpath_finder,
)
from studio.page.text import visible_texts

Texts = list[Any]  # One for each match: a text, None where it is missing, or a list of texts.
_WIDGET_READERS = {"rating": rating_of, "choice": choice_of}


def reads_text(prop: Property) -> bool:
    """Whether the property reads the text that its match shows, and not an attribute, markup or JSON."""
    return not (prop.attribute or prop.json or prop.join or prop.template) and prop.block in (None, "text")


def read(prop: Property, matches: Sequence[Match | None]) -> Texts:
    """What the property reads at each match, before its steps and its type."""
    if prop.template:
        is_link = prop.value_type in ("link", "image")
        return [filled_template(prop.template, match, is_link) for match in matches]
    if prop.block == "xpath" and prop.block_xpath:
        inside = xpath_finder(prop.block_xpath).every
        return [joined(inside(one), prop.lines, prop.hidden) if isinstance(one, Node) else None for one in matches]
    if prop.block == "article":
        from studio.extract.articles import article_text

        return [article_text(match) if isinstance(match, Node) else match or None for match in matches]
    if prop.block == "image":
        return [_images(match) for match in matches]
    if prop.block == "all":
        return [match.html if isinstance(match, Node) else match or None for match in matches]
    if prop.block in _WIDGET_READERS:
        return [_WIDGET_READERS[prop.block](match) if isinstance(match, Element) else None for match in matches]
    if name := prop.attribute:
        written = _attributes(name, matches)
        if prop.value_type in ("link", "image"):
            return _blank_to_none(around_gaps(lambda texts: list(map(str.strip, texts)), written))
        return _json(prop.json, written) if prop.json else _tidied(written, prop.lines)
    if prop.json:
        return _json(prop.json, [match.text if isinstance(match, Node) else match for match in matches])
    if prop.value_type == "image":
        return [_image(match) for match in matches]
    if prop.value_type == "boolean":
        return [_flag(match) for match in matches]
    if prop.value_type == "link" and not prop.block:
        return [_address(match) for match in matches]
    return _tidied(matches, prop.lines, prop.hidden)


def joined(matches: Sequence[Match], lines: bool, hidden: bool = False) -> str | None:
    """One text of several matches. A space stands for whatever lay between two of them."""
    pieces = []
    for before, match in zip([None, *matches], matches, strict=False):
        if isinstance(match, str):
            pieces += [" " if isinstance(before, str) else "", match.replace("\n", " ")]
        else:
            apart = isinstance(before, Node) and before.next_sibling != match
            pieces += [" " if apart else "", spaced_text(match, lines, hidden)]
    return tidy("".join(pieces), lines) or None


def _tidied(matches: Sequence[Any], lines: bool, hidden: bool = False) -> Texts:
    if lines or hidden or str in map(type, matches):
        texts = [_text(match, lines, hidden) for match in matches]
    else:
        texts = around_gaps(visible_texts, matches)
    return _blank_to_none(texts)


def _text(match: Match | None, lines: bool, hidden: bool) -> str | None:
    if isinstance(match, Node):
        return visible_text(match, lines, hidden)
    return match and tidy(match, lines)


def _blank_to_none(texts: Texts) -> Texts:
    return texts if all(texts) else [text or None for text in texts]


def _attributes(name: str, matches: Sequence[Any]) -> list[str | None]:
    if set(map(type, matches)) == {Element}:
        return list(map(Element.attr, matches, repeat(name)))
    return [match.attr(name) if isinstance(match, Element) else None for match in matches]


def _json(path: str, sources: Sequence[str | None]) -> Texts:
    return [json_values(source, path) if source else [] for source in sources]


def _address(match: Match | None) -> str | None:
    """The element's own link, else that of the first link inside, else its text."""
    if isinstance(match, Element):
        link = match if match.attr("href") is not None else match.select_one("a[href]")
        match = link.attr("href") if link else visible_text(match)
    return (match.strip() or None) if isinstance(match, str) else None


def _image(match: Match | None) -> str | None:
    """The address of the element's image. In data, that is its text."""
    if not isinstance(match, Element):
        return _address(match)
    return image_address(match) or (_address(match) if is_data(match) else None)


def _flag(match: Match | None) -> str | None:
    """What the element's icon or checkbox says, else its text."""
    return (isinstance(match, Element) and flag_text(match)) or _text(match, False, False) or None


def _images(match: Match | None) -> list[str]:
    images = match.iter_elements("img", include_self=True) if isinstance(match, Node) else ()
    return list(filter(None, map(image_address, images)))
