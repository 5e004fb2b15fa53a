"""Every place on a page at which a value stands."""

import html
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, islice
from typing import Literal
from unicodedata import normalize
from urllib.parse import unquote

from rapidfuzz import fuzz, process

from studio.features import child_towards, common_ancestor, holds, is_figure
from studio.learn.examples.hidden_values import Stated
from studio.learn.examples.typed_values import date_places, number_places
from studio.learn.limits import HITS
from studio.learn.locations import ValueLocation, squashed
from studio.learn.selectors.cuts import is_bounded, spans_of
from studio.page import UNSEEN, Element, Node, Page, Text, tidy

Scalar = str | int | float
_PART, _ASIDE = 1.3, 0.6  # The costs of being only part of a text, and of lying outside the main content.
_BARE = 0.2  # The cost of a figure without its unit.
_PARTS = 24
_FORMS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")
_CHROME = "nav, aside, footer, [hidden], [aria-hidden=true], [class*=breadcrumb], [style*='display:none'], select"
_TYPED = str.maketrans("‘’“”–—−", "''\"\"---")  # As a keyboard has them.
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:T[\d:]+)?")


class PageIndex:
    """The page's visible text as one string without white space, so that a value is found across any markup."""

    def __init__(self, page: Page) -> None:
        self.page = page
        unseen = {node for element in page.document.select(",".join(UNSEEN)) for node in element.descendants}
        texts = (node for node in page.document.descendants if isinstance(node, Text) and node not in unseen)
        pieces = {node: piece for node in texts if (piece := squashed(node.data))}
        self.nodes = list(pieces)
        self.starts = [0, *accumulate(map(len, pieces.values()))]
        self.text = "".join(pieces.values())
        self.stated = Stated(page)
        self.known: dict[tuple[Scalar, type, Node | None], list[ValueLocation]] = {}

    @cached_property
    def order(self) -> dict[Node, int]:
        return {node: at for at, node in enumerate(self.page.document.descendants)}

    def count(self, value: Scalar) -> int:
        """Roughly how often the value is shown."""
        return self.text.count(squashed(value)) if isinstance(value, str) else self.text.count(str(abs(value))[:3]) + 1

    def find(self, value: Scalar, near: Node | None = None) -> list[ValueLocation]:
        """Likeliest first. Of a value that is all over the page, the places nearest to `near`."""
        key = (value, type(value), near if self.count(value) > HITS else None)
        if key not in self.known:
            found = self._texts(value, key[2]) if isinstance(value, str) else self._numbers(value, key[2])
            cheapest = sorted(found, key=lambda place: place.cost)
            self.known[key] = list(dict.fromkeys(cheapest))
        return self.known[key]

    def nearest(self, value: Scalar) -> str | None:
        """The page's text that is most like the value."""
        holders = dict.fromkeys(one for node in self.nodes[:20_000] for one in (node, node.parent) if one)
        texts = dict.fromkeys(tidy(one.text) for one in holders if isinstance(one, Text) or len(one) <= 12)
        best = process.extractOne(
            str(value)[:300], [text[:400] for text in texts], scorer=fuzz.ratio, processor=str.lower
        )
        return best[0] if best else None

    def _texts(self, value: str, near: Node | None) -> list[ValueLocation]:
        for spelling in dict.fromkeys(
            (value, html.unescape(value), unquote(value), *(normalize(form, value) for form in _FORMS))
        ):
            found = [*self._shown(self.text, squashed(spelling), near), *self._stated(spelling)]
            if ISO_DATE.fullmatch(value) and all(place.part for place in found):
                found += date_places(self._around(near), value, self.page.language)
            if found:
                return found
        if re.fullmatch(r"-?\d{1,15}(?:\.\d{1,9})?", value):  # A spreadsheet saves "$7.50" as "7.5".
            return self._numbers(float(value), near)
        loose = self.text.translate(_TYPED).lower()
        found = (
            list(self._shown(loose, squashed(value).translate(_TYPED).lower(), near))
            if len(loose) == len(self.text)
            else []
        )
        return (
            found or list(self._own_texts(squashed(value))) or list(self._shown(self.text, squashed(value), near, True))
        )

    def _stated(self, value: str) -> Iterator[ValueLocation]:
        """Data for programs spells amounts in its own way, which only now and then is the page's."""
        amount = re.fullmatch(r"\d+[.,]\d\d?|\d{1,4}", value) is not None
        return (replace(place, cost=place.cost + 1.0 * amount) for place in self.stated.find(value))

    def _numbers(self, value: int | float, near: Node | None) -> list[ValueLocation]:
        spellings = dict.fromkeys((f"{value:.15g}", f"{value:.2f}", f"{value:.1f}"))
        stated = (place for one in spellings if float(one) == value for place in self.stated.find(one))
        return [*map(_judged, islice(number_places(self._around(near), value), HITS)), *stated]

    def _around(self, near: Node | None) -> list[Text]:
        if near is None:
            return self.nodes
        at = bisect_right(self.nodes, self.order[near], key=self.order.__getitem__)
        return self.nodes[max(at - HITS // 4, 0) : at + HITS]

    def _shown(self, text: str, wanted: str, near: Node | None, anywhere: bool = False) -> Iterator[ValueLocation]:
        at = bisect_right(self.nodes, self.order[near], key=self.order.__getitem__) if near else 0
        start, parts, wholes = self.starts[max(at - HITS // 4, 0)] - 1, 0, 0
        for tried in range(50 * HITS):
            if not wanted or wholes == HITS or (start := text.find(wanted, start + 1)) < 0:
                return
            end = start + len(wanted)
            first, last = bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1) - 1
            aligned = (self.starts[first], self.starts[last + 1]) == (start, end)
            if (aligned or (tried < 5 * HITS and parts < _PARTS + HITS * (near is not None))) and (
                place := self._place(first, last, start, end, anywhere)
            ):
                parts, wholes = parts + bool(place.part), wholes + (not place.part)
                yield _judged(place)

    def _place(self, first: int, last: int, start: int, end: int, anywhere: bool) -> ValueLocation | None:
        """The smallest thing that holds these text nodes."""
        head, tail = self.nodes[first], self.nodes[last]
        holder = common_ancestor([head.parent or head, tail.parent or tail])
        beside = [self.nodes[at] for at in (first - 1, last + 1) if 0 <= at < len(self.nodes)]
        if any(holds(holder, node) for node in beside):
            opening, closing = child_towards(holder, head) or head, child_towards(holder, tail)
            place = ValueLocation(opening, last=closing if closing != opening else None, cost=0.1)
        else:
            place = ValueLocation(holder)
        whole, value = place.uncut, self.text[start:end]
        if len(squashed(whole)) == len(value):
            return place
        span = next((span for span in spans_of(whole, value)[:1] if anywhere or is_bounded(whole, *span)), None)
        rest = len(whole) - len(value)
        if span and rest <= 5 and is_figure(value) and not re.search(r"\d", whole[: span[0]] + whole[span[1] :]):
            return replace(place, part=whole[span[0] : span[1]], cost=_BARE)
        return span and replace(place, part=whole[span[0] : span[1]], cost=_PART + min(rest, 150) / 100)

    def _own_texts(self, wanted: str) -> Iterator[ValueLocation]:
        """An element's own text, without that of the badges inside it."""
        own: dict[Node | None, list[Text]] = defaultdict(list)
        for node in self.nodes:
            own[node.parent].append(node)
        for nodes in own.values():
            if len(nodes) > 1 and squashed("".join(node.data for node in nodes)) == wanted:
                yield ValueLocation(nodes[0], last=nodes[-1], own=True)


def _judged(place: ValueLocation) -> ValueLocation:
    holder = place.node if isinstance(place.node, Element) else place.element
    return replace(place, cost=place.cost + _ASIDE) if holder.closest(_CHROME) else place
