"""Values that a page states without showing them: in attributes, links, its title and its JSON."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import compress, islice, repeat
from operator import contains
from urllib.parse import unquote

from studio.cutting import is_bounded, spans_of, squashed
from studio.extract import parse_json
from studio.features import json_leaves
from studio.learn.candidates.readings import BACKGROUND_IMAGE
from studio.learn.limits import HITS
from studio.learn.locating.weights import LOCATION
from studio.learn.locations import ValueLocation
from studio.page import Element, Page, image_address, tidy, xpath_finder

_WEIGHED_ATTRIBUTES = ("href", "src", "datetime", "content", "alt", "value")  # Each has a weight under its name.
# JSON-LD about the site, or about things that the page only mentions.
_ASIDES = {"ImageObject", "VideoObject", "BreadcrumbList", "ListItem", "WebSite", "Organization", "Person", "Review"}
_ASIDES |= {"image", "video", "review", "publisher", "Comment", "comment"}
_PARTS = 8  # Attributes of which one value is only a part.
_LONGEST_ATTRIBUTE = 3000  # From which a part is cut.
_JSON_LEAVES = 2000  # In one attribute.


def loose_address(address: str) -> str:
    """Return an address without the escapes and white space in which two spellings of it may differ."""
    return squashed(unquote(html.unescape(address)))


class StatedValues:
    """Finds values in a page's data for programs."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def find(self, value: str) -> Iterator[ValueLocation]:
        """Yield the value's locations, each with its cost."""
        wanted = squashed(value)
        if not wanted:
            return
        if re.search(r"[/.?#:]", wanted):
            yield from self._addresses.get(loose_address(value), ())[:HITS]
        yield from self._in_attributes(value, wanted)
        yield from self._json.get(wanted, ())[:HITS]
        if title := self.page.document.select_one("title:not(svg *)"):
            yield from _whole_or_part(ValueLocation(title, cost=LOCATION["page_title"]), value)

    def _in_attributes(self, value: str, wanted: str) -> Iterator[ValueLocation]:
        longest_word = max(re.findall(r"[\w.,/-]+", value) or [wanted], key=len)
        values, owners = self._attributes
        holders = dict.fromkeys(compress(owners, map(contains, values, repeat(longest_word))))
        parts = 0
        for element in islice(holders, 10 * HITS):
            for name in element.attrs:
                text = squashed(element.attr(name) or "")
                if wanted not in text:
                    continue
                if text.startswith(("{", "[")) and parse_json(element.attr(name) or "") is not None:
                    yield from _in_json_attribute(element, name, value)
                elif wanted == text or (parts < _PARTS and len(text) < _LONGEST_ATTRIBUTE):
                    cost = LOCATION[name if name in _WEIGHED_ATTRIBUTES else "other_attribute"]
                    if len(wanted) < 3:
                        cost += LOCATION["short_attribute"]
                    for location in _whole_or_part(ValueLocation(element, name, cost=cost), value):
                        parts += bool(location.part)
                        yield location

    @cached_property
    def _attributes(self) -> tuple[list[str], list[Element]]:
        """The value of each attribute on the page, and beside it its element."""
        values = list(map(str, xpath_finder("//@*").every(self.page.document)))
        return values, [element for element in self.page.document.iter_elements() for _ in element.attrs]

    @cached_property
    def _addresses(self) -> dict[str, list[ValueLocation]]:
        """The locations of addresses, by their absolute form and as they are written."""
        locations = list(self._address_locations())
        written = [location.text for location in locations]
        found: dict[str, list[ValueLocation]] = defaultdict(list)
        for location, text, absolute in zip(locations, written, self.page.absolute_all(written), strict=True):
            for spelling in {text, absolute or text}:
                found[loose_address(spelling)].append(location)
        return found

    def _address_locations(self) -> Iterator[ValueLocation]:
        select = self.page.document.select
        for element in select("[href]"):
            yield ValueLocation(element, "href", cost=LOCATION["href"])
        for element in select("img, [src], [srcset], [poster], [data-href], [data-url], [data-src]"):
            yield from _sources_of(element)
        for element in select("meta[content^='/'], meta[content^='.']"):
            yield ValueLocation(element, "content", cost=LOCATION["content"])
        for element in select("[style*='url(']"):
            for address in re.findall(BACKGROUND_IMAGE, element.attr("style") or ""):
                yield ValueLocation(element, "style", address, cost=LOCATION["address_among_others"])

    @cached_property
    def _scripts(self) -> list[Element]:
        return self.page.document.select("script:not([src])")

    @cached_property
    def _json(self) -> dict[str, list[ValueLocation]]:
        """The locations in JSON scripts, by their text without white space."""
        found: dict[str, list[ValueLocation]] = defaultdict(list)
        for script in self._scripts:
            if (kind := script.attr("type") or "").endswith("json"):
                for path, text in json_leaves(script.text):
                    cost = _json_cost(path, "ld+" in kind)
                    found[squashed(text)].append(ValueLocation(script, json=".".join(path), item=text, cost=cost))
        return found


def _sources_of(element: Element) -> Iterator[ValueLocation]:
    """Yield the addresses of an image, a video or a lazily loaded element."""
    if element.tag == "img" and image_address(element):
        yield ValueLocation(element, cost=LOCATION["image"])
    for name in element.attrs:
        text = element.attr(name) or ""
        if "srcset" in name:
            for address in re.findall(r"(?:^|,)\s*([^\s,]\S*[^\s,])", text):
                yield ValueLocation(element, name, address, cost=LOCATION["address_among_others"])
        elif (name in ("src", "poster") or name.startswith("data-")) and re.search(r"[/.]", text):
            yield ValueLocation(element, name, cost=LOCATION["address_in_attribute"])


def _in_json_attribute(element: Element, name: str, value: str) -> Iterator[ValueLocation]:
    wanted = squashed(value)
    for path, text in islice(json_leaves(element.attr(name) or ""), _JSON_LEAVES):
        if squashed(text) == wanted:
            yield ValueLocation(element, name, json=".".join(path), item=value, cost=LOCATION["other_json"])


def _whole_or_part(location: ValueLocation, value: str) -> Iterator[ValueLocation]:
    """Yield the location if its text is the value, or else the part of it that is."""
    whole = location.uncut
    if squashed(whole) == squashed(value):
        yield location
    elif (spans := spans_of(whole, value)) and is_bounded(whole, *spans[0]):
        start, end = spans[0]
        cost = location.cost + LOCATION["part_of_stated"] + LOCATION["other_stated_character"] * min(len(whole), 200)
        yield ValueLocation(location.node, location.attribute, tidy(whole[start:end]), cost=cost)


def _json_cost(path: tuple[str, ...], is_linked_data_script: bool) -> float:
    """Return the cost of a JSON path. One that starts with a type, as in `@Product.name`, is linked data."""
    if not path[0].startswith("@"):
        return LOCATION["other_json"] + LOCATION["other_json_step"] * len(path)
    features = {
        "linked_data": 1,
        "linked_data_step": len(path) - 2,
        "linked_data_aside": any(step.lstrip("@") in _ASIDES for step in path[:-1]),
        "linked_data_of_page": path[0].endswith(("Page", "Article", "Posting")),
        "linked_data_in_other_script": not is_linked_data_script,
    }
    return sum(LOCATION[name] * count for name, count in features.items())
