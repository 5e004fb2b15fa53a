"""What a page states for machines: JSON-LD, meta tags, microdata and its title. These often outlive a redesign."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from studio.extract import json_text, json_types, json_values, parse_json
from studio.page import Document, Element, tidy, visible_text

JsonPath = tuple[str, ...]

_DEPTH = 14  # Of nested lists and objects.
_SERIES_DEPTH = 8  # Down to here, a typed member of a list may start a path.
_MAIN_KEYS = ("@graph", "mainEntity", "itemReviewed")
_STATEMENT_KEYS = 4  # Of a statement's path, below its object.
_LEAVES, _STATEMENTS = 20_000, 400  # Of one script.


class Statement(NamedTuple):
    address: str  # Such as "@Product.offers.price", "og:title" or "<title>".
    node: Element
    values: tuple[str, ...]


def read_statements(document: Document) -> Iterator[Statement]:
    """All that the page says of itself in JSON-LD, meta tags and its title."""
    for script in document.select('script[type*="ld+json" i]'):
        yield from _linked_data(script)
    for meta in document.select("meta[content]"):
        name, content = stated_name(meta), tidy(meta.attr("content") or "")
        if name and content:
            yield Statement(name, meta, (content,))
    title = document.select_one("title")
    if title and (text := visible_text(title)):
        yield Statement("<title>", title, (text,))


def stated_name(element: Element) -> str | None:
    """What microdata, RDFa or a meta tag calls the element's value: "price" for `<b itemprop="price">`."""
    attributes = ("property", "name", "itemprop") if element.tag == "meta" else ("itemprop", "property")
    return next(filter(None, map(element.attr, attributes)), None)


def stated_type(element: Element) -> str | None:
    """What microdata or RDFa calls the thing that the element describes, such as "Product"."""
    return (element.attr("itemtype") or element.attr("typeof") or "").rpartition("/")[2] or None


def json_leaves(source: str, inner_types: bool = True) -> Iterator[tuple[JsonPath, str]]:
    """Each text in a piece of JSON, with a path by which a rule can read it.

    A path starts at an object with a `@type` where it can, since sites move such objects about. With `inner_types`,
    a page's main entity and the members of a list start paths too, although they lie within another typed object.

        {"@graph": [{"@type": "Book", "author": {"name": "Ada"}}]}   gives   ("@Book", "author", "name"), "Ada"
    """

    def walk(value: Any, path: JsonPath, depth: int, in_series: bool) -> Iterator[tuple[JsonPath, str]]:
        if depth > _DEPTH:
            return
        if isinstance(value, list):
            for item in value:
                yield from walk(item, path, depth + 1, len(value) > 1 and depth + 1 < _SERIES_DEPTH)
        elif isinstance(value, dict):
            starts = _starts(value, path, in_series) if inner_types else [_outermost_start(value, path)]
            for key in filter(_can_be_step, value):
                for start in starts:
                    yield from walk(value[key], (*start, key), depth + 1, False)
        elif path and (text := json_text(value)):
            yield path, text

    return islice(walk(parse_json(source), (), 0, False), _LEAVES)


def _linked_data(script: Element) -> Iterator[Statement]:
    source = script.text
    paths = dict.fromkeys(path for path, _ in json_leaves(source, inner_types=False))
    for path in islice(filter(_is_statement, paths), _STATEMENTS):
        address = ".".join(path)
        if values := json_values(source, address):
            yield Statement(address, script, tuple(values))


def _is_statement(path: JsonPath) -> bool:
    keys = path[1:]
    return _is_typed(path) and len(keys) <= _STATEMENT_KEYS and not any(key.startswith("@") for key in keys)


def _starts(item: dict[str, Any], path: JsonPath, in_series: bool) -> list[JsonPath]:
    """The paths by which the object at `path` is reached."""
    typed = _type_path(item)
    if typed and (not path or path[-1] in _MAIN_KEYS):
        return [typed]
    return [typed, path] if typed and in_series else [path]


def _outermost_start(item: dict[str, Any], path: JsonPath) -> JsonPath:
    return path if _is_typed(path) else _type_path(item) or path


def _type_path(item: dict[str, Any]) -> JsonPath:
    """`("@Book",)` for an object of that type, and `()` for one whose type no rule could name."""
    names = (name for name in json_types(item) if name[:1].isupper() and "." not in name)
    return tuple(f"@{name}" for name in islice(names, 1))


def _is_typed(path: JsonPath) -> bool:
    return bool(path) and path[0][:1] == "@" and path[0][1:2].isupper()


def _can_be_step(key: str) -> bool:
    return bool(key) and "." not in key and not key.isdecimal()
