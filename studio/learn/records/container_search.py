"""The search for a selector that matches the wanted records of a list, and nothing else.

1. The most wanted element suggests selectors, which are run in order of cost. Wrong and missed records add to it.
2. Those that match too much get conditions, up to three times over.
3. Where the best one still misses records, a selector for those joins it.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from studio.learn.selectors.anchors import anchored_selectors, direct_selectors
from studio.learn.selectors.conditions import Facts, conditions, narrowed, satisfying
from studio.learn.selectors.labels import label_selectors
from studio.learn.selectors.paths import steps_to
from studio.learn.selectors.risk import feature, risk
from studio.learn.selectors.selector import Selector
from studio.learn.selectors.tables import heading_selectors
from studio.learn.selectors.weights import DOUBTS, MARGINS, SELECTOR
from studio.page import Element, Node

# How much an element is wanted. Similarity to the examples gives from -1 to 1.
EXAMPLE = 10.0  # The user chose it.
_SURELY_WANTED = 0.55  # It deserves a second selector.
_WANTED = 0.25  # A condition should keep it.
_BLANK = -0.05  # It gives no values, so it does little harm.
_UNWANTED = -1.0

_CONDITION_ROUNDS, _WIDENING_ROUNDS = 3, 2
_NARROWED = 4  # Selectors that get conditions in each round.
_CONDITIONS = 80  # For each of them; half as many where it has `_MANY` matches.
_MANY = 500
_MOST_PER_WANTED = 20  # A selector that matches more is slow to narrow, and seldom the best.


class _Wanted(dict[Element, float]):
    """How much each element is wanted. Those that were not given are not."""

    def __missing__(self, element: Element) -> float:
        is_blank = next(iter(element.stripped_strings), None) is None and element.select_one("img, a") is None
        self[element] = weight = _BLANK if is_blank and element.tag not in ("br", "hr", "img") else _UNWANTED
        return weight


class ContainerSearch:
    """Finds selectors for the elements with a positive weight under the `contexts`, which are pages or outer records.

    Unless `thorough`, a selector that cannot win is not run.
    """

    def __init__(self, contexts: Sequence[Node], weights: Mapping[Element, float], thorough: bool = False) -> None:
        self.contexts, self.thorough = contexts, thorough
        self.matches: dict[Selector, list[Element]] = {}
        self._errors: dict[Selector, float] = {}  # The cost of the records that each misses or wrongly takes.
        self._weights = _Wanted(weights)
        self._wanted = [element for element, weight in weights.items() if weight > 0]
        self._total = sum(weights[element] for element in self._wanted)
        self._best = math.inf
        self._facts: Facts = {}

    def ranked(self) -> list[Selector]:
        """Return the selectors that were run, best first."""
        self._search(max(self._wanted, key=self._weights.__getitem__))
        for _ in range(_WIDENING_ROUNDS):
            self._widen()
        return sorted(self.matches, key=self.cost)

    def cost(self, selector: Selector) -> float:
        """Return the whole cost of a selector that was run."""
        return selector.unconfirmed_cost + self._errors[selector]

    def _search(self, seed: Element) -> list[Selector]:
        """Run the selectors that this element suggests. Return those that match it, with their narrowed forms."""
        selectors = sorted(set(self._selectors(seed)), key=Selector.rank)
        found = [selector for selector in selectors if self._run(selector) and seed in self.matches[selector]]
        for _ in range(_CONDITION_ROUNDS):
            found += [better for selector in self._promising(found) for better in self._narrowed(selector)]
        return found

    def _selectors(self, seed: Element) -> Iterator[Selector]:
        ancestors = set(seed.ancestors)
        context = next((context for context in self.contexts if context in ancestors), self.contexts[0])
        steps, in_record = steps_to(seed, context), isinstance(context, Element)
        yield from (selector.plus(risk(records_without_list=not in_record)) for selector in direct_selectors(steps))
        yield from anchored_selectors(steps, in_record, many=True)
        yield from heading_selectors(steps, many=True)
        first = min((seed, self._wanted[0]), key=lambda one: sum(1 for _ in islice(one.previous_siblings, 99)))
        if ancestors <= set(first.ancestors):  # The list's label stands before its first record.
            for selector in label_selectors(steps_to(first, context), context, "", many=True):
                doubt = min(selector.doubt, DOUBTS["label_of_list"])
                yield selector.plus(feature("records_by_label"))._replace(doubt=doubt)

    def _run(self, selector: Selector) -> bool:
        """Run the selector, unless it was run before or cannot win. Return whether it was run now."""
        if not self._is_worth_running(selector):
            return False
        self._keep(selector, self._find(selector))
        return True

    def _is_worth_running(self, selector: Selector) -> bool:
        return (selector.unconfirmed_cost < self._best or self.thorough) and selector not in self.matches

    def _find(self, selector: Selector) -> list[Element]:
        every = selector.finder.every
        return [match for context in self.contexts for match in every(context) if isinstance(match, Element)]

    def _keep(self, selector: Selector, found: list[Element]) -> None:
        self.matches[selector] = found
        self._errors[selector] = self._error(sum(map(self._weights.__getitem__, found)))
        self._best = min(self._best, self.cost(selector))

    def _error(self, matched_weight: float) -> float:
        return SELECTOR["record_error"] * max(self._total - matched_weight, 0.0)

    def _promising(self, selectors: list[Selector]) -> list[Selector]:
        """Return those that would win if they matched no more than they should; of those with the same matches, one."""
        hopes: dict[tuple[int, float], tuple[float, Selector]] = {}
        most = max(_MANY, _MOST_PER_WANTED * len(self._wanted))
        tight = [selector for selector in selectors if len(self.matches[selector]) < most]
        for selector in sorted(tight or selectors, key=self.cost):
            found, error = self.matches[selector], self._errors[selector]
            wanted = sum(weight for weight in map(self._weights.__getitem__, found) if weight > 0)
            hope = selector.unconfirmed_cost + self._error(wanted)
            if hope + MARGINS["container_refinement"] < min(self._best, self.cost(selector)):
                hopes.setdefault((len(found), error), (hope + SELECTOR["error_to_mend"] * min(error, 100), selector))
        return [selector for _, selector in sorted(hopes.values(), key=lambda pair: pair[0])[:_NARROWED]]

    def _narrowed(self, selector: Selector) -> Iterator[Selector]:
        """Yield the selector with each condition that lessens its error."""
        found = self.matches[selector]
        good = [element for element in found if self._weights[element] > _WANTED] or self._wanted[:1]
        bad = [element for element in found if self._weights[element] < 0]
        if not bad:
            return
        for condition in conditions(good, bad, self._facts)[: _CONDITIONS if len(found) < _MANY else _CONDITIONS // 2]:
            better = narrowed(selector, condition)
            if not self._is_worth_running(better):
                continue
            self._keep(better, satisfying(found, condition) if len(found) < _MANY else self._find(better))
            if self._errors[better] < self._errors[selector]:
                yield better

    def _widen(self) -> None:
        """Run the best selector together with one for the records that it misses, as in `.hit, .featured-hit`."""
        first, weights = min(self.matches, key=self.cost), self._weights
        matched = set(self.matches[first])
        missed = {one: weights[one] for one in self._wanted if one not in matched and weights[one] > _SURELY_WANTED}
        if SELECTOR["record_error"] * sum(missed.values()) < MARGINS["second_selector"]:
            return
        seed = max(missed, key=missed.__getitem__)
        self._search(seed)
        rest = ContainerSearch(self.contexts, {one: min(weight, 0.0) for one, weight in weights.items()} | missed)
        if second := min(rest._search(seed), key=rest.cost, default=None):
            css = f"{first.css}, {second.css}" if first.css and second.css else ""
            self._run(Selector(first.risk + second.risk, css, f"{first.xpath} | {second.xpath}", first.doubt))
