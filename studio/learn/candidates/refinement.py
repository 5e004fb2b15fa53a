"""A candidate that is nearly right, with a condition added or a second selector beside it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from studio.cutting import squashed
from studio.features import elements
from studio.learn.candidates.rules import RuleCandidate, list_risk, rule_candidates
from studio.learn.ranking.fit import Fit, FitScorer
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.selectors.conditions import can_narrow, conditions, narrowed
from studio.learn.selectors.selector import Selector, SelectorPart
from studio.learn.selectors.weights import SAFE_CONDITION
from studio.page import Element, Match, xpath_literal

_TRIED, _TRIED_QUICKLY = 24, 6  # Conditions, or second selectors.
_MATCHES = 300  # That are looked at.


def refined_value(scorer: FitScorer, candidate: RuleCandidate, fit: Fit) -> Iterator[RuleCandidate]:
    """Yield the candidate with conditions that leave out what it wrongly takes in up to half of the records.

    <li><b>$4</b></li>
    <li><b class="badge">New</b></li>        b:not(.badge)
    """
    selector = candidate.selector
    if not fit.doubtful or selector.join or not (selector.css or selector.xpath) or not fit.right:
        return
    good, bad = _first_matches(scorer, selector, fit.right), _first_matches(scorer, selector, fit.doubtful)
    if good and bad and 2 * len(bad) <= fit.support + 1:
        tried = _TRIED_QUICKLY if scorer.tester.quick else _TRIED
        for condition in conditions(good, bad, scorer.tester.facts)[:tried]:
            if condition.cost < SAFE_CONDITION and can_narrow(selector, condition):
                yield _narrowed(candidate, condition)


def _first_matches(scorer: FitScorer, selector: Selector, records: Iterable[int]) -> list[Element]:
    matches = scorer.tester.matches(selector, [scorer.contexts[at] for at in sorted(records)], every=False)
    return list(elements(match for found in matches for match in found))


def refined_items(
    tester: RuleTester, candidate: RuleCandidate, example: ExpectedValue, matches: list[Match], name: str
) -> Iterator[RuleCandidate]:
    """Yield the candidate for a list without its matches that are no items, or with the items that it misses."""
    selector, location = candidate.selector, candidate.location
    if not candidate.source.readings.many or location.json or location.part or selector.column or example.partial:
        return
    wanted = max(example.wanted, key=len)
    texts = {one: tester.squashed_value(one, location.attribute) for one in elements(islice(matches, _MATCHES))}
    good = [one for one, text in texts.items() if text in wanted]
    bad = [one for one, text in texts.items() if text and text not in wanted]
    if good and bad and list(texts) == good + bad and all(_markup(one) == _markup(good[-1]) for one in bad):
        return  # The example stops short of the list's end.
    if bad and len(good) >= len(wanted) and len(bad) <= 3 * len(good) + 3:
        data_tests = [f"={xpath_literal(rival.text)}]" for rival in example.rivals]  # The next record has other values.
        usable = (one for one in conditions(good, bad) if can_narrow(selector, one))
        general = (one for one in usable if not any(test in one.xpath for test in data_tests))
        yield from (_narrowed(candidate, condition) for condition in islice(general, _TRIED))
    elif good and not bad and len(good) < len(wanted) and selector.css and "nth-" not in selector.css:
        yield from _widened(tester, candidate, example, set(texts.values()), name)


def _narrowed(candidate: RuleCandidate, condition: SelectorPart) -> RuleCandidate:
    return candidate.refined(narrowed(candidate.selector, condition), condition.risk)


def _widened(
    tester: RuleTester, candidate: RuleCandidate, example: ExpectedValue, given: set[str], name: str
) -> Iterator[RuleCandidate]:
    """Yield selector lists such as `li.step, p.note`, whose second member is for the items that are not `given`."""
    missed = [tuple(item for item in option if squashed(item.text) not in given) for option in example.options[:2]]
    others = rule_candidates(tester, ExpectedValue(example.context, tuple(filter(None, missed))), name, many=True)
    usable = (one for one in others if one.selector.css and not one.selector.column and "nth-" not in one.selector.css)
    first = candidate.selector
    for second in islice(usable, _TRIED):
        more = second.selector.risk + list_risk(second.selector, second.location)
        yield candidate.refined(Selector(first.risk + more, f"{first.css}, {second.selector.css}"), more)


def _markup(item: Element) -> object:
    return item.parent, item.tag, item.attr("class"), [one.tag for one in item.iter_elements()]
