"""A rule that is nearly right, with a condition added or a second rule beside it."""

from collections.abc import Iterator
from itertools import islice

from studio.features import elements
from studio.learn.locations import ValueLocation, squashed
from studio.learn.ranking.fit import Fit, FitScorer
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.selectors.candidates import RuleCandidate, proposals
from studio.learn.selectors.conditions import conditions, narrowed
from studio.learn.selectors.paths import Selector
from studio.page import Element, Match, xpath_literal

_CONDITIONS = 24


def refined_value(judge: FitScorer, route: Selector, fit: Fit) -> Iterator[Selector]:
    """For a rule that takes something else in some records: tell the two apart."""
    if not fit.doubtful or route.join or not (route.css or route.xpath) or not fit.right:
        return
    good, bad = (
        list(elements(one for found in judge.tester.matches(route, contexts, False) for one in found))
        for contexts in ([judge.contexts[at] for at in sorted(side)] for side in (fit.right, fit.doubtful))
    )
    if good and bad and 2 * len(bad) <= fit.support + 1:
        found = conditions(good, bad)[: _CONDITIONS // (4 if judge.tester.quick else 1)]
        yield from (narrowed(route, condition) for condition in found if condition.cost < 2)


def refined_items(
    tester: RuleTester, proposal: RuleCandidate, seed: ExpectedValue, found: list[Match], name: str
) -> Iterator[Selector]:
    """For a list: drop the matches that are no items, or add a rule for items of another kind."""
    route, place = proposal.route, proposal.place
    if not proposal.readings.many or place.json or place.part or route.column or seed.partial:
        return
    wanted = max(seed.wanted, key=len)
    texts = {one: squashed(ValueLocation(one, place.attribute).uncut) for one in elements(islice(found, 300))}
    good = [one for one, text in texts.items() if text in wanted]
    bad = [one for one, text in texts.items() if text and text not in wanted]
    if good and bad and list(texts) == good + bad and all(_kind(one) == _kind(good[-1]) for one in bad):
        return  # The example stops short of the list's end.
    if bad and len(good) >= len(wanted) and len(bad) <= 3 * len(good) + 3:
        data = [f"={xpath_literal(rival.text)}]" for rival in seed.rivals]  # The next record has other values.
        general = (one for one in conditions(good, bad) if not any(text in one.xpath for text in data))
        yield from (narrowed(route, condition) for condition in islice(general, _CONDITIONS))
    elif good and not bad and len(good) < len(wanted) and route.css:
        given = set(texts.values())
        rest = [tuple(one for one in option if squashed(one.text) not in given) for option in seed.options[:2]]
        more = (
            other.route
            for other in proposals(tester, ExpectedValue(seed.context, tuple(filter(None, rest))), name, True)
        )
        for other in islice(
            (other for other in more if other.css and not other.column and "nth-" not in other.css + route.css),
            _CONDITIONS,
        ):
            yield Selector(route.cost + other.cost, f"{route.css}, {other.css}")


def _kind(item: Element) -> object:
    return item.parent, item.tag, item.attr("class"), [one.tag for one in item.iter_elements()]
