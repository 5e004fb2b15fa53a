"""One value's property: its best rule, and further layouts where no one rule gives all the examples."""

import math
from collections.abc import Sequence
from dataclasses import replace

from studio.learn.data.leaves import data_leaf
from studio.learn.limits import CHECKED_RECORDS, LAYOUTS
from studio.learn.ranking.continued_tables import with_continued_tables
from studio.learn.ranking.current_prices import price_examples
from studio.learn.ranking.fallbacks import fallbacks
from studio.learn.ranking.fit import Fit
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.ranking.sale_prices import missed_prices
from studio.learn.ranking.sampling import varied
from studio.learn.ranking.search import RuleSearch
from studio.learn.selectors.risk import Risk, risk
from studio.learn.selectors.weights import SELECTOR
from studio.model import Property
from studio.page import Node, is_data

_SURELY_ALIKE = 0.55  # The similarity that each value of a completing layout needs.
_RETRIED = 12  # Failed examples that join the second round.


def learn_leaf(
    tester: RuleTester, name: str, examples: Sequence[ExpectedValue], others: Sequence[Node], many: bool
) -> Property | None:
    """Return the leaf that best gives these examples, and their like in the `others`; None if no rule gives any."""
    if examples and is_data(examples[0].context):
        return data_leaf(tester, name, examples, others, many)
    leaf = _sampled_leaf(tester, name, examples, others, many)
    return leaf and with_continued_tables(tester, leaf, examples, others)


def _sampled_leaf(
    tester: RuleTester, name: str, examples: Sequence[ExpectedValue], others: Sequence[Node], many: bool
) -> Property | None:
    """Return the leaf learnt from a sample of the examples. If it gets others wrong, it is learnt again with those."""
    filled, empty = [one for one in examples if one.options], [one for one in examples if not one.options]
    sample = [*_sample(filled), *_sample(empty)]
    others = varied(others, others)
    leaf = _leaf(tester, name, sample, others, many)
    if leaf is None or tester.quick:
        return leaf
    wider = _leaf_with_prices(tester, leaf, sample, others, missed_prices(tester, leaf, sample, others))
    if wider and not tester.failures(wider, examples):
        return wider
    if len(sample) < len(examples) and (failed := tester.failures(leaf, examples)):
        return _leaf(tester, name, [*sample, *failed[:: len(failed) // _RETRIED + 1]], others, many)
    wider = _leaf_with_prices(tester, leaf, sample, others, _sample(price_examples(tester, leaf, sample, others)))
    return wider if wider and not tester.failures(wider, sample) else leaf


def _leaf_with_prices(
    tester: RuleTester,
    leaf: Property,
    examples: Sequence[ExpectedValue],
    others: Sequence[Node],
    prices: Sequence[ExpectedValue],
) -> Property | None:
    """Return the leaf learnt again with the current prices that it missed; None if there are none."""
    if not prices:
        return None
    known = {price.context for price in prices}
    return _leaf(tester, leaf.name, [*examples, *prices], [one for one in others if one not in known], many=False)


def _sample(examples: Sequence[ExpectedValue]) -> list[ExpectedValue]:
    return varied(examples, (example.context for example in examples), CHECKED_RECORDS // 3)


def _leaf(
    tester: RuleTester, name: str, examples: Sequence[ExpectedValue], others: Sequence[Node], many: bool
) -> Property | None:
    if not any(example.options for example in examples):
        return None
    search = RuleSearch(tester, name, examples, others, many)
    limit = LAYOUTS // 2 if tester.quick else LAYOUTS
    _search_from_seeds(search, limit)
    layouts = _layouts(search, limit)
    if not layouts:
        return None
    if search.wants_fallbacks:
        layouts += fallbacks(layouts, search.fits, name)
    elif completing := _completing_layout(layouts, search.fits):
        layouts.append(completing)
    return replace(layouts[0].prop, otherwise=tuple(replace(fit.prop, name="", many=False) for fit in layouts[1:]))


def _search_from_seeds(search: RuleSearch, limit: int) -> None:
    """Search from the first example. While no rule gives them all, go on from one that the widest rule misses."""
    unserved = set(search.scorer.filled)
    for _ in range(limit):
        if not unserved or search.best < math.inf:
            return
        seed = min(unserved)
        search.search(search.scorer.examples[seed])
        widest = max((fit.right for fit in search.fits if not fit.wrong), key=len, default=frozenset())
        unserved -= widest | {seed}


def _layouts(search: RuleSearch, limit: int) -> list[Fit]:
    """Return rules of which each is the best for the examples that those before it leave open."""
    filled, are_guesses = search.scorer.filled, search.tester.quick
    least_gain = 2 if are_guesses and len(filled) > 3 else 1  # A layout for one guess is likelier a wrong guess.
    layouts: list[Fit] = []
    left, useful = frozenset(range(len(search.scorer.examples))), search.fits
    while useful and len(layouts) < limit:
        best = min(useful, key=lambda fit: fit.cost + example_risk(fit, filled, left, are_guesses).cost)
        layouts.append(best)
        left -= best.right | best.wrong
        useful = [fit for fit in search.fits if len(fit.right & left) - len(fit.wrong & left) >= least_gain]
    return layouts


def example_risk(fit: Fit, filled: frozenset[int], left: frozenset[int], are_guesses: bool) -> Risk:
    """Return the features of what a rule gives for the examples that are `left`. Those `filled` have a value."""
    missed, wrong = len((filled & left) - fit.right), len(fit.wrong & left)
    if are_guesses:
        return risk(missed_guess=missed + wrong)
    return risk(wrong_example=wrong, leaves_examples=missed > 0, missed_example=missed)


def _completing_layout(layouts: Sequence[Fit], fits: Sequence[Fit]) -> Fit | None:
    """Return a rule that fills several records that the layouts leave empty, with values just like the examples."""
    served = {at for layout in layouts for at in layout.similarities}
    completing: list[tuple[float, Fit]] = []
    for fit in fits:
        gains = [similarity for at, similarity in fit.similarities.items() if at not in served]
        if not fit.wrong and len(gains) > 1 and min(gains) >= _SURELY_ALIKE:
            completing.append((fit.cost - SELECTOR["missed_record"] * sum(gains), fit))
    return min(completing, key=lambda pair: pair[0])[1] if completing else None
