"""The data in a script's source, each piece under the name that the script gives it.

window.STATE = {…}                      STATE
var rows = JSON.parse("[…]")            rows
dataLayer.push({…})                     dataLayer.push
"""

from collections.abc import Iterator
from typing import Any

from studio.lazy import lazy_regex
from studio.page.data.literals import COMMENT, STRING, LiteralReader, NoLiteralError

_NAME = r"[A-Za-z_$][\w$]*+(?:\.[\w$]++)*+"
_START = lazy_regex(
    rf"""(?sx) (?: \[\s*+["'](?P<quoted>[\w$.-]++)["']\s*+\] | (?<![\w$])(?P<assigned>{_NAME}) )
               \s*+=\s*+ (?:{_NAME}\s*+\|\|\s*+)? (?=[\[{{"'`\d-]|JSON\.parse\(|\(function\()
        | (?P<parsed>(?=JSON\.parse\(["'`]))
        | (?<![\w$])(?P<called>{_NAME})\s*+\( | (?P<argument>[(,])\s*+(?=[\[{{]) | {STRING} | {COMMENT} | {_NAME}"""
)
_GLOBAL = lazy_regex(r"^(?:window|self|globalThis)\.")
_FUNCTION = lazy_regex(r"\(function\(([\w$,]*+)\)\{(?:[^\n]*?;)??return\s*+(?=\{)")
_ARGUMENT = lazy_regex(r"\s*+(?=[\[{])")


def script_data(script: str) -> Iterator[tuple[str, Any]]:
    """Yield the name and the value of each literal that the script assigns, or hands to a function."""
    reader, called = LiteralReader(script), "script"
    while start := _START.search(script, reader.at):
        reader.at = start.end()
        called = start["called"] or called
        name = start["quoted"] or start["assigned"]
        is_argument = start.lastgroup in ("argument", "parsed") or (
            start["called"] and _ARGUMENT.match(script, reader.at)
        )
        if not (name or is_argument):
            continue
        try:
            value = _function_result(reader) if _is_nuxt(name, reader) else reader.literal()
        except NoLiteralError:
            continue
        if value and not reader.script.startswith(("+", " +"), reader.at):
            yield _GLOBAL.sub("", name or called), value


def _is_nuxt(name: str | None, reader: LiteralReader) -> bool:
    return (name or "").endswith("__NUXT__") and reader.script.startswith("(", reader.at)


def _function_result(reader: LiteralReader) -> Any:
    """Return the state of Nuxt 2, whose repeated values are arguments: `(function(a){return {price:a}}(12))`."""
    head = _FUNCTION.match(reader.script, reader.at)
    if head is None:
        reader.at = len(reader.script)  # Nothing else in this script is data.
        raise NoLiteralError
    reader.at = head.end()
    reader.literal()
    reader.passes(";")
    if not reader.passes("}"):
        raise NoLiteralError
    reader.passes(")")
    body = LiteralReader(reader.script)
    body.at = head.end()
    body.names = dict(zip(head[1].split(","), reader.items(")") if reader.passes("(") else [], strict=False))
    return body.literal()
