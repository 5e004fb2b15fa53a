"""The best-first search for one value's rule.

1. One example, the seed, suggests candidates in order of their own cost.
2. Each is run on all the records. What it gives there can only add to its cost.
3. A candidate that is nearly right is tried again with conditions.
4. The search ends once the next candidate costs more by itself than the best rule does in all.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from studio.cutting import squashed
from studio.features import LIKELY
from studio.learn.candidates.readings import Reading
from studio.learn.candidates.refinement import refined_items, refined_value
from studio.learn.candidates.rules import RuleCandidate, rule_candidates
from studio.learn.limits import QUICK_RULES, RULES
from studio.learn.locations import ValueLocation
from studio.learn.ranking.fallbacks import may_be_fallback, may_have_fallback
from studio.learn.ranking.fit import Fit, FitScorer
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.selectors.risk import NO_RISK, Risk, risk
from studio.learn.selectors.weights import MARGINS
from studio.page import Document, Element, Match, Node

_REFINED, _REFINED_QUICKLY = 6, 2  # Candidates to which conditions are added.
_WRONG_GUESSES = 0.1  # The share of a program's examples that a rule may miss.
_AMBIGUOUS_RECORDS = 4  # More of them add nothing.


class RuleSearch:
    """Collects in `fits` the rules that are within `slack` of the best, and those that give only some examples.

    `others` are the records whose values are not known.
    """

    def __init__(
        self,
        tester: RuleTester,
        name: str,
        examples: Sequence[ExpectedValue],
        others: Sequence[Node],
        many: bool,
        slack: float = 0.0,
    ) -> None:
        self.tester, self.name, self.many = tester, name, many
        self.scorer = FitScorer(tester, examples, others)
        self.wants_fallbacks = not slack and not tester.quick and isinstance(examples[0].context, Document)
        self.slack = MARGINS["fallback"] if self.wants_fallbacks else slack
        self.fits: list[Fit] = []
        self.best = math.inf  # The cost of the best rule that gives all the examples.
        self._served: set[Node] = set()  # Nodes that have a rule already, and so need no fallback.
        self._checked = 0  # Candidates that led to their seed, and so were run on all the records.
        self._outcomes: dict[object, list[tuple[Reading, Fit]]] = {}

    def search(self, seed: ExpectedValue) -> None:
        """Try the candidates that this example suggests, until none that is left can do better."""
        quick = self.tester.quick
        refinements = _REFINED_QUICKLY if quick else _REFINED
        self._checked = 0
        candidates = rule_candidates(self.tester, seed, self.name, self.many, self._is_worth_trying)
        for candidate in islice(candidates, RULES // 2 if quick else RULES):
            if quick and self._checked >= QUICK_RULES:
                break
            if self.wants_fallbacks and candidate.cost >= self.best and not may_be_fallback(candidate, self.name):
                continue
            known = len(self.fits)
            matches = self._try(candidate, seed)
            if refinements and candidate.cost + MARGINS["refinement"] < self.best:
                refined = self._refined(candidate, seed, matches, self.fits[known:])
                if refined:
                    refinements -= 1
                for other in refined:
                    self._try(other, seed)

    def _is_worth_trying(self, cost: float, location: ValueLocation) -> bool:
        if cost >= self.best + self.slack:
            return False
        return cost < self.best or not self.wants_fallbacks or may_have_fallback(location, self.name, self._served)

    def _refined(
        self, candidate: RuleCandidate, seed: ExpectedValue, matches: list[Match], fits: list[Fit]
    ) -> list[RuleCandidate]:
        if self.many:
            return list(refined_items(self.tester, candidate, seed, matches, self.name))
        return list(refined_value(self.scorer, candidate, fits[0])) if fits else []

    def _try(self, candidate: RuleCandidate, seed: ExpectedValue) -> list[Match]:
        """Run the candidate on all the records if it leads to the seed. Return its matches in the seed's record."""
        [matches] = self.tester.matches(candidate.selector, [seed.context], every=True)
        if matches and (_reads_every_match(candidate) or self._is_at(matches[0], candidate.location)):
            self._checked += 1
            self._check(candidate, seed, matches)
        return matches

    def _is_at(self, match: Match, location: ValueLocation) -> bool:
        """Whether the match is the location's node. Another node with the same text is a coincidence."""
        return isinstance(match, str) or match in (location.node, self.tester.ranges.original(location.node))

    def _check(self, candidate: RuleCandidate, seed: ExpectedValue, in_seed: list[Match]) -> None:
        selector, every = candidate.selector, _reads_every_match(candidate)
        matches = self.tester.matches(selector, self.scorer.contexts, every)
        if selector.doubt > LIKELY and len(self.scorer.filled) > 2 and sum(map(bool, matches)) < 2:
            return  # Its text is one record's data.
        key = (tuple(map(tuple, matches)), selector.join, candidate.source.readings)
        if key not in self._outcomes:  # Many selectors have the same matches.
            self._outcomes[key] = list(self._read(candidate, seed, matches))
        outcomes = self._outcomes[key]
        alone = every or not _differ(in_seed)
        features = candidate.risk + risk(first_of_several=not alone)
        may_win = any(fit.cost + candidate.cost < self.best for _, fit in outcomes)
        if may_win and not every and not self.tester.quick and len(in_seed) == 1:
            features += self._ambiguity_elsewhere(candidate)
        for reading, fit in outcomes:
            total = fit.risk + features + self._doubt(selector.doubt, fit)
            self._keep(fit._replace(risk=total, alone=alone), candidate, reading)

    def _ambiguity_elsewhere(self, candidate: RuleCandidate) -> Risk:
        matches = self.tester.matches(candidate.selector, self.scorer.others, every=True)
        return risk(several_elsewhere=min(sum(len(found) > 1 for found in matches), _AMBIGUOUS_RECORDS))

    def _read(
        self, candidate: RuleCandidate, seed: ExpectedValue, matches: list[list[Match]]
    ) -> Iterator[tuple[Reading, Fit]]:
        """Yield the fit of each reading of these matches that gives the seed, and could be the best one."""
        best = math.inf
        for reading in candidate.source.readings:
            if reading.risk.cost >= best:
                continue
            if fit := self.scorer.fit(candidate.as_property(reading), candidate.location, seed, matches):
                fit = fit._replace(risk=fit.risk + reading.risk + self._doubt(reading.doubt, fit))
                if not self.scorer.errors(fit):
                    best = min(best, fit.cost)
                yield reading, fit
            if best <= reading.risk.cost + reading.doubt and len(self.scorer.contexts) == 1:
                return

    def _doubt(self, doubt: float, fit: Fit) -> Risk:
        """Return the risk of relying on a text. If pages share it, it is the template's; records may share data."""
        if not doubt:
            return NO_RISK
        if fit.support < 2:
            return risk(doubt_unconfirmed=doubt)
        if doubt > LIKELY and isinstance(self.scorer.contexts[0], Element):
            return risk(doubt_in_records=doubt)
        return risk(doubt_confirmed=doubt)

    def _keep(self, fit: Fit, candidate: RuleCandidate, reading: Reading) -> None:
        errors = self.scorer.errors(fit)
        is_right = not errors or (self.tester.quick and errors <= _WRONG_GUESSES * len(self.scorer.filled))
        if not is_right or fit.cost < self.best + MARGINS["runner_up"] + self.slack:
            self.fits.append(fit._replace(prop=candidate.as_property(reading)))
        if not is_right:
            return
        could_serve = self.wants_fallbacks and not fit.location.json
        if could_serve and (fit.cost < self.best or (fit.alone and may_be_fallback(candidate, self.name))):
            self._served.add(fit.location.node)
        self.best = min(self.best, fit.cost + MARGINS["inexact"] if errors else fit.cost)


def _reads_every_match(candidate: RuleCandidate) -> bool:
    return candidate.source.readings.many or candidate.selector.join or bool(candidate.location.json)


def _differ(matches: list[Match]) -> bool:
    """Whether there are several matches, and they do not all say the same."""
    if len(matches) < 2:
        return False
    texts = {squashed(match if isinstance(match, str) else match.text[:200]) for match in matches[:4]}
    return len(texts - {""}) != 1
