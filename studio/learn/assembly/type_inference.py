"""Gives a property the type and the format that its texts show."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from studio.extract import machine_date, reads_text
from studio.learn.ranking.rule_tester import RuleTester
from studio.model import Property, ValueType
from studio.page import Element, Node, visible_text
from studio.values import (
    DECIDING_TEXTS,
    NUMERIC_TYPES,
    choose_date_order,
    choose_decimal,
    infer_type,
    is_ambiguous,
    proven_decimal,
    read_date,
    read_integer,
    read_number,
)

_MOSTLY = 0.8
_TIME_WORDS = 5  # "il y a 2 minutes"


def typed(prop: Property, texts: Sequence[str], language: str | None = None, kind: ValueType | None = None) -> Property:
    """The property with the type of these texts, or with `kind`, and with their format where they show it.

    A separator that the texts leave open is not stored, so that a run can take it from its other pages.
    """
    if prop.children or prop.value_type in ("link", "image") or (prop.type == "boolean" and not kind):
        return prop
    if prop.block == "rating" and kind in (None, "integer"):  # The next page may have half stars.
        return replace(prop, type="number", decimal=".")
    kind = kind or infer_type(texts, language, f"{prop.name} {(prop.css or '').rpartition(' ')[2]}")
    distinct = [text for text in dict.fromkeys(texts) if text][:DECIDING_TEXTS]
    prop = replace(prop, type=kind, decimal=None, date_order=None)
    if kind == "date":
        return replace(prop, date_order=choose_date_order(distinct, language))
    if kind == "integer" and _has_fraction(distinct, language):
        prop = replace(prop, type="number")
    return replace(prop, decimal=proven_decimal(distinct)) if kind in NUMERIC_TYPES else prop


def typed_in(tester: RuleTester, leaf: Property, records: Sequence[Node]) -> Property:
    """The leaf with the type of its values in these records. A price beside a struck-out one is money too."""
    language = tester.page.language
    amounts = [text for found in number_texts(tester, leaf, records) for text in found]
    if infer_type(amounts, language) == "money":
        return typed(leaf, amounts, language, "money")
    if exact := _exact_times(tester, leaf, records):
        return typed(leaf, exact, language, "date")
    return typed(leaf, [text for found in tester.values(leaf, records) for text in found], language)


def _exact_times(tester: RuleTester, leaf: Property, records: Sequence[Node]) -> list[str]:
    """The times that the page states behind texts such as "2 minutes ago"; none unless nearly all are of that kind."""
    if not reads_text(leaf) or leaf.is_list or leaf.steps or leaf.join or leaf.block:
        return []
    shown = [one for one in tester.locator.first(leaf, records[:DECIDING_TEXTS]) if isinstance(one, Element)]
    now, language = datetime.now(UTC), tester.page.language
    stated = [(element, time) for element in shown if (time := machine_date(element))]
    exact = [time for element, time in stated if _shows_only_a_time(element, now, language)]
    return exact if len(exact) >= _MOSTLY * len(shown) else []


def _shows_only_a_time(element: Element, now: datetime, language: str | None) -> bool:
    text, time = visible_text(element), element.closest("[datetime]") or element.select_one("[datetime]")
    if time is not None:
        return visible_text(time) == text
    return len(text.split()) <= _TIME_WORDS and read_date(text, "DMY", language, now=now) is not None


def number_texts(tester: RuleTester, leaf: Property, records: Sequence[Node]) -> list[list[str]]:
    """For each record, the texts from which the leaf would read its numbers."""
    if not reads_text(leaf) or leaf.is_list or leaf.steps or leaf.otherwise or leaf.value_type in ("link", "image"):
        return tester.values(leaf, records)
    return [[text] if text else [] for text in tester.evaluator.amount_texts(leaf, records)]


def is_undecided(prop: Property, texts: Sequence[str]) -> bool:
    """Whether the user must say if the day or the month comes first."""
    return prop.type == "date" and prop.date_order is None and any(map(is_ambiguous, texts))


def _has_fraction(texts: list[str], language: str | None) -> bool:
    decimal = choose_decimal(texts, language)
    return any(read_integer(text, decimal) is None and read_number(text, decimal) is not None for text in texts)
