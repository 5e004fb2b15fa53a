"""A learnt rule gives what its examples were: a text, a number, a date or an absolute link."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from studio.learn.examples.hidden_values import loose_address
from studio.learn.examples.page_index import ISO_DATE, Scalar
from studio.learn.examples.typed_values import as_dates, as_numbers
from studio.learn.limits import REMEMBERED, REMEMBERED_LENGTH
from studio.learn.ranking.rule_tester import RuleTester
from studio.model import Property
from studio.model.masks import is_mask
from studio.model.memory import Memory
from studio.page import Node, Page, tidy

_COLUMN = 2000  # Records whose values decide a format.


def kept(texts: Iterable[str]) -> tuple[str, ...]:
    """As the wrapper remembers them."""
    starts = (text if is_mask(text) else tidy(text)[:REMEMBERED_LENGTH].strip() for text in texts)
    return tuple(dict.fromkeys(starts))[-REMEMBERED:]


def finished(
    tester: RuleTester, leaf: Property, examples: Sequence[tuple[Page, Node, list[Scalar]]], others: Sequence[Node]
) -> Property:
    """With the type of its examples, and the memory of them. Each example is a page, a record and its values."""
    spelt = tester.values(leaf, [context for _, context, _ in examples])
    triples = [
        (page, text, value)
        for (page, _, values), texts in zip(examples, spelt, strict=True)
        for text, value in zip(texts, values, strict=False)
    ]
    leaf = replace(leaf, memory=Memory(values=kept(text for _, text, _ in triples[:5])))
    language = tester.page.language
    numbers = [(text, value) for _, text, value in triples if not isinstance(value, str)]
    dates = [(text, value) for _, text, value in triples if isinstance(value, str) and ISO_DATE.fullmatch(value)]
    if numbers or any(text != value for text, value in dates):
        column = [text for texts in (*spelt, *tester.values(leaf, others[:_COLUMN])) for text in texts]
        return as_numbers(leaf, column, numbers, language) if numbers else as_dates(leaf, column, dates, language)
    return _as_address(leaf, [(page, text, str(value)) for page, text, value in triples])


def _as_address(leaf: Property, triples: Sequence[tuple[Page, str, str]]) -> Property:
    """An example that is relative, on a page with an address, asks for links as they are written."""
    if leaf.type == "image" or not leaf.attribute:
        return leaf
    resolved = any(
        loose_address(text) != loose_address(value) == loose_address(page.absolute(text))
        for page, text, value in triples
    )
    is_image = (
        bool(re.search(r"src|style|poster|im(?:a?ge?)\b", f"{leaf.attribute} {leaf.css}")) and leaf.attribute != "href"
    )
    whole = not leaf.steps and leaf.attribute in ("href", "src")
    if not resolved and not (whole and all(page.absolute(text) == text for page, text, _ in triples)):
        return leaf
    return replace(leaf, url=True) if not is_image else replace(leaf, type="image")
