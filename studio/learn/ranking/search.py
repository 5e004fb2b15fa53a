"""The search for one value's rule: proposed from an example, checked on all records, ranked by its risk."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from studio.features import LIKELY
from studio.learn.limits import QUICK_RULES, RULES
from studio.learn.locations import ValueLocation, squashed
from studio.learn.ranking.fallbacks import SLACK, may_be_spare, may_have_spare
from studio.learn.ranking.fit import Fit, FitScorer
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.selectors.candidates import RuleCandidate, proposals
from studio.learn.selectors.readings import Reading
from studio.learn.selectors.refinement import refined_items, refined_value
from studio.page import Document, Element, Match, Node

_SHARED = 1.3  # The cost of being only the first of several matches.
_REFINED = 6  # Rules to which conditions are added.


class RuleSearch:
    """`cells` are the records whose values are known, `others` the rest. Rules within `slack` of the best are kept."""

    def __init__(
        self,
        tester: RuleTester,
        name: str,
        cells: Sequence[ExpectedValue],
        others: Sequence[Node],
        many: bool,
        slack: float = 0.0,
    ) -> None:
        self.tester, self.name, self.many = tester, name, many
        self.judge = FitScorer(tester, cells, others)
        self.wants_spares = not slack and not tester.quick and isinstance(cells[0].context, Document)
        self.slack = SLACK if self.wants_spares else slack
        self.fits: list[Fit] = []
        self.best = math.inf  # The loss of the best rule that gives all the examples.
        self.served: set[Node] = set()  # Nodes that have a rule already, and so need no spare one.
        self.reached = 0  # Rules that led to their own example.
        self.seen: dict[object, list[tuple[Reading, Fit]]] = {}

    def search(self, seed: ExpectedValue) -> None:
        """Try the rules that this cell suggests, until none that is left can do better."""
        refinements = _REFINED // 3 if self.tester.quick else _REFINED
        reached = self.reached
        made = proposals(self.tester, seed, self.name, self.many, self._is_worth)
        for proposal in islice(made, RULES // 2 if self.tester.quick else RULES):
            if self.tester.quick and self.reached - reached >= QUICK_RULES:
                break
            if self.wants_spares and proposal.cost >= self.best and not may_be_spare(proposal, self.name):
                continue
            known = len(self.fits)
            found = self._try(proposal, seed)
            if refinements and proposal.cost + 0.5 < self.best:
                better = list(self._refined(proposal, seed, found, self.fits[known:]))
                refinements -= bool(better)
                for other in better:
                    self._try(other, seed)

    def _is_worth(self, cost: float, place: ValueLocation) -> bool:
        if cost < self.best or not self.wants_spares:
            return cost < self.best + self.slack
        return cost < self.best + self.slack and may_have_spare(place, self.name, self.served)

    def _refined(
        self, proposal: RuleCandidate, seed: ExpectedValue, found: list[Match], fits: list[Fit]
    ) -> Iterator[RuleCandidate]:
        if self.many:
            return map(proposal.by, refined_items(self.tester, proposal, seed, found, self.name))
        return map(proposal.by, refined_value(self.judge, proposal.route, fits[0]) if fits else ())

    def _try(self, proposal: RuleCandidate, seed: ExpectedValue) -> list[Match]:
        route, place, judge = proposal.route, proposal.place, self.judge
        several = proposal.readings.many or route.join or bool(place.json)
        [found] = self.tester.matches(route, [seed.context], every=True)
        if not found or not (several or self._is_at(found[0], place)):
            return found
        self.reached += 1
        matches = self.tester.matches(route, judge.contexts, several)
        if route.doubt > LIKELY and len(judge.filled) > 2 and sum(map(bool, matches)) < 2:
            return found
        key = (tuple(map(tuple, matches)), route.join, proposal.readings)
        if key not in self.seen:
            self.seen[key] = list(self._checked(proposal, seed, matches))
        alone = several or not _differ(found)
        shared = _SHARED * (not alone)
        if (
            not several
            and not self.tester.quick
            and any(fit.loss + proposal.cost < self.best for _, fit in self.seen[key])
        ):
            others = self.tester.matches(route, judge.contexts[len(judge.cells) :], every=True)
            shared += min(0.5 * sum(len(one) > len(found) for one in others), 2.0) * (len(found) == 1)
        for reading, fit in self.seen[key]:
            loss = fit.loss + proposal.cost + shared + self._doubt(route.doubt, fit)
            self._keep(fit._replace(loss=loss, alone=alone), proposal, reading)
        return found

    def _checked(
        self, proposal: RuleCandidate, seed: ExpectedValue, matches: list[list[Match]]
    ) -> Iterator[tuple[Reading, Fit]]:
        best = math.inf
        for reading in proposal.readings:
            if reading.cost >= best:
                continue
            if fit := self.judge.fit(proposal.with_reading(reading), proposal.place, seed, matches):
                fit = fit._replace(loss=fit.loss + reading.cost + self._doubt(reading.doubt, fit))
                best = best if self.judge.errors(fit) else min(best, fit.loss)
                yield reading, fit
            if best <= reading.cost + reading.doubt and len(self.judge.contexts) == 1:
                return

    def _keep(self, fit: Fit, proposal: RuleCandidate, reading: Reading) -> None:
        errors = self.judge.errors(fit)
        exact = not errors or (self.tester.quick and 10 * errors <= len(self.judge.filled))
        if not exact or fit.loss < self.best + 3 + self.slack:
            self.fits.append(fit._replace(prop=proposal.with_reading(reading)))
        if exact:
            is_spare = fit.alone and may_be_spare(proposal, self.name)
            if self.wants_spares and (is_spare or fit.loss < self.best) and not fit.place.json:
                self.served.add(fit.place.node)
            self.best = min(self.best, fit.loss + 0.5 * bool(errors))

    def _is_at(self, match: Match, place: ValueLocation) -> bool:
        """Another node with the same text is a coincidence, unless it is among the example's places itself."""
        return isinstance(match, str) or match in (place.node, self.tester.runs.original(place.node))

    def _doubt(self, doubt: float, fit: Fit) -> float:
        """A text that several pages share is the template's; one that several records share may still be data."""
        if fit.support < 2:
            return doubt
        return doubt * (0.9 if doubt > LIKELY and isinstance(self.judge.contexts[0], Element) else 0.15)


def _differ(found: list[Match]) -> bool:
    texts = {squashed(one if isinstance(one, str) else one.text[:200]) for one in found[:4]}
    return len(found) > 1 and len(texts - {""}) != 1
