"""Examples that a page shows without words: ratings, yes and no, and form controls."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from studio.cutting import squashed
from studio.extract import Widget, WidgetKind, widgets_in
from studio.learn.examples.example_records import Scalar
from studio.learn.locating.weights import LOCATION
from studio.learn.locations import ValueLocation
from studio.page import Page, Text
from studio.values import OUT_OF, read_boolean

_BEFORE_TOP = re.compile(rf"(?i)\d\s*{OUT_OF}\s*$")
_TOP_NAME = re.compile(r"(?i)max|best")
_LONGEST_SIGN = len("false")  # No rating or boolean has a longer text.
_TEXTS_BEFORE = 4  # Siblings in which the score before the top of its scale is sought.


class WidgetValues:
    """Finds values in a page's widgets."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def before(self, others: Iterable[ValueLocation], value: Scalar) -> list[ValueLocation]:
        """Return the widgets that show the value, then its other locations but for the captions of their options.

        Lists of options in a single place keep them, since they may be the records.
        """
        found = list(self._find(value))
        are_in_records = found and len({location.node.parent for location, _ in self._choices}) > 1
        captions = "label, label *, option" if are_in_records else "label, label *"
        if not are_in_records:
            found = list(map(_dearer_if_grouped, found))
        options = {one for widget in found for one in widget.element.select(captions)}
        return [*found, *(other for other in others if other.element not in options)]

    def _find(self, value: Scalar) -> Iterator[ValueLocation]:
        """Yield the widgets that show the value."""
        kinds: tuple[WidgetKind, ...] = ("choice", "rating")
        if isinstance(value, bool):
            kinds, value = ("boolean",), str(value).lower()
        wanted = squashed(value if isinstance(value, str) else f"{value:.15g}")
        for location, widget in self._choices if len(wanted) > _LONGEST_SIGN else self._widgets:
            if widget.kind in kinds and squashed(widget.text) == wanted:
                yield location

    @cached_property
    def _widgets(self) -> list[tuple[ValueLocation, Widget]]:
        return self._located(None)

    @cached_property
    def _choices(self) -> list[tuple[ValueLocation, Widget]]:
        """Only these can have a long text, and they are much quicker to find."""
        return self._located("select, input:not([type=hidden])")

    def _located(self, parts: str | None) -> list[tuple[ValueLocation, Widget]]:
        widgets = widgets_in(self.page.document, parts)
        return [(ValueLocation(element, cost=LOCATION["widget"]), widget) for element, widget in widgets.items()]


def _dearer_if_grouped(location: ValueLocation) -> ValueLocation:
    """Return a lone control, at a higher cost if its options stand in groups: those may be what the example means."""
    has_groups = location.element.select_one("optgroup") is not None
    return replace(location, cost=location.cost + LOCATION["grouped_options"] * has_groups)


def boolean_word_locations(nodes: Iterable[Text], value: bool) -> Iterator[ValueLocation]:
    """Yield the elements whose whole text is a word for this value, such as "Yes"."""
    for node in nodes:
        if read_boolean(node.data) is value and node.parent and node.parent.text.strip() == node.data.strip():
            yield ValueLocation(node.parent)


def dearer_if_top_of_scale(location: ValueLocation) -> ValueLocation:
    """The location, at a higher cost if it is the top of a scale, which is the same in every record.

    <b>5</b> out of <span>5</span>      <meta itemprop="bestRating" content="5">      <p aria-valuemax="5">
    """
    if location.attribute:
        is_top = _TOP_NAME.search(f"{location.attribute} {location.element.attr('itemprop')}")
    else:
        before = "".join(node.text for node in list(islice(location.node.previous_siblings, _TEXTS_BEFORE))[::-1])
        own = "" if location.part is None else location.uncut.partition(location.part)[0]
        is_top = _BEFORE_TOP.search(before[-20:] + own) or re.match(rf"{OUT_OF} ?\d", location.text)
    return replace(location, cost=location.cost + LOCATION["top_of_scale"]) if is_top else location
