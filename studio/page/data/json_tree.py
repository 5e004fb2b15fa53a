"""JSON values to a tree whose elements have the data's own names.

{"tags": ["new"], "in stock": true}

<json type="object">
  <tags type="array"><item>new</item></tags>
  <field key="in stock" type="boolean">true</field>
</json>
"""

import re
from functools import lru_cache
from html import escape
from typing import Any

import turbohtml
from turbohtml import Document

from studio.errors import PageError
from studio.lazy import lazy_regex
from studio.limits import DATA_DEPTH, DATA_VALUES
from studio.page.data.json_text import TOO_DEEP, TOO_MANY, Number, json_in
from studio.page.data.xml_tree import without_controls

ROOT, ITEM, FIELD = "json", "item", "field"

_LETTERS = "A-Za-z_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0386-\u1fff\u3041-\ud7ff"
_NAME = lazy_regex(f"[{_LETTERS}][{_LETTERS}0-9-]*")  # Both XML and CSS take these as they are.
_MARKUP = re.compile(r"[&<>\r]")
_ESCAPED_SPACE = {9: "&#9;", 10: "&#10;", 13: "&#13;"}


def json_tree(*values: Any, holder: str | None = None) -> Document:
    """Return the tree of one value, or of several side by side in an element named `holder`."""
    parts: list[str] = []
    for value in values:
        _write(value, ROOT, ROOT, parts, 1)
    markup = without_controls("".join(parts))
    return turbohtml.parse_xml(f"<{holder}>{markup}</{holder}>" if holder else markup)


def _write(value: Any, start: str, name: str, parts: list[str], depth: int) -> None:
    """Add a value's markup to `parts`. A line break after each keeps neighbours apart in their parent's text."""
    kind = type(value)
    if kind is str:
        if value[:1] in "{[" and '"' in value and (inner := json_in(value)):  # "[2024]" is a text.
            _write(inner, start, name, parts, depth)
        else:
            text = escape(value, quote=False).replace("\r", "&#13;") if _MARKUP.search(value) else value
            parts.append(f"<{start}>{text}</{name}>\n")
    elif kind is Number:
        parts.append(f'<{start} type="number">{value}</{name}>\n')
    elif kind is bool:
        parts.append(f'<{start} type="boolean">{str(value).lower()}</{name}>\n')
    elif value is None:
        parts.append(f'<{start} type="null"/>')
    else:
        parts.append(f'<{start} type="object"{_class_of(value)}>' if kind is dict else f'<{start} type="array">')
        _write_members(value, parts, depth + 1)
        parts.append(f"</{name}>")


def _write_members(value: dict[str, Any] | list[Any], parts: list[str], depth: int) -> None:
    if depth > DATA_DEPTH:
        raise PageError(TOO_DEEP)
    if len(parts) > 2 * DATA_VALUES:  # References can make a short text stand for a huge tree.
        raise PageError(TOO_MANY)
    if isinstance(value, dict):
        for key, member in value.items():
            start, name = _tag(key)
            _write(member, start, name, parts, depth)
    else:
        for member in value:
            _write(member, ITEM, ITEM, parts, depth)


def _class_of(value: dict[str, Any]) -> str:
    """Return the attribute that makes `.Product` find the objects of that JSON-LD or GraphQL type."""
    name = value.get("@type") or value.get("__typename")
    return f' class="{name}"' if type(name) is str and _NAME.fullmatch(name) else ""


@lru_cache(maxsize=4096)
def _tag(key: str) -> tuple[str, str]:
    """Return what the start tag and the end tag of a key's element hold."""
    if _NAME.fullmatch(key) and key != FIELD:
        return key, key
    return f'{FIELD} key="{escape(key).translate(_ESCAPED_SPACE)}"', FIELD
