"""Every place in a piece of data at which a value stands."""

import html
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from studio.cutting import is_bounded, spans_of, squashed
from studio.features import semantic_classes
from studio.learn.data.structure import is_json
from studio.learn.data.weights import VALUE
from studio.learn.examples.example_records import Scalar
from studio.learn.limits import HITS
from studio.learn.locating.page_index import ISO_DATE
from studio.learn.locating.stated_values import loose_address
from studio.learn.locating.typed_values import date_locations, number_locations
from studio.learn.locations import ValueLocation
from studio.page import Element, Node, Page, Text, css_string, has_markup, html_of, tidy

_NOT_DATA = ("xmlns", "xml:")  # Attributes.


def value_locations(root: Node) -> Iterator[ValueLocation]:
    """Yield each text, number and boolean in the data, and each attribute of XML."""
    for element in root.iter_elements(include_self=True):
        if is_json(element):
            continue
        parent = element.parent
        if element.attrs and not (element.tag == "json" or (isinstance(parent, Element) and is_json(parent))):
            yield from (ValueLocation(element, name) for name in element.attrs if not name.startswith(_NOT_DATA))
        if (
            (len(element) == 1 and isinstance(element[0], Text))
            or element.attr("type") == "xhtml"
            or any(isinstance(one, Text) and one.data.strip() for one in element)
        ):
            yield ValueLocation(element)


class DataIndex:
    """Finds values under one node of a data tree. `page` gives the address against which links are resolved."""

    def __init__(self, page: Page, root: Node) -> None:
        self.page = page
        self._texts = {location: _written(location) for location in value_locations(root)}
        self._whole: dict[str, list[ValueLocation]] = defaultdict(list)
        for location, text in self._texts.items():
            self._whole[squashed(text)].append(location)
        self._known: dict[tuple[Scalar, type], list[ValueLocation]] = {}

    def find(self, value: Scalar) -> list[ValueLocation]:
        """Return the value's locations, by the strictest comparison that finds any."""
        key = (value, type(value))
        if isinstance(value, bool):
            return self._whole.get(str(value).lower(), [])
        if key not in self._known:
            self._known[key] = self._text(value) if isinstance(value, str) else self._number(value)
        return self._known[key]

    def _text(self, value: str) -> list[ValueLocation]:
        wanted = squashed(value)
        return (
            self._whole.get(wanted)
            or self._in_html.get(wanted)
            or self._whole.get(squashed(html.unescape(value)))
            or _costed(self._converted(value), "converted")
            or _costed(self._parts(value), "part")
        )

    def _number(self, value: int | float) -> list[ValueLocation]:
        first = f"{abs(value):e}"[0]
        exact = (found for text, found in self._whole.items() if first in text and _is_number(text, value))
        if locations := [location for found in exact for location in found]:
            return locations
        return _costed(map(_of_element, number_locations(self._text_nodes, value, self.page)), "part")

    def _converted(self, value: str) -> Iterator[ValueLocation]:
        if ISO_DATE.fullmatch(value):
            yield from map(_of_element, date_locations(self._text_nodes, value, self.page.language))
        elif "://" in value and self.page.base:
            wanted = loose_address(value)
            links = ((location, text) for location, text in self._texts.items() if text and text[-4:] in value)
            yield from (location for location, text in links if loose_address(self.page.absolute(text)) == wanted)

    def _parts(self, value: str) -> Iterator[ValueLocation]:
        word = max(value.split(), key=len)
        for location, text in self._texts.items():
            if word in text:
                read = replace(location, html="body") if has_markup(text) and not location.attribute else location
                text = read.uncut
                if span := next((span for span in spans_of(text, value) if is_bounded(text, *span)), None):
                    yield replace(read, part=tidy(text[span[0] : span[1]]))

    @cached_property
    def _text_nodes(self) -> list[Text]:
        return [node for one in self._texts if not one.attribute for node in one.node if isinstance(node, Text)]

    @cached_property
    def _in_html(self) -> dict[str, list[ValueLocation]]:
        """The locations in the HTML of strings, by their text without white space."""
        found: dict[str, list[ValueLocation]] = defaultdict(list)
        for location, text in self._texts.items():
            if not location.attribute and (has_markup(text) or html.unescape(text) != text):
                for inner, read in _html_locations(location.node, text):
                    found[squashed(read)].append(inner)
        return found


def _html_locations(string: Node, markup: str) -> Iterator[tuple[ValueLocation, str]]:
    """Yield the first element of each kind in a string's HTML, with its text, link or image."""
    seen = set()
    for element in html_of(markup).select("body, body *"):
        css = element.tag if element.tag.isalnum() else "*"
        css += "".join(f"[class~={css_string(name)}]" for name in list(semantic_classes(element))[:1])
        if css not in seen:
            seen.add(css)
            for attribute in (None, *(name for name in ("href", "src") if element.attr(name))):
                location = ValueLocation(string, attribute, html=css, cost=VALUE["in_html"])
                yield location, location.uncut


def _written(location: ValueLocation) -> str:
    return (location.element.attr(location.attribute) or "") if location.attribute else location.node.text


def _is_number(text: str, value: int | float) -> bool:
    try:
        return (int(text) if text.isdecimal() else float(text)) == value
    except ValueError:
        return False


def _of_element(location: ValueLocation) -> ValueLocation:
    return ValueLocation(location.element, part=location.part)


def _costed(locations: Iterator[ValueLocation], kind: str) -> list[ValueLocation]:
    leaves = (location for location in locations if not is_json(location.element))
    return [replace(location, cost=VALUE[kind]) for location in islice(dict.fromkeys(leaves), HITS)]
