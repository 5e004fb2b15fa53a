"""Every location on a page at which a value stands."""

import html
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Literal
from unicodedata import normalize
from urllib.parse import unquote

from rapidfuzz import fuzz, process

from studio.cutting import squashed
from studio.features import in_boilerplate
from studio.learn.examples.example_records import ExampleError, ExampleValue, Scalar
from studio.learn.limits import HITS
from studio.learn.locating.stated_values import StatedValues
from studio.learn.locating.text_index import TextIndex
from studio.learn.locating.typed_values import date_locations, number_locations, tooltip_date_locations
from studio.learn.locating.weights import LOCATION
from studio.learn.locating.widget_values import WidgetValues, boolean_word_locations, dearer_if_top_of_scale
from studio.learn.locations import ValueLocation
from studio.page import UNSEEN, Element, Node, Page, Text, is_shown, left_out, tidy

_FORMS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")
_TYPED = str.maketrans("‘’“”–—−", "''\"\"---")  # As a keyboard has them.
_TOPS_OF_SCALES = (5, 10, 100, "5", "10", "100", "5.0")
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:T[\d:]+)?")


class PageIndex:
    """Finds values in the text that a visitor sees, in the text with its hidden parts, and in data for programs."""

    def __init__(self, page: Page) -> None:
        self.page = page
        unseen = {node for element in page.document.select(",".join(UNSEEN)) for node in element.descendants}
        texts = (node for node in page.document.descendants if isinstance(node, Text) and node not in unseen)
        pieces = {node: piece for node in texts if (piece := squashed(node.data))}
        hidden = {node for element in left_out(page.document) for node in element.descendants}
        shown = {node: piece for node, piece in pieces.items() if node not in hidden}
        whole = TextIndex(pieces)
        self._indexes = [TextIndex(shown), whole] if len(shown) < len(pieces) else [whole]
        self.nodes, self.text = whole.nodes, whole.text
        self.stated, self.widgets = StatedValues(page), WidgetValues(page)
        self.known: dict[tuple[Scalar, type, Node | None], list[ValueLocation]] = {}

    @cached_property
    def order(self) -> dict[Node, int]:
        """The number of each node, in the order of the page."""
        return {node: at for at, node in enumerate(self.page.document.descendants)}

    def count(self, value: Scalar) -> int:
        """Return roughly how often the value is shown."""
        return self.text.count(squashed(value)) if isinstance(value, str) else self.text.count(str(abs(value))[:3]) + 1

    def find(self, value: Scalar, near: Node | None = None) -> list[ValueLocation]:
        """Return the value's locations, likeliest first. Of one that is all over the page, those nearest to `near`."""
        key = (value, type(value), near if self.count(value) > HITS else None)
        if key not in self.known:
            found = self.widgets.before(self._written(value, key[2]), value)
            if not found and isinstance(value, str) and value.lower() in ("true", "false"):  # As a spreadsheet has it.
                found = self.find(value.lower() == "true", near)
            if value in _TOPS_OF_SCALES:
                found = list(map(dearer_if_top_of_scale, found))
            cheapest = sorted(found, key=lambda location: location.cost)
            self.known[key] = list(dict.fromkeys(cheapest))
        return self.known[key]

    def locate(self, wanted: ExampleValue, near: Node | None = None) -> list[ValueLocation]:
        """Return the locations of an example's value. If it has none, raise an error that names the nearest text."""
        value = wanted.value
        if found := self.find(value, near) or self.find(value):
            return found
        nearest = self._nearest_text(value)
        hint = f"the nearest text is {nearest[:120]!r}" if nearest else "it shows no text, so it may need a browser"
        shown = value[:120] if isinstance(value, str) else value
        raise ExampleError(f"{wanted.where}: {shown!r} is not on the page; {hint}")

    def _nearest_text(self, value: Scalar) -> str | None:
        """Return the page's text that is most like the value."""
        holders = dict.fromkeys(one for node in self.nodes[:20_000] for one in (node, node.parent) if one)
        texts = dict.fromkeys(tidy(one.text) for one in holders if isinstance(one, Text) or len(one) <= 12)
        best = process.extractOne(
            str(value)[:300], [text[:400] for text in texts], scorer=fuzz.ratio, processor=str.lower
        )
        return best[0] if best else None

    def _written(self, value: Scalar, near: Node | None) -> list[ValueLocation]:
        if isinstance(value, bool):
            return list(boolean_word_locations(self._around(near), value))
        return self._texts(value, near) if isinstance(value, str) else self._numbers(value, near)

    def _texts(self, value: str, near: Node | None) -> list[ValueLocation]:
        """Return the locations by the strictest comparison that finds any."""
        spellings = (value, html.unescape(value), unquote(value), *(normalize(form, value) for form in _FORMS))
        for spelling in dict.fromkeys(spellings):
            found = [*self._shown(squashed(spelling), near), *self._stated(spelling)]
            if ISO_DATE.fullmatch(value) and all(location.part for location in found):
                found += date_locations(self._around(near), value, self.page.language)
                found += tooltip_date_locations(self.page, value)
            if found:
                return found
        if re.fullmatch(r"-?\d{1,15}(?:\.\d{1,9})?", value):  # A spreadsheet saves "$7.50" as "7.5".
            return self._numbers(float(value), near)
        wanted = squashed(value)
        found = list(self._loosely_shown(wanted, near)) or list(self._own_texts(wanted))
        return found or list(self._shown(wanted, near, anywhere=True))

    def _stated(self, value: str) -> Iterator[ValueLocation]:
        extra = LOCATION["stated_amount"] if re.fullmatch(r"\d+[.,]\d\d?|\d{1,4}", value) else 0
        return (replace(location, cost=location.cost + extra) for location in self.stated.find(value))

    def _numbers(self, value: int | float, near: Node | None) -> list[ValueLocation]:
        spellings = dict.fromkeys((f"{value:.15g}", f"{value:.2f}", f"{value:.1f}"))
        stated = (location for one in spellings if float(one) == value for location in self.stated.find(one))
        return [*map(_dearer_if_aside, islice(number_locations(self._around(near), value, self.page), HITS)), *stated]

    def _around(self, near: Node | None) -> list[Text]:
        if near is None:
            return self.nodes
        at = bisect_right(self.nodes, self.order[near], key=self.order.__getitem__)
        return self.nodes[max(at - HITS // 4, 0) : at + HITS]

    def _shown(self, wanted: str, near: Node | None, anywhere: bool = False) -> Iterator[ValueLocation]:
        for index in self._indexes:
            yield from map(_dearer_if_aside, index.find(wanted, self._number_of(near, index), anywhere=anywhere))

    def _loosely_shown(self, wanted: str, near: Node | None) -> Iterator[ValueLocation]:
        """The locations that differ from the value only in case, or in the form of quotes and dashes."""
        for index in self._indexes:
            loose = index.text.translate(_TYPED).lower()
            if len(loose) == len(index.text):
                found = index.find(wanted.translate(_TYPED).lower(), self._number_of(near, index), loose)
                yield from map(_dearer_if_aside, found)

    def _number_of(self, node: Node | None, index: TextIndex) -> int | None:
        """How many of the index's text nodes come before this node."""
        return bisect_right(index.nodes, self.order[node], key=self.order.__getitem__) if node else None

    def _own_texts(self, wanted: str) -> Iterator[ValueLocation]:
        """An element's own text, without that of the badges inside it."""
        own: dict[Node | None, list[Text]] = defaultdict(list)
        for node in self.nodes:
            own[node.parent].append(node)
        for nodes in own.values():
            if len(nodes) > 1 and squashed("".join(node.data for node in nodes)) == wanted:
                yield ValueLocation(nodes[0], last=nodes[-1], own=True)


def _dearer_if_aside(location: ValueLocation) -> ValueLocation:
    holder = location.node if isinstance(location.node, Element) else location.element
    is_aside = in_boilerplate(holder) or holder.closest("select") or not is_shown(holder)
    return replace(location, cost=location.cost + LOCATION["aside"]) if is_aside else location
