"""Rules for a response that holds the rows as HTML, without the page around them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from studio.errors import StudioError
from studio.extract import extract
from studio.learn import learn
from studio.model import Property, Wrapper, in_response
from studio.page import Page
from studio.scripted.rules.rows import Row

_EXAMPLES = 3


def fragment_bucket(bucket: Property, page: Page, rows: list[Row]) -> tuple[Property, Property] | None:
    """The bucket with its rules for this fragment, and those rules as a bucket; None if it holds no such rows."""
    text = page.text
    held = [row for row in rows if _longest_text(row) in text]
    shown = [row.values for row in held]
    for rules in _candidates(bucket, page, held) if held else ():
        learnt = bucket if rules is bucket else _with_responses(bucket, rules)
        reader = bucket if rules is bucket else in_response(learnt)
        records = extract(Wrapper(buckets=(reader,)), page).records
        if records and all(record in shown for record in records):
            return learnt, reader
    return None


def _candidates(bucket: Property, page: Page, rows: list[Row]) -> Iterator[Property]:
    """The page's own rules, then these without the elements around the list, then rules that are learnt anew."""
    yield bucket
    if bucket.css and not set(bucket.css) & set("(,\"'"):
        yield replace(bucket, css=bucket.css.replace(">", " ").split()[-1], holder=None)
    fullest = sorted(rows, key=lambda row: list(row.texts.values()).count(None))[:_EXAMPLES]
    with suppress(StudioError):
        yield learn([(page, [row.values for row in rows if row in fullest])], many=True).buckets[0]


def _with_responses(shown: Property, rules: Property) -> Property:
    inner = {child.name: child for child in rules.children}
    children = tuple(_with_responses(child, inner.get(child.name, Property())) for child in shown.children)
    response = replace(rules, name="", key=False, children=(), follow=(), otherwise=(), memory=None, signs=None)
    return replace(shown, children=children, response=replace(response, clue=False, response=None))


def _longest_text(row: Row) -> str:
    texts = (text for name, text in row.texts.items() if isinstance(text, str) and text == row.values[name])
    return max((text for text in texts if "://" not in text), key=len, default="")
