"""The name and the type of a column of data, from its key and its kind of values."""

import re
from collections.abc import Iterable, Sequence

from studio.features import elements, holds, split_words
from studio.learn.data.structure import ANY, below, column_names, is_item, step_of
from studio.learn.locations import ValueLocation
from studio.model import ValueType, unique_name
from studio.page import Element, Node, data_key, data_kind
from studio.values import infer_type

_EXACT_FLOATS, _INTEGERS = 2**53, 2**63  # The whole numbers that a float holds, and that result files hold.
_WHOLE = {"id", "count", "year", "rank", "position", "index", "number", "num", "page", "pages", "votes", "views"}
_VAGUE_KEYS = {"value", "text", "rendered", "content", "href", "simpletext", "node", "edges", "nodes", "runs", "data"}
_ADDRESS = re.compile(r"(?:https?://|/)\S*")
_IMAGE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?|$)", re.IGNORECASE)
_ADDRESS_WORDS = {"url", "link", "href", "uri", "src", "permalink"}


def key_names(location: ValueLocation, record: Node) -> list[str]:
    """Return names for the value's column, shortest first: "name", "author name", and so on up to the record."""
    line = below(record, location.element) if holds(record, location.element) else []
    line = line or [location.element]
    keys = [key for element in line if (key := _key(element, record))]
    if location.attribute:
        keys.append(location.attribute)
    while len(keys) > 1 and keys[-1].lower() in _VAGUE_KEYS:
        keys.pop()
    return [unique_name(" ".join(keys[at:])) for at in reversed(range(len(keys)))] or ["value"]


def column_name(location: ValueLocation, record: Node, taken: Iterable[str]) -> str:
    """Return the shortest of `key_names` that is free, or else the longest with a number."""
    names, taken = key_names(location, record), list(taken)
    return next((name for name in names if unique_name(name, taken) == name), unique_name(names[-1], taken))


def list_name(record: Element, taken: Iterable[str] = ()) -> str:
    """Return the key under which the records stand."""
    keys = (_key(element, None) for element in elements((record, *record.ancestors)))
    return unique_name(next((key for key in keys if key and key not in ("json", *_VAGUE_KEYS)), "item"), taken)


def _key(element: Element, record: Node | None) -> str:
    """Return the element's key; nothing for an id or an item of an array, but a cell has the name of its column."""
    parent = element.parent
    if not (isinstance(parent, Element) and data_kind(parent) == "array" and is_item(element)):
        return "" if step_of(element) == ANY else data_key(element).rpartition(":")[2].lstrip("@")
    if parent != record:
        return ""
    place, names = sum(1 for _ in elements(element.previous_siblings)), column_names(parent)
    return names[place] if place < len(names) else f"column {place + 1}"


def column_type(name: str, locations: Sequence[ValueLocation]) -> ValueType:
    """Return the type that holds all these values. Digits in a string stay a text, as the data has them."""
    texts = [location.text for location in locations]
    kinds = {"string" if one.attribute or one.part or one.html else data_kind(one.element) for one in locations}
    if kinds == {"number"}:
        return _number_type(name, texts)
    if kinds == {"boolean"}:
        return "boolean"
    is_named_address = not _ADDRESS_WORDS.isdisjoint(split_words(name))
    if all(_ADDRESS.fullmatch(text) and (is_named_address or "://" in text) for text in texts):
        return "image" if all(map(_IMAGE.search, texts)) else "link"
    inferred = infer_type(texts, None, name)
    is_json = locations[0].element.closest("json") is not None
    return "text" if is_json and inferred in ("integer", "number") else inferred


def _number_type(name: str, texts: Sequence[str]) -> ValueType:
    """Return `integer` only where no fraction is to be expected. A `number` is whole where it is spelt so."""
    if not all(text.lstrip("-").isdecimal() for text in texts):
        return "number"
    largest = max(abs(int(text[:30])) for text in texts)
    if largest >= _INTEGERS:
        return "text"
    return "integer" if largest >= _EXACT_FLOATS or not _WHOLE.isdisjoint(split_words(name)[-1:]) else "number"
