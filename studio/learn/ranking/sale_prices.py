"""A price is one column, although a record on sale marks it up in another way.

<p><b class="price">$18</b></p>
<p><b class="was">$12</b> <b class="now">$9</b></p>

The records in which a rule misses the current price become further examples.
"""

from collections.abc import Sequence
from itertools import islice

from studio.features import amounts_in, holds, is_amount, is_former_amount
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Property
from studio.page import Element, Node

_NEAR = 3  # Levels from a price up to the element that also holds the former one.


def missed_prices(
    tester: RuleTester, leaf: Property, examples: Sequence[ExpectedValue], others: Sequence[Node]
) -> list[ExpectedValue]:
    """Return an example for each other record in which this leaf for a price gives nothing, or the former price."""
    example = next((one for one in examples if one.options), None)
    if example is None or leaf.many or leaf.column or not _is_current_price(price := example.options[0][0]):
        return []
    if not isinstance(example.context, Element):  # On a whole page, most amounts are those of other products.
        return []
    is_on_sale = _is_reduced(price.element, amounts_in(example.context))
    missed = []
    for record, texts in zip(others, tester.values(leaf, others), strict=True):
        [match] = tester.locator.first(leaf, [record])
        if texts and not (isinstance(match, Element) and is_former_amount(match)):
            continue
        amounts = amounts_in(record)
        current = [one for one in amounts if not is_former_amount(one)]
        reduced = [one for one in current if _is_reduced(one, amounts)]
        if reduced or (is_on_sale and current):
            missed.append(ExpectedValue.at(record, [ValueLocation((reduced or current)[0])]))
    return missed


def _is_current_price(location: ValueLocation) -> bool:
    is_plain = location.is_uncut_element and not (location.attribute or location.json)
    return is_plain and is_amount(location.element) and not is_former_amount(location.element)


def _is_reduced(price: Element, amounts: Sequence[Element]) -> bool:
    """Whether it is the first current amount beside a former one. A later one is the saving, or the postage."""
    for holder in islice(price.ancestors, _NEAR):
        inside = [one for one in amounts if holds(holder, one)]
        current = [one for one in inside if not is_former_amount(one)]
        if len(current) < len(inside):
            return current[:1] == [price] or (bool(current) and holds(price, current[0]))
    return False
