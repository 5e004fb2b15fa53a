"""What a page states for machines: JSON-LD, meta tags and its title. These often outlive a redesign."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from studio.extract.json_paths import json_types, json_values, parse_json
from studio.page import Element, Page, tidy

_DEPTH = 4  # Of a path below its object.
_PATHS = 400  # Of one script.


class Statement(NamedTuple):
    address: str  # Such as "@Product.offers.price", "og:title" or "<title>".
    node: Element
    values: tuple[str, ...]


def statements_of(page: Page) -> Iterator[Statement]:
    for script in page.document.select('script[type*="ld+json" i]'):
        source = script.text
        for path in list(dict.fromkeys(_paths(parse_json(source), "", 0)))[:_PATHS]:
            if values := json_values(source, path):
                yield Statement(path, script, tuple(values))
    for meta in page.document.select("meta[content]"):
        name, content = meta.attr("property") or meta.attr("name") or meta.attr("itemprop"), meta.attr("content")
        if name and content and content.strip():
            yield Statement(name, meta, (tidy(content),))
    if page.title and (title := page.document.select_one("title")):
        yield Statement("<title>", title, (page.title,))


def _paths(value: Any, path: str, depth: int) -> Iterator[str]:
    """Each starts at the outermost object that has a type."""
    if depth > 2 * _DEPTH + 2:
        return
    if isinstance(value, list):
        for item in value[:50]:
            yield from _paths(item, path, depth + 1)
    elif isinstance(value, dict):
        path = path or "".join(f"@{name}" for name in json_types(value)[:1] if name[:1].isupper() and "." not in name)
        for key, item in value.items():
            if not path or not (key.startswith("@") or "." in key or key.isdecimal()):
                yield from _paths(item, path and f"{path}.{key}", depth + 1)
    elif path and path.count(".") <= _DEPTH:
        yield path
