"""Values inside the JSON that a page carries, JSON-LD above all."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import turbohtml

from studio.page import tidy, visible_text


def json_values(source: str, path: str) -> list[str]:
    """The texts at a dotted path. Lists are passed through; `@Type` finds objects of that type at any depth."""
    found = [parse_json(source)]
    for step in path.split("."):
        if step.isdecimal():
            found = [value[int(step)] for value in found if isinstance(value, list) and int(step) < len(value)]
        elif step[:1] == "@" and step[1:2].isupper():
            found = [item for item in _objects(found) if step[1:] in json_types(item)]
        else:
            found = [item[step] for item in _flat(found) if isinstance(item, dict) and step in item]
    return [text for value in _flat(found) if (text := json_text(value))]


@lru_cache(maxsize=16)
def parse_json(source: str) -> Any:
    """The data, or None where it is no JSON. Numbers keep their spelling, and texts may hold raw line breaks."""
    try:
        return json.loads(source.strip().rstrip(";"), strict=False, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return None


def json_types(item: dict[str, Any]) -> list[str]:
    """The names in an object's `@type`, without their vocabulary's address."""
    return [name.rpartition("/")[2] for name in _flat([item.get("@type")]) if isinstance(name, str)]


def json_text(value: Any) -> str | None:
    """A scalar as it would read on screen: sites put entities and tags into their JSON."""
    if not isinstance(value, str):
        return json.dumps(value) if isinstance(value, bool) else None
    value = value.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair, which no file holds.
    if value.startswith(("http://", "https://")) or not ("<" in value or "&" in value):
        return tidy(value)
    return visible_text(turbohtml.parse_fragment(value))


def _flat(values: list[Any]) -> Iterator[Any]:
    """The values in order, with nested lists opened."""
    pending = values[::-1]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending.extend(reversed(value))
        else:
            yield value


def _objects(values: list[Any]) -> Iterator[dict[str, Any]]:
    """All nested objects, shallow ones first, so that a page's own product comes before those that it mentions."""
    while values:
        level = [value for value in _flat(values) if isinstance(value, dict)]
        yield from level
        values = [inner for item in level for inner in item.values()]
