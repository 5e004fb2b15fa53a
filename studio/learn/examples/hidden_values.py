"""Values that a page states without showing them: in attributes, links, its title and its JSON."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from urllib.parse import unquote

from studio.cutting import is_bounded, spans_of, squashed
from studio.features import elements, json_leaves
from studio.learn.limits import HITS
from studio.learn.locations import ValueLocation
from studio.page import Element, Page, image_address, tidy

# What it costs to take a value from there rather than from the visible text.
_ATTRIBUTES = {"href": -0.2, "src": 0.0, "content": 0.3, "datetime": 0.0, "value": 1.3, "title": 1.0, "alt": 1.1}
_OTHER_ATTRIBUTE, _PART, _LINKED_DATA, _OTHER_JSON, _SCRIPT = 1.0, 1.8, -0.7, 0.9, 3.5
# JSON-LD about the site, or about things that the page only mentions.
_ASIDES = {"ImageObject", "VideoObject", "BreadcrumbList", "ListItem", "WebSite", "Organization", "Person", "Review"}
_ASIDES |= {"image", "video", "review", "publisher", "Comment", "comment"}
_PARTS = 8


def loose_address(address: str) -> str:
    return squashed(unquote(html.unescape(address)))


class Stated:
    def __init__(self, page: Page) -> None:
        self.page = page

    def find(self, value: str) -> Iterator[ValueLocation]:
        wanted = squashed(value)
        if not wanted:
            return
        if re.search(r"[/.?#:]", wanted):
            yield from self._addresses.get(loose_address(value), ())[:HITS]
        yield from self._attributes(value, wanted)
        yield from self._json.get(wanted, ())[:HITS]
        for element in self.page.document.select("title:not(svg *)")[:1]:
            yield from _at(ValueLocation(element, cost=0.8), value)
        scripts = (script for script in self._scripts if len(wanted) > 2 and value in script.text)
        for script in islice(scripts, 3) if wanted not in self._json else ():
            yield from _at(ValueLocation(script, cost=_SCRIPT - _PART), value)

    def _attributes(self, value: str, wanted: str) -> Iterator[ValueLocation]:
        word = max(re.findall(r"[\w.,/-]+", value) or [wanted], key=len)
        parts = 0
        for element in islice(elements(self.page.document.xpath("//*[@*[contains(., $word)]]", word=word)), 10 * HITS):  # type: ignore[arg-type]
            for name in element.attrs:
                text = squashed(element.attr(name) or "")
                if text[:1] in ("{", "[") and wanted in text:
                    leaves = islice(json_leaves(element.attr(name) or ""), 2000)
                    equal = (path for path, item in leaves if squashed(item) == wanted)
                    yield from (
                        ValueLocation(element, name, json=".".join(path), item=value, cost=_OTHER_JSON)
                        for path in equal
                    )
                if wanted == text or (wanted in text and parts < _PARTS and len(text) < 3000):
                    cost = _ATTRIBUTES.get(name, _OTHER_ATTRIBUTE) + (len(wanted) < 3)
                    for place in _at(ValueLocation(element, name, cost=cost), value):
                        parts += bool(place.part)
                        yield place

    @cached_property
    def _addresses(self) -> dict[str, list[ValueLocation]]:
        """By their absolute form, and as they are written."""
        written = [(place, place.text) for place in self._links()]
        found: dict[str, list[ValueLocation]] = defaultdict(list)
        for (place, text), absolute in zip(written, self.page.absolute_all([text for _, text in written]), strict=True):
            for spelling in {text, absolute or text}:
                found[loose_address(spelling)].append(place)
        return found

    def _links(self) -> Iterator[ValueLocation]:
        for element in self.page.document.select("[href]"):
            yield ValueLocation(element, "href", cost=_ATTRIBUTES["href"])
        for element in self.page.document.select("img, [src], [srcset], [poster], [data-href], [data-url], [data-src]"):
            if element.tag == "img" and image_address(element):
                yield ValueLocation(element, cost=-0.3)
            for name in element.attrs:
                text = element.attr(name) or ""
                if "srcset" in name:
                    yield from (
                        ValueLocation(element, name, part, cost=0.5)
                        for part in re.findall(r"(?:^|,)\s*([^\s,]\S*[^\s,])", text)
                    )
                elif (name in ("src", "poster") or name.startswith("data-")) and re.search(r"[/.]", text):
                    yield ValueLocation(element, name, cost=0.1)
        for element in self.page.document.select("meta[content^='/'], meta[content^='.']"):
            yield ValueLocation(element, "content", cost=_ATTRIBUTES["content"])
        for element in self.page.document.select("[style*='url(']"):
            for part in re.findall(r"""url\(\s*['"]?([^'")]+)""", element.attr("style") or ""):
                yield ValueLocation(element, "style", part, cost=0.5)

    @cached_property
    def _scripts(self) -> list[Element]:
        return self.page.document.select("script:not([src])")

    @cached_property
    def _json(self) -> dict[str, list[ValueLocation]]:
        found: dict[str, list[ValueLocation]] = defaultdict(list)
        for script in self._scripts:
            if (kind := script.attr("type") or "").endswith("json"):
                for path, text in json_leaves(script.text):
                    found[squashed(text)].append(
                        ValueLocation(
                            script,
                            json=".".join(path),
                            item=text,
                            cost=_path_cost(path) + ("ld+" not in kind and path[0][0] == "@"),
                        )
                    )
        return found


def _at(place: ValueLocation, value: str) -> Iterator[ValueLocation]:
    whole = place.uncut if place.element.tag != "script" else place.node.text
    if len(whole) < 9 * len(value) + 99 and squashed(whole) == squashed(value):
        yield place
    elif (spans := spans_of(whole, value)) and is_bounded(whole, *spans[0]):
        yield ValueLocation(
            place.node,
            place.attribute,
            tidy(whole[spans[0][0] : spans[0][1]]),
            cost=place.cost + _PART + min(len(whole), 200) / 200,
        )


def _path_cost(path: tuple[str, ...]) -> float:
    if not path[0].startswith("@"):
        return _OTHER_JSON + 0.1 * len(path)
    aside = any(step.lstrip("@") in _ASIDES for step in path[:-1])
    return _LINKED_DATA + 0.15 * (len(path) - 2) + 1.2 * aside + 0.6 * path[0].endswith(("Page", "Article", "Posting"))
