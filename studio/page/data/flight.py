"""Next.js flight data: numbered rows of JSON and text, which scripts hand over in pieces.

4:["$","$L5",null,{"post":{"title":"Hi","body":"$6"}}]        {"post": {"title": "Hi", "body": "Hello"}}
6:T5,Hello
"""

import re
from typing import Any

from studio.limits import DATA_DEPTH
from studio.page.data.json_text import Number, json_in

_ROW = re.compile(rb"([0-9a-f]*+):(?:T([0-9a-f]{1,8}),)?")
_REFERENCE = re.compile(r"\$[L@]?([0-9a-f]++)((?::[^:]++)*+)")
_PROPS = 3  # The place of an element's properties: ["$", type, key, properties].


def flight_values(stream: str) -> list[Any]:
    """Return the rows that no other refers to, with references replaced, and each React element by its properties."""
    rows = _Rows(_rows(stream.encode(errors="replace")))
    values = {number: rows.resolved(row, 0) for number, row in rows.rows.items() if not isinstance(row, str)}
    return [value for number, value in values.items() if number not in rows.inlined]


def _rows(stream: bytes) -> dict[str, Any]:
    """Return the rows of data by their numbers. A row of text states its length in bytes; any other ends its line."""
    rows: dict[str, Any] = {}
    at = 0
    while head := _ROW.search(stream, at):
        end = head.end() + int(head[2], 16) if head[2] else stream.find(b"\n", head.end()) % (len(stream) + 1)
        text = stream[head.end() : end].decode(errors="replace")
        if value := text if head[2] else json_in(text):
            rows[head[1].decode()] = value
        at = end
    return rows


class _Rows:
    def __init__(self, rows: dict[str, Any]) -> None:
        self.rows = rows
        self.inlined: set[str] = set()
        self._done: dict[int, Any] = {}  # By the identity of a raw value. One that is still open counts as null.

    def resolved(self, value: Any, depth: int) -> Any:
        if isinstance(value, str):
            return self._special(value, depth) if value.startswith("$") else value
        if not isinstance(value, dict | list) or depth > DATA_DEPTH:
            return value if depth <= DATA_DEPTH else None
        if id(value) not in self._done:
            self._done[id(value)] = None
            self._done[id(value)] = self._members(value, depth + 1)
        return self._done[id(value)]

    def _members(self, value: dict[str, Any] | list[Any], depth: int) -> Any:
        if isinstance(value, dict):
            return {key: self.resolved(member, depth) for key, member in value.items()}
        if _is_element(value):
            return self.resolved(value[_PROPS], depth)
        return [self.resolved(member, depth) for member in value]

    def _special(self, text: str, depth: int) -> Any:
        """Return what a text that starts with `$` stands for: itself, a date, a big integer, or another value."""
        if text.startswith(("$$", "$D")):
            return text.removeprefix("$").removeprefix("D")
        if re.fullmatch(r"\$n-?\d+", text):
            return Number(text[2:])
        reference = _REFERENCE.fullmatch(text)
        if reference is None or depth > DATA_DEPTH:
            return None
        value = self.rows.get(reference[1])
        if isinstance(value, str):
            return value
        for key in reference[2].split(":")[1:]:
            value = _member(value, key)
        found = self.resolved(value, depth + 1)
        if found is not None and not reference[2]:
            self.inlined.add(reference[1])
        return found


def _is_element(value: list[Any]) -> bool:
    return len(value) > _PROPS and value[0] == "$"


def _member(value: Any, key: str) -> Any:
    if isinstance(value, list):
        at = _PROPS if key == "props" else int(key) if re.fullmatch(r"[0-9]{1,9}", key) else len(value)
        return value[at] if at < len(value) else None
    return value.get(key) if isinstance(value, dict) else None
