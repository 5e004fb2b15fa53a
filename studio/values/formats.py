"""The decimal separator or date order of each column, kept from page to page so that one serves a whole run.

A text such as "1.499" or "01/02/2024" reads two ways. It is decided by, in this order: the other texts of its column,
on any page; a price's separator; the page's language; any other column. What is left is a guess, and is reported.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from studio.values.booleans import read_boolean
from studio.values.currencies import POINT_CURRENCY_SIGNS
from studio.values.dates import choose_date_order, is_ambiguous, proven_date_order, read_date
from studio.values.locales import decimal_of
from studio.values.numbers import Decimal, fitting_decimals, proven_decimal, read_integer, read_number
from studio.values.spelling import narrowed, spelling_of

NUMERIC_TYPES = ("integer", "number", "money")
_THREE_DIGITS = re.compile(r"[.,．，]\d{3}")  # Only with these after its sign does a number read two ways.
_QUOTED = 60  # Characters of a text that a message shows.


class TypedColumn(NamedTuple):
    """Pages in different languages may spell one property differently, so each language has its own column."""

    name: str
    type: str  # "integer", "number", "money", "date" or "boolean".
    language: str | None

    def proven_format(self, texts: Iterable[str]) -> str | None:
        """The decimal separator or date order that these texts leave no doubt of."""
        return proven_date_order(texts) if self.type == "date" else proven_decimal(texts)

    def ambiguous(self, texts: Iterable[str]) -> list[str]:
        """The texts that have two values, depending on the format."""
        if self.type == "date":
            return list(filter(is_ambiguous, texts))
        return [text for text in filter(_THREE_DIGITS.search, texts) if len(fitting_decimals(text)) > 1]

    def reader(self, form: Any, now: datetime | None = None) -> Callable[[str], Any]:
        """The function that gives a text's value in this format, or None."""
        language, is_money = self.language, self.type == "money"
        decimal: Decimal = form or "."
        if self.type == "date":
            return lambda text: read_date(text, form, language, now)
        if self.type == "boolean":
            return read_boolean
        if self.type == "integer":
            return lambda text: read_integer(text, decimal, language)
        return lambda text: read_number(text, decimal, language, is_money)

    def read(self, text: str, form: str | None, now: datetime | None = None) -> Any:
        """One text's value in this format, or None."""
        return self.reader(form, now)(text)

    def evident_format(self, text: str) -> str | None:
        """The separator of an ambiguous count or price whose three digits are, by every sign, thousands."""
        if self.type not in ("integer", "money"):
            return None
        thousands = _as_thousands(text)
        if self.language:
            return thousands if thousands == decimal_of(self.language) else None
        has_point_currency = thousands == "." and any(sign in narrowed(text) for sign in POINT_CURRENCY_SIGNS)
        return thousands if self.type == "integer" or has_point_currency else None

    def why_unread(self, text: str) -> str:
        """The sentence that reports a text for which `read` gave None."""
        quoted = repr(text[:_QUOTED])
        if self.type == "date" and is_ambiguous(text) and self.read(text, "DMY"):
            return f"day and month cannot be told apart in {quoted}; set the property's date order"
        if self.type == "date" and self.read(text, None, datetime.now()):
            return f"{quoted} counts from the time of the fetch, which a saved page does not have"
        return f"{quoted} cannot be read as {self.type}"


class Decision(NamedTuple):
    value: Any
    doubt: str = ""  # What the user must be told: why the value is missing, or what was assumed.


class Formats:
    """What the pages so far have proven. The first proof of a column stands."""

    def __init__(self) -> None:
        self.proven: dict[TypedColumn, str] = {}
        self._assumed: dict[TypedColumn, str] = {}
        self._told: set[TypedColumn] = set()

    def add(self, column: TypedColumn, form: str) -> str:
        """Note a proof. Returns a warning if values have been given in another format, else ""."""
        self.proven.setdefault(column, form)
        assumed = self._assumed.pop(column, form)
        if assumed == form:
            return ""
        return f"earlier values were read with {assumed!r}, but this page uses {form!r}; set the property's format"

    def decide(self, column: TypedColumn, text: str, own: str | None = None) -> Decision:
        """The value of an ambiguous text: by its page's `own` format, else by all that is known now.

        A column's guess is told once.
        """
        form, is_guess = own or self.proven.get(column), False
        if form is None:
            form, is_guess = self._likeliest(column, text)
            if form:
                self._assumed[column] = form
        value = column.read(text, form)
        if value is None:
            return Decision(None, column.why_unread(text))
        if not is_guess or column in self._told:
            return Decision(value)
        self._told.add(column)
        doubt = f"{text[:_QUOTED]!r} was read as {value:g}, but nothing shows the decimal separator; set the property's"
        return Decision(value, f"{doubt} decimal")

    def _likeliest(self, column: TypedColumn, text: str) -> tuple[str | None, bool]:
        """The format of a column that has no proof of its own, and whether it is a guess."""
        if column.type == "date":
            return self._shared(column, ["date"]) or choose_date_order([text], column.language), False
        if form := column.evident_format(text) or self._shared(column, ["money"]):
            return form, False
        if column.language:
            form = decimal_of(column.language)
            return form, form != _as_thousands(text) and column.type == "money"
        if form := self._shared(column, ["number", "integer"]):
            return form, False
        return _as_thousands(text) if column.type == "money" else ".", True

    def _shared(self, column: TypedColumn, types: Sequence[str]) -> str | None:
        """The format on which all other columns of these types agree."""
        forms = {form for one, form in self.proven.items() if one.type in types and one.language == column.language}
        return forms.pop() if len(forms) == 1 else None


def _as_thousands(text: str) -> str:
    """The decimal separator with which an ambiguous text's own sign groups thousands."""
    spelling = spelling_of(text)
    return "," if spelling and "." in spelling.digits else "."
