"""Which of an example's equal values each name means, where the page names them too.

<tr><th>Received   <th>Decided
<tr><td>2026-03-02 <td>2026-03-02        {"decided": "2026-03-02", "received": "2026-03-02"}
"""

from collections.abc import Sequence

from studio.features import column_heading, label_of, mentions_name
from studio.learn.locations import ValueLocation
from studio.page import Page

_ATTRIBUTE_WORDS = {"href": "link url href", "src": "image photo picture src"}


def by_their_names(page: Page, names: Sequence[str], locations: Sequence[ValueLocation]) -> list[ValueLocation] | None:
    """Return a location for each name, or None if the page tells of none. The untold ones keep their order."""
    left, told = list(locations), {}
    descriptions = {location: _description(page, location) for location in locations}
    for at, name in enumerate(names):
        fitting = [location for location in left if _is_called(descriptions[location], name)]
        rivals = [other for other in names if fitting and _is_called(descriptions[fitting[0]], other)]
        if len(fitting) == 1 and rivals == [name]:
            told[at] = fitting[0]
            left.remove(fitting[0])
    return [told.get(at) or left.pop(0) for at in range(len(names))] if told else None


def _description(page: Page, location: ValueLocation) -> str:
    """Return what the page calls the value: its attribute, or else its heading, label or classes."""
    if location.attribute or location.json:
        return location.json or _ATTRIBUTE_WORDS.get(location.attribute or "", location.attribute or "")
    element = location.element
    return column_heading(page, element) or label_of(location.node) or element.attr("class") or ""


def _is_called(description: str, name: str) -> bool:
    return description.lower() == name.lower() or mentions_name(description, name)
