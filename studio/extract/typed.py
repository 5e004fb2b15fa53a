"""A column of texts to the values of its type."""

from collections.abc import Callable
from typing import Any

from studio.model import Property
from studio.page import Page
from studio.page.links import resolve_all
from studio.values import choose_date_order, choose_decimal, read_date, read_integer, read_number
from studio.values.dates import is_ambiguous


def typed(prop: Property, texts: list[str | None], page: Page, complain: Callable[[int, str], None]) -> list[Any]:
    """A text that is not of the type becomes None, and `complain` gets its index and the cause."""
    kind = prop.value_type
    if kind == "text":
        return texts
    if kind in ("link", "image"):
        return resolve_all(page.base, texts)
    distinct = [text for text in dict.fromkeys(texts) if text is not None]
    read = _reader(prop, distinct, prop.language or page.language)
    known: dict[str | None, Any] = {text: read(text) for text in distinct}
    if None in known.values():
        for at, text in enumerate(texts):
            if text is not None and known[text] is None:
                complain(at, _cause(prop, text))
    return list(map(known.get, texts))


def _reader(prop: Property, texts: list[str], language: str | None) -> Callable[[str], Any]:
    if prop.type == "date":
        order = prop.date_order or choose_date_order(texts, language)
        return lambda text: read_date(text, order, language)
    decimal = prop.decimal or choose_decimal(texts, language)
    read = read_integer if prop.type == "integer" else read_number
    return lambda text: read(text, decimal)


def _cause(prop: Property, text: str) -> str:
    if prop.type == "date" and is_ambiguous(text):
        return f"day and month cannot be told apart in {text[:60]!r}; set the property's date order"
    return f"{text[:60]!r} cannot be read as {prop.type}"
