"""The model's dataclasses to and from JSON values, led by their annotations. Defaults are left out."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from studio.errors import WrapperError
from studio.limits import WRAPPER_DEPTH

T = TypeVar("T")
_KINDS = {str: "a text", bool: "true or false", int: "a whole number", float: "a number"}


@cache
def hints(kind: Any) -> dict[str, Any]:
    """The annotations of a dataclass, in the order of the file: the name first."""
    return dict(sorted(get_type_hints(kind).items(), key=lambda hint: hint[0] not in ("name", "do", "kind")))


def required(kind: Any) -> list[str]:
    return [field.name for field in fields(kind) if field.default is MISSING]


def choices(kind: Any) -> list[Any]:
    """The types that an annotation allows, besides None."""
    members = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    return [member for member in members if member is not NoneType]


def encode(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    if not is_dataclass(value):
        return value
    changed = {field.name for field in fields(value) if getattr(value, field.name) != field.default}
    return {name: encode(getattr(value, name)) for name in hints(cast(Any, type(value))) if name in changed}


def decode(kind: type[T], data: Any, place: str) -> T:
    """Build a dataclass from JSON values. Errors start with `place`, and go on to name the property."""
    return cast(T, _decode(kind, data, place, 0))


def _decode(kind: Any, data: Any, place: str, depth: int) -> Any:
    allowed = choices(kind)
    if isinstance(data, dict):  # Of several dataclasses, one that knows the fields goes first.
        allowed.sort(key=lambda choice: not _has_fields(choice, data))
    for choice in allowed:
        if is_dataclass(choice) and isinstance(data, dict):
            return _decode_object(choice, data, place, depth)
        if get_origin(choice) is tuple and isinstance(data, list):
            item = get_args(choice)[0]
            return tuple(_decode(item, one, _place_of(one, place, at), depth) for at, one in enumerate(data, 1))
        if get_origin(choice) is Literal and data in get_args(choice):
            return data
        if type(data) is choice or (choice is float and type(data) is int):
            return data
        if choice is int and type(data) is float and data.is_integer():  # As JSON Schema has it.
            return int(data)
    raise WrapperError(f"{place}: must be {' or '.join(map(_describe, allowed))}, not {repr(data)[:60]}")


def _has_fields(kind: Any, data: dict[str, Any]) -> bool:
    return is_dataclass(kind) and data.keys() <= {field.name for field in fields(kind)}


def _decode_object(kind: Any, data: dict[str, Any], place: str, depth: int) -> Any:
    if depth > WRAPPER_DEPTH:
        raise WrapperError(f"{place}: is nested deeper than the limit of {WRAPPER_DEPTH} levels")
    known = hints(kind)
    for name in data.keys() - known.keys():
        from difflib import get_close_matches

        hint = "".join(f"; did you mean {near!r}?" for near in get_close_matches(name.lower(), known, 1))
        raise WrapperError(f"{place}: has an unknown field {name!r}{hint}")
    for name in required(kind):
        if data.get(name) is None:
            raise WrapperError(f"{place}: lacks the field {name!r}")
    given = {name: value for name, value in data.items() if value is not None}
    return kind(**{name: _decode(known[name], value, f"{place} > {name}", depth + 1) for name, value in given.items()})


def _place_of(item: Any, place: str, number: int) -> str:
    name = item.get("name") if isinstance(item, dict) else None
    return f"{place.rpartition(' > ')[0]} > {name!r}" if name and isinstance(name, str) else f"{place} {number}"


def _describe(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return "one of " + ", ".join(map(repr, get_args(kind)))
    return _KINDS.get(kind, "a list" if get_origin(kind) is tuple else "an object")
