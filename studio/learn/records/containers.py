"""The rule of a repeating container: which elements start records, how far each reaches, and what holds them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from studio.features import HEADINGS, UNLIKELY, elements, is_blank
from studio.learn.assembly.empty_lists import holder_for
from studio.learn.selectors.conditions import conditions, narrowed
from studio.learn.selectors.labels import labelled_routes
from studio.learn.selectors.marks import marks_of, tag_test
from studio.learn.selectors.paths import Selector, anchored_routes, direct_routes, steps_to
from studio.learn.selectors.tables import headed_routes
from studio.model import Property, Run
from studio.page import Element, Node, Page

_RECORD = 3.0  # The cost of one record that is plainly missed, or plainly wrong.
_UNHELD = 0.5  # A rule that does not name the list's holder also takes like records from a side column.
_NARROWED = 4  # Routes to which conditions are added.
_CONDITIONS = 40
_BARE_LIST = re.compile(r"(?:h\d \+ )?((?:[uo]l > )?li)")


class Weights(dict[Element, float]):
    """How much each element is wanted, from -1 to 1; more for the user's own examples. The rest are not wanted."""

    def __missing__(self, element: Element) -> float:
        blank = next(iter(element.stripped_strings), None) is None and element.select_one("img, a") is None
        self[element] = weight = -0.05 if blank and element.tag not in ("br", "hr", "img") else -1.0
        return weight


class Selection:
    """The search for a rule that matches the wanted elements under each of the contexts."""

    def __init__(self, page: Page, contexts: Sequence[Node], weights: Mapping[Element, float]) -> None:
        self.page, self.contexts, self.weights = page, contexts, Weights(weights)
        self.wanted = [element for element, weight in weights.items() if weight > 0]
        self.total = sum(map(self.weights.__getitem__, self.wanted))
        self.tried: dict[Selector, tuple[float, list[Element]]] = {}
        self.best = float("inf")

    def ranked(self, thorough: bool = False) -> list[Selector]:
        """Best first. Unless `thorough`, routes that cannot win are left out."""
        self.thorough = thorough
        seed = max(self.wanted, key=self.weights.__getitem__)
        self._search(seed)
        for _ in range(2):
            self._widen()
        return sorted(self.tried, key=self.loss)

    def loss(self, route: Selector) -> float:
        return route.cost + route.doubt + self.tried[route][0]

    def _search(self, seed: Element) -> list[Selector]:
        routes = sorted(set(self._routes(seed)), key=Selector.rank)
        found = [route for route in routes if self._try(route) and seed in self.tried[route][1]]
        for _ in range(3):
            found += [better for route in self._promising(found) for better in self._narrowed(route)]
        return found

    def _routes(self, seed: Element) -> Iterator[Selector]:
        above = set(seed.ancestors)
        context = next((context for context in self.contexts if context in above), self.contexts[0])
        steps, nested = steps_to(seed, context), isinstance(context, Element)
        yield from (route._replace(cost=route.cost + _UNHELD * (not nested)) for route in direct_routes(steps))
        yield from anchored_routes(steps, nested, many=True)
        yield from headed_routes(self.page, steps, many=True)
        first = min((seed, self.wanted[0]), key=lambda one: sum(1 for _ in islice(one.previous_siblings, 99)))
        for route in (
            labelled_routes(steps_to(first, context), context, "", many=True) if above <= set(first.ancestors) else ()
        ):
            yield route._replace(cost=route.cost + 1.5, doubt=min(route.doubt, UNLIKELY / 2))

    def _try(self, route: Selector) -> bool:
        if route in self.tried or (route.cost + route.doubt >= self.best and not self.thorough):
            return False
        every = route.finder.every
        found = [match for context in self.contexts for match in every(context) if isinstance(match, Element)]
        self.tried[route] = (_RECORD * max(self.total - sum(map(self.weights.__getitem__, found)), 0.0), found)
        self.best = min(self.best, self.loss(route))
        return True

    def _promising(self, routes: list[Selector]) -> list[Selector]:
        """Those that would win if they matched no more than they should; of those with the same matches, one."""
        hopes: dict[tuple[int, float], tuple[float, Selector]] = {}
        for route in sorted(routes, key=self.loss):
            error, found = self.tried[route]
            gained = sum(weight for weight in map(self.weights.__getitem__, found) if weight > 0)
            hope = route.cost + route.doubt + _RECORD * (self.total - gained)
            if hope + 0.3 < min(self.best, self.loss(route)):
                hopes.setdefault((len(found), error), (hope + 0.02 * min(error, 100), route))
        return [route for _, route in sorted(hopes.values(), key=lambda hope: hope[0])[:_NARROWED]]

    def _narrowed(self, route: Selector) -> Iterator[Selector]:
        error, found = self.tried[route]
        good = [element for element in found if self.weights[element] > 0.25] or self.wanted[:1]
        bad = [element for element in found if self.weights[element] < 0]
        for condition in conditions(good, bad)[: _CONDITIONS * (1 + (len(found) < 500))] if bad else ():
            better = narrowed(route, condition)
            if self._try(better) and self.tried[better][0] < error:
                yield better

    def _widen(self) -> None:
        """Records of a second kind join by a rule of their own."""
        first = min(self.tried, key=self.loss)
        matched = set(self.tried[first][1])
        missed = {one: self.weights[one] for one in self.wanted if one not in matched and self.weights[one] > 0.55}
        if _RECORD * sum(missed.values()) < 2.5:
            return
        seed = max(missed, key=missed.__getitem__)
        self._search(seed)
        rest = {one: min(weight, 0.0) for one, weight in self.weights.items()} | missed
        other = Selection(self.page, self.contexts, rest)
        other.thorough = False
        if second := min(other._search(seed), key=other.loss, default=None):
            css = f"{first.css}, {second.css}" if first.css and second.css else ""
            self._try(Selector(first.cost + second.cost, css, f"{first.xpath} | {second.xpath}", first.doubt))


def outside_menus(route: Selector, records: Sequence[Element], contexts: Sequence[Node]) -> Selector:
    """A list that only its tags tell: the next page may have a menu of the same tags, or a banner after its heading."""
    bare = _BARE_LIST.fullmatch(route.css)
    guarded = Selector(route.cost, f"{bare[1]}:not(:is(nav, header, footer, aside) *)") if bare else route
    same = bare and [match for context in contexts for match in guarded.finder.every(context)] == list(records)
    return guarded if same else route


def as_container(route: Selector, run: Run | None = None) -> Property:
    return Property(css=route.css or None, xpath=None if route.css else route.xpath, many=True, run=run)


def container_for(page: Page, records: Sequence[Sequence[Node]], within: Node | None = None) -> Property:
    """The container that gives these records and no others, or comes nearest. It has no name or children yet."""
    container = container_in(page, records, [within or page.document])
    return container if within else replace(container, holder=holder_for(page, records))


def container_in(page: Page, records: Sequence[Sequence[Node]], contexts: Sequence[Node]) -> Property:
    """Where records have both a first element and separators between them, by whichever is safer to find."""
    runs = [solid for record in records if (solid := [node for node in record if not is_blank(node)])]
    best: tuple[float, Property] | None = None
    for starts, run in _bounds(runs):
        selection = Selection(page, contexts, dict.fromkeys(starts, 1.0))
        route = selection.ranked()[0]
        if best is None or selection.loss(route) + _RECORD < best[0]:
            best = (selection.loss(route), as_container(route, run))
        if best[0] < 2 * _RECORD:
            break
    assert best
    return best[1]


def _bounds(runs: Sequence[Sequence[Node]]) -> Iterator[tuple[list[Element], Run | None]]:
    """The elements that a rule could match, and how they stretch into these records."""
    starts = list(elements(run[0] for run in runs))
    is_run = any(len(run) > 1 for run in runs)
    if len(starts) == len(runs):
        yield starts, reach(runs) if is_run else None
        if not is_run:
            return
    inside = {node for run in runs for node in run}
    around = [*(_neighbour(run[0].previous_siblings) for run in runs), _neighbour(runs[-1][-1].next_siblings)]
    separators = [one for one in around if one is not None and one not in inside and not one.text.strip()]
    if separators and len(separators) >= len(runs) - len({run[0].parent for run in runs}):
        yield separators, Run(between=True)
    elif len(starts) < len(runs):
        before = [one for one in around[:-1] if one is not None and one not in inside]
        starts = before or [first for run in runs if (first := next(elements(run), None))]
        parents = list(elements(dict.fromkeys(run[0].parent or run[0] for run in runs)))
        yield (starts, Run(between=bool(before))) if starts else (parents, None)


def _neighbour(siblings: Iterable[Node]) -> Element | None:
    found = next((node for node in siblings if not is_blank(node)), None)
    return found if isinstance(found, Element) else None


def reach(runs: Sequence[Sequence[Node]]) -> Run:
    """A run ends by itself at the next record; anything else that follows one has to be named, or counted off."""
    inside = {node for run in runs for node in run}
    members = {(one.tag, one.attr("class")): one for run in runs for one in elements(run[1:])}.values()
    after = (
        next((one for one in elements(islice(run[-1].next_siblings, 20)) if _counts(one, inside)), None) for run in runs
    )
    strays = {(one.tag, one.attr("class")): one for one in after if one is not None and one not in inside}
    stops = [_stop(stray, members) for stray in islice(strays.values(), 4)]
    tag = next(elements(runs[0])).tag
    stops += [
        rank for rank in sorted(HEADINGS) if tag in HEADINGS and rank < tag and all(m.tag != rank for m in members)
    ]
    size = max(sum(1 for _ in elements(run)) for run in runs) if None in stops else None
    return Run(until=", ".join(dict.fromkeys(filter(None, stops))) or None, size=size)


def _counts(element: Element, inside: set[Node]) -> bool:
    return element in inside or bool(element.text.strip())


def _stop(stray: Element, members: Iterable[Element]) -> str | None:
    tests = sorted((*marks_of(stray), tag_test(stray.tag)))
    return next((test.css for test in tests if not any(member.matches(test.css) for member in members)), None)
