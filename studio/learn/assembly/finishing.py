"""A learnt rule gives what its examples were: a text, a number, a date or an absolute link."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from studio.extract import machine_date, reads_text
from studio.learn.assembly.type_inference import number_texts
from studio.learn.examples.example_records import Scalar
from studio.learn.limits import REMEMBERED, REMEMBERED_LENGTH
from studio.learn.locating.page_index import ISO_DATE
from studio.learn.locating.stated_values import loose_address
from studio.learn.locating.typed_values import as_dates, as_numbers
from studio.learn.ranking.rule_tester import RuleTester
from studio.model import Memory, Property
from studio.model.masks import is_mask
from studio.page import Node, Page, tidy
from studio.values import read_date

Example = tuple[Page, Node, list[Scalar]]  # A page, a record on it, and the values given for that.
_COLUMN = 2000  # Records whose values decide a format.
_REMEMBERED_EXAMPLES = 5
_IMAGE_WORDS = re.compile(r"src|style|poster|im(?:a?ge?)\b")


def kept(texts: Iterable[str]) -> tuple[str, ...]:
    """The last of these texts, tidied and shortened as a wrapper remembers them."""
    starts = (text if is_mask(text) else tidy(text)[:REMEMBERED_LENGTH].strip() for text in texts)
    return tuple(dict.fromkeys(starts))[-REMEMBERED:]


def finished(tester: RuleTester, leaf: Property, examples: Sequence[Example], others: Sequence[Node]) -> Property:
    """The leaf with the type of its examples, and the memory of them."""
    records = [record for _, record, _ in examples]
    spelt = _spelt(examples, tester.values(leaf, records))
    leaf = replace(leaf, memory=Memory(values=kept(text for _, text, _ in spelt[:_REMEMBERED_EXAMPLES])))
    language, deciding = tester.page.language, [*records, *others[:_COLUMN]]
    if any(isinstance(value, bool) for _, _, value in spelt):
        return replace(leaf, type="boolean")
    if not all(isinstance(value, str) for _, _, value in spelt):
        texts = number_texts(tester, leaf, deciding)
        numbers = [(text, value) for _, text, value in _spelt(examples, texts) if not isinstance(value, str)]
        return as_numbers(leaf, list(chain.from_iterable(texts)), numbers, language)
    dates = [(text, value) for _, text, value in spelt if isinstance(value, str) and ISO_DATE.fullmatch(value)]
    if any(text != value for text, value in dates):
        leaf = as_dates(leaf, list(chain.from_iterable(tester.values(leaf, deciding))), dates, language)
        return replace(leaf, block="text") if _states_other_dates(tester, leaf, examples) else leaf
    return _as_address(leaf, [(page, text, str(value)) for page, text, value in spelt])


def _spelt(examples: Sequence[Example], texts: Sequence[list[str]]) -> list[tuple[Page, str, Scalar]]:
    """Each value of the examples, with its page and its text there. `texts` start with those of the examples."""
    return [
        (page, text, value)
        for (page, _, values), own in zip(examples, texts, strict=False)
        for text, value in zip(own, values, strict=False)
    ]


def _states_other_dates(tester: RuleTester, leaf: Property, examples: Sequence[Example]) -> bool:
    """Whether a date for programs would be read in place of the shown one that an example gives."""
    if not reads_text(leaf) or leaf.steps:
        return False
    stated = map(machine_date, tester.locator.first(leaf, [record for _, record, _ in examples]))
    return any(text and read_date(text) not in values for text, (_, _, values) in zip(stated, examples, strict=True))


def _as_address(leaf: Property, spelt: Sequence[tuple[Page, str, str]]) -> Property:
    """The leaf as a link or image, if its examples are absolute addresses.

    An example that is relative, on a page with an address, asks for links as they are written.
    """
    if leaf.type == "image" or not leaf.attribute:
        return leaf
    is_resolved = any(
        loose_address(text) != loose_address(value) == loose_address(page.absolute(text)) for page, text, value in spelt
    )
    is_whole = not leaf.steps and leaf.attribute in ("href", "src")
    if not is_resolved and not (is_whole and all(page.absolute(text) == text for page, text, _ in spelt)):
        return leaf
    is_image = leaf.attribute != "href" and _IMAGE_WORDS.search(f"{leaf.attribute} {leaf.css}")
    return replace(leaf, type="image") if is_image else replace(leaf, url=True)
