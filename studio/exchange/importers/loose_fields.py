"""Reading loosely typed files, and keeping account of what is not carried over."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from studio.errors import WrapperError
from studio.exchange.limits import IMPORTED_DEPTH, IMPORTED_PROPERTIES, SELECTOR_LENGTH
from studio.exchange.omissions import Omission, Unsayable
from studio.model import file_name, unique_name

Fields = dict[Any, Any]


def flag(value: Any) -> bool:
    return str(value).strip().lower() in ("true", "1", "yes", "on")


def text(fields: Fields, name: str) -> str:
    """Empty where the field is missing or null."""
    value = fields.get(name)
    if isinstance(value, dict | list):
        raise Unsayable(f"its {name} is not a text")
    spelt = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    if len(spelt) > SELECTOR_LENGTH:
        raise Unsayable(f"its {name} is longer than the limit of {SELECTOR_LENGTH} characters")
    return spelt.encode(errors="replace").decode()


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def is_set(value: Any) -> bool:
    return bool(value) and str(value).strip().lower() not in ("", "0", "false")


class Account:
    """Hands out the names of one import, and lists what it leaves out."""

    def __init__(self) -> None:
        self.omitted: dict[Omission, None] = {}
        self._taken: set[str] = set()
        self._depth = self._count = 0

    def omit(self, name: str, cause: str) -> None:
        self.omitted[Omission("".join(filter(str.isprintable, name))[:200], cause)] = None

    def omit_unknown(self, name: str, fields: Fields, known: Collection[str]) -> None:
        for field, value in fields.items():
            if field not in known and is_set(value):
                self.omit(name, f"its setting {str(field)[:60]!r} is not carried over")

    def name(self, wish: str) -> str:
        """No two properties of a bucket may have the same name, even at different levels."""
        name = unique_name(wish, self._taken)
        self._taken.add(name)
        if file_name(name) != file_name(wish):
            self.omit(wish, f"is called {name!r}, because a name must be valid in XML and unique in its bucket")
        return name

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """A part that turns out to be unsayable is listed, and the import goes on after the block."""
        self._depth, self._count = self._depth + 1, self._count + 1
        if self._depth > IMPORTED_DEPTH:
            raise WrapperError(f"is nested deeper than the limit of {IMPORTED_DEPTH} levels")
        if self._count > IMPORTED_PROPERTIES:
            raise WrapperError(f"has more parts than the limit of {IMPORTED_PROPERTIES}")
        try:
            yield
        except Unsayable as error:
            self.omit(name, f"is left out: {error}")
        finally:
            self._depth -= 1
