"""Paths in data, written as rules with the data's own names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from studio.features import common_ancestor, elements, holds, line_to, spread
from studio.learn.data.structure import (
    ANY,
    Path,
    are_aspects,
    below,
    common_path,
    have_like_keys,
    header_row,
    is_item,
    is_json,
    is_leaf,
    path_to,
    record_path,
    record_step,
    row_length,
    step_of,
)
from studio.learn.locations import ValueLocation
from studio.model import Property, Rule
from studio.page import Element, Node, css_finder, css_string, data_key, key_selector, members, xpath_literal

_LEAST_STEPS = 3  # Of a shortened path.
_COMPARED_RECORDS = 50
# What tells the items of a list of attributes apart: [{"name": "Colour", "value": "red"}, …] and <link rel="…">.
_TELLING_KEYS = ("@type", "name", "key", "label", "rel", "property", "type", "kind", "code", "role", "lang", "medium")


def data_container(records: Sequence[Element], contexts: Sequence[Node]) -> Property:
    """Return the list of which these are some records. It has no name or children yet."""
    known = set(contexts)
    owners = {
        one: next(above for above in one.ancestors if above in known) for one in spread(records, _COMPARED_RECORDS)
    }
    path = common_path([record_path(record, context) for record, context in owners.items()])
    first, context = next(iter(owners.items()))
    if row_length(first):
        path = _table_path(path, first, context)
    css = _path_css(path, context)
    return Property(css=css + "".join(f":not(.{name})" for name in _other_types(css, context, records)), many=True)


def without_data_record(container: Property, record: Element, context: Node) -> Iterator[Property]:
    """Yield the list less the records that have one of this record's values, for each of its values in turn.

    {"id": 7, "name": "Oak desk"}        items/item[not(id='7')], then items/item[not(name='Oak desk')]
    """
    *above, _ = below(context, record)
    own_step = ANY if record_step(record) == ANY else _xpath_step(record, many=True)
    path = "/".join([*(_xpath_step(one, many=True) for one in above), own_step])
    records = container.xpath or (path if isinstance(context, Element) else f"//{path}")
    for value in record.iter_elements(include_self=True):
        if is_leaf(value) and value.text:
            steps = "/".join(_xpath_step(one, many=True) for one in below(record, value)) or "."
            yield replace(container, css=None, xpath=f"{records}[not({steps}={xpath_literal(value.text)})]", mark=None)


def _other_types(css: str, context: Node, records: Sequence[Element]) -> list[str]:
    """Return the types of the objects at the records' path that are nothing like them, such as a `@graph`'s WebPage."""
    if not (is_json(records[0]) and records[0].attr("class")):
        return []
    found = list(elements(css_finder(css).every(context)))
    firsts = {one.attr("class"): one for one in reversed(found)}
    own = {record.attr("class"): record for record in records}
    others = ((name, one) for name, one in firsts.items() if name and name not in own)
    if are_aspects(found):
        return sorted(name for name, _ in others)
    return sorted(name for name, one in others if not any(have_like_keys(one, record) for record in own.values()))


def _table_path(path: Path, row: Element, context: Node) -> Path:
    """Return the path of a table's rows, without its header, and apart from tables of other widths at that path."""
    rows = list(elements(css_finder(_path_css(path, context)).every(context)))
    line = below(context, row)
    if len(line) == len(path) and {row_length(one) for one in rows} != {row_length(row)}:
        path = (*map(_placed_step, line[:-1]), path[-1])
    return (*path[:-1], f"{path[-1]}:not(:first-child)") if header_row(members(row.parent or row)) else path


def _path_css(path: Path, context: Node) -> str:
    """Return the CSS for a path. One that passes through arrays keeps only its root and its end: the rest may shift."""
    whole = " > ".join(path)
    if isinstance(context, Element):
        return (
            whole.removeprefix("* > ")
            if path[0] == ANY and not context.select_one(f":scope > {whole}")
            else f"> {whole}"
        )
    if not any(step == ANY or step.startswith("item") for step in path[:-1]):
        return whole
    wanted = context.select(whole)
    ends = (
        f"{path[0]} " + " > ".join(path[at:])
        for at in range(len(path) - _LEAST_STEPS, 0, -1)
        if path[at] not in ("item", ANY) and at > 1
    )
    return next((end for end in ends if context.select(end) == wanted), whole)


def value_rules(element: Element, context: Node, many: bool) -> Iterator[tuple[Rule, bool]]:
    """Yield the rules that lead from the context to the element, and whether each finds an item by its name."""
    if element == context:
        yield Rule(xpath="."), False
    elif not holds(context, element):
        top = common_ancestor([context, element])
        ups = [".."] * len(line_to(context, top))
        yield Rule(xpath="/".join(ups + [_xpath_step(one, many) for one in line_to(element, top)])), False
    else:
        line = below(context, element)
        if not many and any(_telling_member(one, element) for one in line):
            steps = "/".join(_named_step(one, element) for one in line)
            yield Rule(xpath=steps if isinstance(context, Element) else f"//{steps}"), True
        if not isinstance(context, Element) and not many and any(map(is_item, line)):
            yield from _page_rule(element, context)
        css = _path_css(path_to(element, context), context) if many else placed_css(element, context)
        yield Rule(css=css), False


def placed_css(element: Element, context: Node) -> str:
    """Return the CSS of this one element, with the place of each item on the way."""
    return _path_css(tuple(map(_placed_step, below(context, element))), context)


def _page_rule(element: Element, page: Node) -> Iterator[tuple[Rule, bool]]:
    """Yield the rule with no places in it, if the page has no other value at that path."""
    css = _path_css(path_to(element, page), page)
    if page.select(css) == [element]:
        yield Rule(css=css), True


def _placed_step(element: Element) -> str:
    """Return the step to this one element: an item by its place, or an XML element by its telling attribute."""
    step = step_of(element)
    if element.tag == "link" and element.attr("href") and element.attr("rel") in (None, "alternate"):
        return 'link:is([rel="alternate"], :not([rel]))'  # Atom's default.
    if not is_json(element.parent if isinstance(element.parent, Element) else element):
        name = next((name for name in _TELLING_KEYS if element.attr(name)), None)
        if name and (is_item(element) or name == "rel"):
            return f"{step}[{name}={css_string(element.attr(name) or '')}]"
    return f"{step}:nth-of-type({_place(element)})" if is_item(element) and element.tag != "json" else step


def _place(element: Element) -> int:
    return 1 + sum(one.tag == element.tag for one in elements(element.previous_siblings))


def _xpath_step(element: Element, many: bool) -> str:
    key = data_key(element)
    if step_of(element) != key_selector(element):
        return ANY
    if key != element.tag or key == "field":
        return f"*[@key={xpath_literal(key)}]"
    name = f"*[name()={xpath_literal(key)}]" if ":" in key else key
    return f"{name}[{_place(element)}]" if is_item(element) and not many else name


def _named_step(element: Element, value: Element) -> str:
    if member := _telling_member(element, value):
        return f"{_xpath_step(element, True)}[{_xpath_step(member, False)}={xpath_literal(member.text)}]"
    return _xpath_step(element, False)


def _telling_member(item: Element, value: Element) -> Element | None:
    """Return the member by whose text the item differs from all the others of its array."""
    if not is_item(item):
        return None
    own = {data_key(one): one for one in members(item) if one != value and one.text and is_leaf(one)}
    for member in filter(None, map(own.get, _TELLING_KEYS)):
        rivals = css_finder(f"> * > {key_selector(member)}").every(item.parent or item)
        if [one for one in elements(rivals) if one.text == member.text] == [member]:
            return member
    return None


def column_path(location: ValueLocation, record: Node) -> Path:
    """Return what the values of one column have in common. The cells of a row, and XML's links, are told apart."""
    line = below(record, location.element)
    steps = [
        _placed_step(one)
        if one.attr("rel")
        or one.tag == "link"
        or (one.parent == record and isinstance(record, Element) and row_length(record))
        else step_of(one)
        for one in line
    ]
    return (*steps, f"@{location.attribute}") if location.attribute else tuple(steps)
