"""A request as named fields that can be read and set, however their encodings are nested.

    GET /api/v2/lamps?variables={"after":"abc"}&range=0-19

has the fields `path/3`, `query/variables/after` and `query/range/2`, among others.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote, unquote, unquote_plus, urlsplit

from studio.errors import WrapperError

_FORM = re.compile(r"[\w%.\[\]$+*~:-]+=[^&\s]*(?:&[^&\s]*)*")
_FORM_PART = re.compile(r'(?<=; name=")([^"\r\n]*)"\r\n\r\n(.*?)\r\n--', re.DOTALL)
_PIECE = re.compile(r'(?<=: ")[^"]*(?=")|(?<=:")[^"]*(?=")|\d+')  # A GraphQL argument's text, or a number.
_DEEPEST = 12


@dataclass(frozen=True)
class Message:
    """What is sent. With a body it is a POST."""

    url: str
    body: str | None = None
    headers: tuple[tuple[str, str], ...] = ()

    @property
    def content(self) -> bytes | None:
        """The body as bytes. Those that are no UTF-8 are held as surrogates."""
        return None if self.body is None else self.body.encode(errors="surrogateescape")


def fields_of(message: Message) -> dict[str, str]:
    """The text of each field, an outer one before those inside it. Of JSON, a null is an empty text."""
    address = urlsplit(message.url)
    parts = {"path": address.path, "query": address.query, "body": message.body or ""}
    roots = [(name, _root(name, text)) for name, text in parts.items()]
    return dict(
        field for name, root in [*roots, ("header", _Json(dict(message.headers)))] for field in _walk(name, root)
    )


def with_field(message: Message, field: str, text: str) -> Message:
    """The message with this text in the field, which is added if its query, form or JSON object lacks it."""
    place, *names = (_unescaped(name) for name in field.split("/"))
    address = urlsplit(message.url)
    try:
        if place == "url":
            return replace(message, url=text)
        if place == "header":
            return replace(message, headers=tuple(_set(_Json(dict(message.headers)), names, text).items()))
        if place == "body":
            return replace(message, body=_set(_root(place, message.body or ""), names, text))
        changed = _set(_root(place, {"path": address.path, "query": address.query}[place]), names, text)
        return replace(message, url=address._replace(**{place: changed}).geturl())
    except (LookupError, ValueError):
        raise WrapperError(f"the wrapper's request has no field {field!r}") from None


def without_parameter(message: Message, name: str) -> Message:
    """The message without this parameter of its query."""
    address = urlsplit(message.url)
    kept = [pair for pair in address.query.split("&") if unquote_plus(pair.partition("=")[0]) != name]
    return replace(message, url=address._replace(query="&".join(kept)).geturl())


def name_of(field: str) -> str:
    """The site's own name for a field: its last step that is no number."""
    return next(_unescaped(name) for name in reversed(field.split("/")) if not name.isdecimal())


class _Path:
    """The steps of a path, counted from 1."""

    def __init__(self, text: str) -> None:
        self._steps = text.split("/")
        self.parts: dict[str, Any] = {str(at): unquote(step) for at, step in enumerate(self._steps) if at}

    def with_part(self, name: str, value: Any) -> Any:
        steps = list(self._steps)
        steps[int(name)] = quote(value, safe="=,:")
        return "/".join(steps)


class _Form:
    """A query or a URL-encoded form. The pairs that are not set keep their spelling."""

    def __init__(self, text: str) -> None:
        self._pairs = [pair.partition("=") for pair in text.split("&") if pair]
        self._names = [unquote_plus(name) for name, _, _ in self._pairs]
        self.parts: dict[str, Any] = {}
        for name, (_, _, value) in zip(self._names, self._pairs, strict=True):
            self.parts.setdefault(name, unquote_plus(value))

    def with_part(self, name: str, value: Any) -> Any:
        pairs = ["".join(pair) for pair in self._pairs]
        at = self._names.index(name) if name in self.parts else len(pairs)
        spelt_name = self._pairs[at][0] if name in self.parts else quote(name, safe="")
        pairs[at : at + 1] = [f"{spelt_name}={quote(value, safe='')}"]
        return "&".join(pairs)


class _Json:
    """An object or an array. With `is_text`, it stands in the request as JSON text."""

    def __init__(self, data: dict[str, Any] | list[Any], is_text: bool = False) -> None:
        self._is_array, self._is_text = isinstance(data, list), is_text
        self.parts: dict[str, Any] = data if isinstance(data, dict) else {str(at): one for at, one in enumerate(data)}

    def with_part(self, name: str, value: Any) -> Any:
        if isinstance(value, str) and isinstance(self.parts.get(name), int | float):
            value = float(value) if "." in value else int(value or 0)  # A number stays a number.
        parts = self.parts | {name: value}
        data = list(parts.values()) if self._is_array else parts
        return json.dumps(data, separators=(",", ":"), ensure_ascii=False) if self._is_text else data


class _Spans:
    """Stretches of a text: the values of a multipart form by name, or else its numbers, counted from 1."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._spans = {part[1]: part.span(2) for part in _FORM_PART.finditer(text)}
        if not self._spans and not _PIECE.fullmatch(text):
            self._spans = {str(at): piece.span() for at, piece in enumerate(_PIECE.finditer(text), 1)}
        self.parts: dict[str, Any] = {name: text[start:end] for name, (start, end) in self._spans.items()}

    def with_part(self, name: str, value: Any) -> Any:
        start, end = self._spans[name]
        return self._text[:start] + value + self._text[end:]


_Holder = _Path | _Form | _Json | _Spans


def _root(place: str, text: str) -> _Holder:
    if place == "path":
        return _Path(text)
    return _Form(text) if place == "query" or not text else _opened(text)


def _opened(value: Any) -> _Holder:
    """The value as a holder of further fields, of which it may have none."""
    if isinstance(value, dict | list):
        return _Json(value)
    if not isinstance(value, str):
        return _Json({})
    if value.startswith(("{", "[")):
        try:
            return _Json(json.loads(value), is_text=True)
        except (ValueError, RecursionError):
            return _Spans(value)
    is_form = _FORM.fullmatch(value) and "=" in value.rstrip("=")  # Base64 may end in "=".
    return _Form(value) if is_form else _Spans(value)


def _walk(field: str, holder: _Holder) -> Iterator[tuple[str, str]]:
    for name, value in holder.parts.items():
        inner = f"{field}/{name.replace('~', '~0').replace('/', '~1')}"  # As in a JSON Pointer.
        if not isinstance(value, dict | list):
            yield inner, value if isinstance(value, str) else "" if value is None else json.dumps(value)
        if inner.count("/") < _DEEPEST:
            yield from _walk(inner, _opened(value))


def _set(holder: _Holder, names: list[str], text: str) -> Any:
    name, *inner = names
    return holder.with_part(name, _set(_opened(holder.parts[name]), inner, text) if inner else text)


def _unescaped(name: str) -> str:
    return name.replace("~1", "/").replace("~0", "~")
