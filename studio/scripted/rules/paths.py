"""The values and the lists in a tree of data, by XPaths made of the data's own names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from studio.page import Element, Node, data_kind, members, tidy, xpath_literal
from studio.scripted.limits import SEARCHED_VALUES

_PLACES = 40  # Items of an array that are also tried by their place, as in a row of cells.
_KEYED_RECORDS = 3  # An object of so many objects may be a list by id.


def step_to(element: Element) -> str:
    """The XPath step from its parent to the elements of this name."""
    if element.tag == "field" and (key := element.attr("key")) is not None:
        return f"field[@key={xpath_literal(key)}]"
    return f"*[name()={xpath_literal(element.tag)}]" if ":" in element.tag else element.tag


def css_of(path: str) -> str:
    """The CSS for a path of `values_in`."""
    placed = re.sub(r"item\[(\d+)\]", r"item:nth-child(\1)", path)
    return "> " + placed.replace("field[@key=", "[key=").replace("/", " > ")


def has_markup(text: str) -> bool:
    return re.search(r"</[a-zA-Z][\w-]*>|<img\s", text) is not None


def values_in(record: Node) -> dict[str, str]:
    """The text of the first value at each path below the record.

    {"id": 7, "tags": ["new", "red"]}     id: 7     tags/item: new     tags/item[1]: new     tags/item[2]: red
    """
    found: dict[str, str] = {}
    for path, element in islice(_leaves(record, ""), SEARCHED_VALUES):
        found.setdefault(path, tidy(element.text))
    return found


def single_values(holder: Node, above: str = "") -> Iterator[tuple[str, Element]]:
    """The values that are in no array, with their paths."""
    for member in members(holder):
        path = above + step_to(member)
        if data_kind(member) == "object":
            yield from single_values(member, f"{path}/")
        elif data_kind(member) != "array":
            yield path, member


def lists_in(root: Node) -> dict[str, list[Element]]:
    """Each path that leads to objects or arrays of one kind, with all that it leads to."""
    found: dict[str, list[Element]] = defaultdict(list)
    pending = [("", root)]
    for above, holder in pending:
        inner = [member for member in members(holder) if data_kind(member) in ("object", "array")]
        is_keyed = len(inner) == len(members(holder)) >= _KEYED_RECORDS and _have_ids_for_names(inner)
        for member in inner:
            path = above + ("*" if is_keyed else step_to(member))
            found[path].append(member)
            pending.append((f"{path}/", member))
    return {path: elements for path, elements in found.items() if len(elements) > 1 or path.endswith("item")}


def _have_ids_for_names(elements: list[Element]) -> bool:
    return all(any(map(str.isdigit, element.attr("key") or element.tag)) for element in elements)


def _leaves(holder: Node, above: str) -> Iterator[tuple[str, Element]]:
    is_array = isinstance(holder, Element) and data_kind(holder) == "array"
    for place, member in enumerate(members(holder)[:_PLACES] if is_array else members(holder), 1):
        steps = [step_to(member)]
        if is_array:
            steps = [f"item[{place}]"] if place > 1 else ["item[1]", "item"]
        for step in steps:
            if data_kind(member) in ("object", "array"):
                yield from _leaves(member, f"{above}{step}/")
            else:
                yield above + step, member
