"""Which elements of a data tree are the records of a list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from studio.features import elements, line_to
from studio.page import Element, Node, css_string, data_key, data_kind, key_selector, members

Path = tuple[str, ...]  # A CSS step for each element.

ANY = "*"
_ID = re.compile(r"\d\d|^-?\d+$")
_TYPED_ID = re.compile(r"[A-Z]\w*:(?=.)")  # As in Apollo's cache: "Product:17".
_NEIGHBOURS = 6  # Siblings that are compared with an element.
_LEAST_NAMED = 4  # Objects under plain names that make a list. Fewer are sizes of an image, or a start and an end.
_SHARED_KEYS = 0.6
_FEED_RECORDS = ("item", "entry")
_HEADER_KEYS = ("headers", "header", "columns", "cols", "fields", "keys", "columnNames")


def is_item(element: Element) -> bool:
    """Whether it is in an array, or is one of several XML elements of its name."""
    parent = element.parent
    if not isinstance(parent, Element):
        return False
    if is_json(parent):
        return data_kind(parent) == "array"
    is_entry = element.tag in _FEED_RECORDS and parent.tag in ("channel", "feed", "rdf:RDF")
    return is_entry or any(one.tag == element.tag for one in _neighbours(element))


def is_json(container: Element) -> bool:
    return container.attr("type") in ("object", "array")


def is_leaf(element: Element) -> bool:
    return not is_json(element) and element.select_one("*") is None


def step_of(element: Element) -> str:
    """Return the CSS step for the element and its like. A key that is an id stands for all such keys.

    {"pages": {"4711": {…}, "4712": {…}}}       pages > *
    {"Product:1": {…}, "Brand:9": {…}}          [key^="Product:"]
    """
    key = data_key(element)
    if is_json(element) and (typed := _TYPED_ID.match(key)):
        return f"[key^={css_string(typed[0])}]"
    if is_json(element) and _ID.search(key) and all(_ID.search(data_key(one)) for one in _neighbours(element)):
        return ANY
    return key_selector(element)


def record_step(element: Element) -> str | None:
    """Return the last step of the list of which the element is a record, or None if it is in none.

    Objects with the same keys are a list under any names: {"EUR": {"rate": 1}, "GBP": {"rate": 0.8}, …}
    """
    step = step_of(element)
    if is_item(element) or step != key_selector(element):
        return step
    if element.attr("type") != "object":
        return None
    others = _neighbours(element)
    return ANY if len(others) + 1 >= _LEAST_NAMED and all(have_like_keys(element, one) for one in others) else None


def have_like_keys(one: Element, other: Element) -> bool:
    keys, others = ({data_key(member) for member in members(element)} for element in (one, other))
    return bool(keys) and len(keys & others) >= _SHARED_KEYS * max(len(keys), len(others))


def path_to(element: Element, context: Node) -> Path:
    """Return the steps from the context down to the element. The holder of embedded data is none."""
    return tuple(map(step_of, below(context, element)))


def record_path(record: Element, context: Node) -> Path:
    return (*path_to(record, context)[:-1], record_step(record) or step_of(record))


def below(context: Node, element: Element) -> list[Element]:
    """Return the elements from just below the context down to this one."""
    line = line_to(element, context)
    is_holder = len(line) > 1 and line[0].tag == "data" and line[1].tag == "json" and not isinstance(context, Element)
    return line[1:] if is_holder else line


def common_path(paths: Sequence[Path]) -> Path:
    """Return a path for all of these: with `*` where they differ, or else the steps in which they all end."""
    if len(set(map(len, paths))) == 1:
        return tuple(steps[0] if len(set(steps)) == 1 else ANY for steps in zip(*paths, strict=True))
    ends = takewhile(lambda steps: len(set(steps)) == 1, zip(*map(reversed, paths), strict=False))
    return (ANY, *reversed([steps[0] for steps in ends]))


def data_lists(root: Node) -> list[list[Element]]:
    """Return the records of each list of objects or rows. Lists at one path, such as those of groups, count as one."""
    found: dict[tuple[Path, int], list[Element]] = defaultdict(list)
    pending: list[tuple[Element, Path]] = [(element, ()) for element in members(root)]
    while pending:
        element, above = pending.pop()
        inner = members(element)
        step = record_step(element) if inner or element.attrs else None
        if step and (inner or not element.text) and element.attr("type") != "null":
            found[(*above, step), row_length(element)].append(element)
        if inner:
            path = (*above, step or step_of(element))
            pending += [
                (member, path) for member in reversed(inner) if member.attr("type") not in ("number", "boolean")
            ]
    return [own[1:] if header_row(own) else own for records in found.values() for own in _by_type(records)]


def _by_type(records: list[Element]) -> list[list[Element]]:
    """Return the records in one list for each stated type. Types with like keys, as Movie and Series, are one."""
    firsts = {record.attr("class"): record for record in reversed(records)}
    if len(firsts) == 1 or not is_json(records[0]):
        return [records]
    if are_aspects(records):
        return [[record for record in records if record.attr("class") == name] for name in firsts]
    leaders = {
        name: next((one for one in firsts.values() if have_like_keys(one, own)), own) for name, own in firsts.items()
    }
    lists = defaultdict(list)
    for record in records:
        lists[leaders[record.attr("class")]].append(record)
    return list(lists.values())


def are_aspects(records: Sequence[Element]) -> bool:
    """Whether each of several arrays has one object of each type, all about one thing.

    [{"@graph": [{"@type": "Apartment"}, {"@type": "Listing"}]}, {"@graph": [{"@type": "Apartment"}, …]}]
    """
    pairs = {(record.parent, record.attr("class")) for record in records}
    parents, types = ({pair[at] for pair in pairs} for at in (0, 1))
    return len(parents) > 1 and len(records) == len(pairs) == len(parents) * len(types)


def row_length(record: Element) -> int:
    """Return the length of the first row of the table that the record is a row of; 0 if it is no array."""
    return len(members(next(elements(record.parent or ())))) if record.attr("type") == "array" else 0


def header_row(rows: Sequence[Element]) -> Element | None:
    """Return the first row if it names the columns: [["Town", "People"], ["Hull", "267000"]]."""
    if len(rows) < 2 or rows[0].attr("type") != "array":
        return None
    cells = members(rows[0])
    texts = [cell.text for cell in cells]
    are_names = all(data_kind(cell) == "string" for cell in cells) and len(set(texts)) == len(texts) > 1
    later = (row.text for row in rows[1 : _NEIGHBOURS + 1])
    has_figures = all(re.search(r"\d", text) for text in later)
    return rows[0] if are_names and has_figures and not re.search(r"\d", "".join(texts)) else None


def column_names(row: Element) -> list[str]:
    """Return the names that the data gives the cells of a row: in a first row, or in an array beside the table."""
    table = row.parent
    if row.attr("type") != "array" or not isinstance(table, Element):
        return []
    beside = (one for one in elements(table.parent or ()) if data_key(one) in _HEADER_KEYS)
    header = header_row(list(islice(elements(table), _NEIGHBOURS + 1))) or next(beside, None)
    return [(cell.select_one("name, label, title, id") or cell).text for cell in members(header)] if header else []


def records_around(element: Element, context: Node) -> Iterator[Element]:
    """Yield the element and those around it that are records of some list, innermost first."""
    return (one for one in reversed(below(context, element)) if record_step(one))


def _neighbours(element: Element) -> list[Element]:
    sides = (element.previous_siblings, element.next_siblings)
    return [one for side in sides for one in islice(elements(side), _NEIGHBOURS)]
