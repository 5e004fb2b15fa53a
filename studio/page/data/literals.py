"""JavaScript literals to Python values. Nothing is run: what a script would have to compute is read as null.

{title: 'Dune', new: !0, tags: JSON.parse("[1]"), show: function () {}}
"""

import re
from typing import Any

from studio.lazy import lazy_regex
from studio.limits import DATA_DEPTH
from studio.page.data.json_text import DECODER, Number, json_in

# One that is never closed matches too, so that no text is searched twice.
STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?)"""
COMMENT = r"(?://[^\n]*+|/\*.*?(?:\*/|\Z))"

_TOKEN = lazy_regex(
    rf"""(?sx) (?:\s++|{COMMENT})*+ (?: (?P<string>{STRING})
        | (?P<number>-?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?(?![\w$]))
        | (?P<word>![01]|[\w$][\w$.]*+) | (?P<sign>.) | \Z )"""
)
_ESCAPE = lazy_regex(r"(?s)\\(?:u\{(0*(?:10|[\da-fA-F])?[\da-fA-F]{1,4})\}|u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_WORDS = {"true": True, "!0": True, "false": False, "!1": False}
_OPENERS, _CLOSERS = ("{", "[", "("), ("}", "]", ")")
_JSON_TRIES = 20  # Each failure of the quick JSON reader costs a pass over the script.


class NoLiteralError(Exception):
    """The script is not what a literal would be."""


class LiteralReader:
    """Reads values from a script, from the place `at` on. `names` are the values of the variables that are known."""

    def __init__(self, script: str) -> None:
        self.script, self.at = script, 0
        self.names: dict[str, Any] = {}
        self._json_tries = _JSON_TRIES

    def literal(self) -> Any:
        """Return the next value. Most large ones are plain JSON, which is read far more quickly."""
        if self._json_tries and self.script.startswith(('{"', "[{", '["'), self.at):
            try:
                value, self.at = DECODER.raw_decode(self.script, self.at)
            except (ValueError, RecursionError):
                self._json_tries -= 1
            else:
                return value
        return self._value(0)

    def items(self, closer: str, depth: int = 0) -> list[Any]:
        """Return the values up to the closing bracket, and pass it."""
        found = []
        while not self.passes(closer):
            found.append(self._member(depth))
            self._pass_comma(closer)
        return found

    def passes(self, sign: str) -> bool:
        """Pass this sign if it comes next, and return whether it did."""
        start = self.at
        if self._next()[1] == sign:
            return True
        self.at = start
        return False

    def _value(self, depth: int) -> Any:
        if depth > DATA_DEPTH:
            raise NoLiteralError
        start = self.at
        kind, text = self._next()
        if text in ("{", "["):
            return self._object(depth + 1) if text == "{" else self.items("]", depth + 1)
        if kind == "string":
            return unquoted(text)
        if kind == "number":
            return Number(text)
        if text == "JSON.parse" and self.passes("("):
            spelt = next(iter(self.items(")", depth + 1)), None)
            return json_in(spelt.strip()) if isinstance(spelt, str) else None
        if kind == "sign":
            self.at = start
        return _WORDS.get(text, self.names.get(text))

    def _object(self, depth: int) -> dict[str, Any]:
        found = {}
        while not self.passes("}"):
            start = self.at
            kind, key = self._next()
            if kind != "sign" and self.passes(":"):
                found[(unquoted(key) or "") if kind == "string" else key] = self._member(depth)
            else:  # A method, a spread or a computed key.
                self.at = start
                self._skip_expression()
            self._pass_comma("}")
        return found

    def _member(self, depth: int) -> Any:
        """Return the next value, or None where it is only the start of an expression, as in `"a" + b`."""
        value = self._value(depth)
        return None if self._skip_expression() else value

    def _skip_expression(self) -> bool:
        """Go on to the next comma or closing bracket of this level, and return whether anything lay before it."""
        start, depth = self.at, 0
        while True:
            before = self.at
            _, text = self._next()
            if depth == 0 and (text == "," or text in _CLOSERS):
                self.at = before
                return before != start
            depth += (text in _OPENERS) - (text in _CLOSERS)

    def _pass_comma(self, closer: str) -> None:
        if self.passes(","):
            return
        end = self.at
        if not self.passes(closer):
            raise NoLiteralError
        self.at = end

    def _next(self) -> tuple[str, str]:
        """Return the kind and the text of the next token, and pass it."""
        token = _TOKEN.match(self.script, self.at)
        if token is None or token.lastgroup is None:
            self.at = len(self.script)
            raise NoLiteralError
        self.at = token.end()
        return token.lastgroup, token[token.lastgroup]


def unquoted(literal: str) -> str | None:
    """Return the text of a string literal, or None for one that is not closed or that holds an expression."""
    if literal[-1] != literal[0] or (literal[0] == "`" and "${" in literal):
        return None
    if "\\" not in literal:
        return literal[1:-1]
    try:
        return str(DECODER.decode(literal))
    except ValueError:
        text = _ESCAPE.sub(_unescaped, literal[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # This joins surrogate pairs.


def _unescaped(found: re.Match[str]) -> str:
    code = found[1] or found[2] or found[3]
    return chr(int(code, 16)) if code else _ESCAPED.get(found[4], found[4])
