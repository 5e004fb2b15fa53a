"""What each record costs now, for a rule that was learnt from a price and meets a sale, or another layout.

<p class="price">$18</p>
<p class="price"><del>$12</del> <ins>$9</ins></p>       $9, and neither $12 nor both
<p class="offers">from <b class="low-price">$7</b></p>  $7, and no gap
"""

from collections import Counter
from collections.abc import Hashable, Sequence

from studio.cutting import squashed
from studio.features import class_stems, elements, holds, is_figure, line_to
from studio.lazy import lazy_regex
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Property
from studio.page import Element, Node, former_prices, is_hidden, is_struck, visible_text
from studio.values import CURRENCY

_PRICE_WORDS = ("price", "preis", "prix", "precio", "prezzo", "preco", "prijs")
_NAMED = ", ".join(["[itemprop=price]", *(f"[class*={word} i], [data-testid*={word} i]" for word in _PRICE_WORDS)])
_CURRENCY = lazy_regex(CURRENCY)
_LONGEST = 40  # Characters in a price.
_KEPT = 4  # Examples of the records that the rule serves well.


def price_examples(
    tester: RuleTester, leaf: Property, examples: Sequence[ExpectedValue], others: Sequence[Node]
) -> list[ExpectedValue]:
    """Return examples of the current price for other records, if the leaf is that price and misses some of them."""
    filled = [example for example in examples if example.options]
    if leaf.is_list or leaf.attribute or leaf.steps or not all(map(_is_current_price, filled)):
        return []
    prices = {record: _current_prices(record) for record in others}
    further = {_kind(one) for example in filled for one in _current_prices(example.context)[1:]}
    served, missed = [], []
    for record, texts in zip(others, tester.values(leaf, others), strict=True):
        if not prices[record]:
            continue
        price = prices[record][0]
        expected = ExpectedValue.at(record, [ValueLocation(price)])
        if expected.accepts(texts):
            served.append(expected)
            further.update(map(_kind, prices[record][1:]))
        elif _has_former_price(record, texts) or (not texts and price.closest(_NAMED)):
            missed.append((price, expected))
    further -= {_kind(example.options[0][0].element) for example in (*filled, *served)}
    wanted = [expected for price, expected in missed if _kind(price) not in further]  # And not the postage.
    return wanted + served[:_KEPT] if wanted else []


def _is_current_price(example: ExpectedValue) -> bool:
    if not isinstance(example.context, Element) or not _is_amount(example.options[0][0].text):
        return False
    return any(example.accepts([visible_text(price)]) for price in _current_prices(example.context)[:1])


def _is_amount(text: str) -> bool:
    return len(text) <= _LONGEST and is_figure(text) and _CURRENCY.search(text) is not None


def _amounts(record: Node) -> list[Element]:
    """Return the innermost shown elements that are an amount of money, and lie in a price if any is marked so."""
    tops = record.select(_NAMED) or elements(record)
    named = dict.fromkeys(one for top in tops for one in (top, *top.iter_elements()))
    short = (one for one in named if len(one.text.strip()) <= 2 * _LONGEST and _is_amount(visible_text(one)))
    found = [one for one in short if not any(map(is_hidden, line_to(one, record)))]
    return [one for one in found if not any(inner != one and holds(one, inner) for inner in found)]


def _former(amounts: Sequence[Element], record: Node) -> set[Element]:
    """Return the amounts that are struck out or marked as former. What holds two of them marks neither."""
    lines = {amount: line_to(amount, record)[-3:] for amount in amounts}
    holders = Counter(element for amount in amounts for element in line_to(amount, record))
    lines = {amount: [one for one in line if holders[one] == 1 or is_struck(one)] for amount, line in lines.items()}
    former = former_prices([element for line in lines.values() for element in line])
    return {amount for amount, line in lines.items() if not former.isdisjoint(line)}


def _current_prices(record: Node) -> list[Element]:
    amounts = _amounts(record)
    former = _former(amounts, record)
    return [amount for amount in amounts if amount not in former]


def _has_former_price(record: Node, texts: Sequence[str]) -> bool:
    """Whether the record is on sale, and the rule's texts there are none or have the former price."""
    former = (squashed(visible_text(one)) for one in _former(_amounts(record), record))
    return any(not texts or price in squashed(texts[0]) for price in former)


def _kind(price: Element) -> Hashable:
    return tuple((step.tag, class_stems(step)) for step in line_to(price, None)[-2:])
