"""A column of texts to typed values. A text that is not of the type becomes None."""

from collections.abc import Callable
from typing import Any

from studio.exchange.standalone.pages import Page
from studio.page.links import resolve
from studio.values.dates import DateOrder, choose_date_order, read_date
from studio.values.numbers import Decimal, choose_decimal, read_integer, read_number

Type = Callable[[list[str], Page], list[Any]]


def links() -> Type:
    return lambda texts, page: [resolve(page.base, text) for text in texts]


def numbers(decimal: Decimal | None = None, language: str | None = None, whole: bool = False) -> Type:
    def read(texts: list[str], page: Page) -> list[Any]:
        mark = decimal or choose_decimal(set(texts), language or page.language)
        return [(read_integer if whole else read_number)(text, mark) for text in texts]

    return read


def dates(order: DateOrder | None = None, language: str | None = None) -> Type:
    def read(texts: list[str], page: Page) -> list[Any]:
        chosen = order or choose_date_order(set(texts), language or page.language)
        return [read_date(text, chosen, language or page.language) for text in texts]

    return read
