"""The rule of one value: proposed from an example, checked on all records, ranked by its risk."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import NamedTuple, TypeVar

from studio.learn.bench import Bench, Cell, as_texts
from studio.learn.filters import conditions, narrowed
from studio.learn.labels import LIKELY
from studio.learn.limits import CHECKED_RECORDS, LAYOUTS, QUICK_RULES, RULES
from studio.learn.looks import Looks
from studio.learn.places import Example, Place, elements, squashed
from studio.learn.proposals import Proposal, Reading, proposals
from studio.learn.routes import Route
from studio.model import Property
from studio.page import Element, Match, Node, visible_text

T = TypeVar("T")
_RECORD = 3.0  # The cost of one other record whose value is missed; twice that if it is plainly wrong.
_SHARED = 0.9  # The cost of being only the first of several matches.
_WRONG = 8.0  # The cost of one example that a rule gets wrong.


class Fit(NamedTuple):
    loss: float
    prop: Property
    right: frozenset[int]  # The cells whose value it gives,
    wrong: frozenset[int]  # and those for which it gives another.
    place: Place


class LeafSearch:
    """`cells` are the records whose values are known, `others` the rest."""

    def __init__(
        self, bench: Bench, name: str, cells: Sequence[Cell], others: Sequence[Node], many: bool, slack: float = 0.0
    ) -> None:
        self.bench, self.name, self.cells, self.others, self.many = bench, name, cells, others, many
        self.contexts = [*(cell.context for cell in cells), *others]
        self.filled = frozenset(at for at, cell in enumerate(cells) if cell.options)
        self.slack = slack  # How much worse than the best a rule may be, and still be kept.
        self.fits: list[Fit] = []
        self.best = math.inf
        self.seen: dict[object, list[tuple[Reading, Fit, int]]] = {}
        self.looks: dict[Place, Looks] = {}

    def leaf(self) -> Property | None:
        """The best rule, with other layouts where no one rule gives all the examples."""
        rounds, unseeded = 2 if self.bench.quick else LAYOUTS, set(self.filled)
        for _ in range(rounds):
            if not unseeded or self.best < math.inf:
                break
            self.search(self.cells[at := min(unseeded)])
            unseeded -= max((fit.right for fit in self.fits if not fit.wrong), key=len, default=frozenset()) | {at}
        layouts: list[Fit] = []
        open_cells = frozenset(range(len(self.cells)))
        for _ in range(rounds):
            useful = [fit for fit in self.fits if not layouts or self._helps(fit, open_cells)]
            if not useful:
                break
            layouts.append(best := min(useful, key=lambda fit: self._loss_on(fit, open_cells)))
            open_cells -= best.right | best.wrong
        if not layouts:
            return None
        return replace(layouts[0].prop, otherwise=tuple(replace(fit.prop, name="", many=False) for fit in layouts[1:]))

    def _helps(self, fit: Fit, open_cells: frozenset[int]) -> bool:
        """Among guessed examples, a layout that serves only one is more likely a wrong guess."""
        return len(fit.right & open_cells) > len(fit.wrong & open_cells) + (self.bench.quick and len(self.filled) > 3)

    def _loss_on(self, fit: Fit, open_cells: frozenset[int]) -> float:
        """A missed example can be left to the next layout; a wrong one cannot."""
        missed, wrong = len(self.filled & open_cells - fit.right), len(fit.wrong & open_cells)
        if self.bench.quick:
            return fit.loss + _RECORD * (missed + wrong)
        return fit.loss + _WRONG * (3 * wrong + bool(missed) + 0.1 * missed)

    def search(self, seed: Cell) -> None:
        """Try the rules that this cell suggests, until none that is left can do better."""
        refined = 2 if self.bench.quick else 6
        for proposal in islice(
            proposals(self.bench, seed, self.name, self.many), QUICK_RULES if self.bench.quick else RULES
        ):
            if proposal.cost >= self.best + self.slack:
                break
            known = len(self.fits)
            found = self._try(proposal, seed)
            better = (
                self._items_refined(proposal, seed, found) if self.many else self._refined(proposal, self.fits[known:])
            )
            routes = list(better) if refined else []
            refined -= bool(routes)
            for route in routes:
                self._try(proposal._replace(route=route, cost=proposal.cost + route.cost - proposal.route.cost), seed)

    def _refined(self, proposal: Proposal, fits: list[Fit]) -> Iterator[Route]:
        """A rule that is right but for records in which it takes something else: tell the two apart."""
        route = proposal.route
        if (
            not fits
            or not fits[0].wrong
            or route.join
            or not (route.css or route.xpath)
            or proposal.cost + 1 >= self.best
        ):
            return
        good, bad = (
            [one for found in self._matches(route, [self.contexts[at] for at in sorted(side)], False) for one in found]
            for side in (fits[0].right, fits[0].wrong)
        )
        if all(isinstance(one, Element) for one in good + bad) and good and bad and len(good) >= len(bad) / 2:
            found = conditions(list(elements(good)), list(elements(bad)))
            yield from (narrowed(route, one) for one in found[: 5 if self.bench.quick else 16] if one.cost < 2)

    def _try(self, proposal: Proposal, seed: Cell) -> list[Match]:
        route, first = proposal.route, proposal.readings[0].prop
        several = first.many or route.join or bool(first.json)
        [found] = self._matches(route, [seed.context], every=True)
        if not found or not (several or self._is_at(found[0], proposal.place, seed)):
            return found
        matches = self._matches(route, self.contexts, several)
        if route.doubt > LIKELY and len(self.filled) > 2 and sum(map(bool, matches)) < 2:
            return found
        key = (tuple(map(tuple, matches)), route.join, id(proposal.readings))
        if key not in self.seen:
            self.seen[key] = list(self._checked(proposal, seed, matches))
        cost = proposal.cost + _SHARED * (not several and len(found) > 1 and self._differ(found))
        for reading, fit, support in self.seen[key]:
            loss = (
                fit.loss + cost + reading.cost + self._doubt(route.doubt, support) + self._doubt(reading.doubt, support)
            )
            errors = len(self.filled - fit.right | fit.wrong)
            exact = not errors or (self.bench.quick and 10 * errors <= len(self.filled))
            if not exact or loss < self.best + 3 + self.slack:
                self.fits.append(fit._replace(loss=loss, prop=proposal.with_reading(reading)))
            self.best = min(self.best, loss + 0.5 * bool(errors)) if exact else self.best
        return found

    def _matches(self, route: Route, contexts: Sequence[Node], every: bool) -> list[list[Match]]:
        if route.column or (route.xpath and not route.css and self.bench.runs.members):
            rule = Property(xpath=None if route.css else route.xpath, column=route.column)
            starts = self.bench.locator.starts(rule, contexts)
        else:
            starts = contexts
        finder = route.finder
        if every:
            return [finder.every(start) if start is not None else [] for start in starts]
        return [[match] if start is not None and (match := finder.first(start)) is not None else [] for start in starts]

    def _is_at(self, match: Match, place: Place, seed: Cell) -> bool:
        """Another node with the same text is a coincidence, unless it is among the example's places itself."""
        return isinstance(match, str) or match in (place.node, self.bench.runs.original(place.node))

    def _differ(self, found: list[Match]) -> bool:
        return len({squashed(one if isinstance(one, str) else one.text[:200]) for one in found[:4]} - {""}) != 1

    def _doubt(self, doubt: float, support: int) -> float:
        """A text that several pages share is the template's; one that several records share may still be data."""
        if support < 2:
            return doubt
        return doubt * (0.9 if doubt > LIKELY and isinstance(self.contexts[0], Element) else 0.15)

    def _checked(
        self, proposal: Proposal, seed: Cell, matches: list[list[Match]]
    ) -> Iterator[tuple[Reading, Fit, int]]:
        for reading in proposal.readings:
            prop = proposal.with_reading(reading)
            if as_texts(self.bench.values(prop, [seed.context])[0]) not in seed.wanted:
                continue
            values = self.bench.values(prop, self.contexts)
            right = frozenset(at for at in self.filled if as_texts(values[at]) in self.cells[at].wanted)
            given = [at for at in range(len(self.cells)) if values[at] and at not in right]
            wrong = frozenset(at for at in given if self.cells[at].firm)
            loss = _RECORD * (len(given) - len(wrong))
            for at in range(len(self.cells), len(self.contexts)):
                loss += _RECORD * (1 - self._weight(proposal, prop, self.contexts[at], matches[at], values[at]))
            yield reading, Fit(loss, prop, right, wrong, proposal.place), sum(map(bool, values))

    def _weight(
        self, proposal: Proposal, prop: Property, context: Node, found: list[Match], values: list[str]
    ) -> float:
        if not values or not found:
            return 0.0
        looks = self._looks(proposal.place)
        if prop.many:
            weights = [
                looks.weight(context, [one], value) for one, value in islice(zip(found, values, strict=False), 8)
            ]
            return sum(weights) / len(weights) - 0.2 / len(values)
        whole = (found[0] if isinstance(found[0], str) else visible_text(found[0])) if prop.steps else None
        return looks.weight(context, found if prop.join else found[:1], values[0], whole)

    def _looks(self, place: Place) -> Looks:
        """Of the place that a rule was made from, and of the other examples."""
        if place not in self.looks:
            examples = []
            for cell in (self.cells[at] for at in sorted(self.filled)[:6]):
                own = self.bench.inside(place, cell.context)
                options = [self.bench.inside(option[0], cell.context) or option[0] for option in cell.options]
                alike = [
                    one for one in options if (one.attribute, one.element.tag) == (place.attribute, place.element.tag)
                ]
                examples.append((cell.context, own or (alike or options)[0]))
            self.looks[place] = Looks(self.bench, examples)
        return self.looks[place]

    def _items_refined(self, proposal: Proposal, seed: Cell, found: list[Match]) -> Iterator[Route]:
        """For a list: drop the matches that are no items, or add a rule for items of another kind."""
        if not proposal.readings[0].prop.many or proposal.place.json or proposal.route.column or proposal.place.part:
            return
        wanted = max(seed.wanted, key=len)
        texts = {one: squashed(Place(one, proposal.place.attribute).uncut) for one in elements(islice(found, 300))}  # type: ignore[arg-type]
        good = [one for one, text in texts.items() if text in wanted]
        bad = [one for one, text in texts.items() if text and text not in wanted]
        if bad and len(good) >= len(wanted) and len(bad) <= 3 * len(good) + 3:
            yield from (narrowed(proposal.route, condition) for condition in conditions(good, bad)[:30])
        elif good and not bad and len(good) < len(wanted) and proposal.route.css:
            given = set(texts.values())
            rest = [tuple(one for one in option if squashed(one.text) not in given) for option in seed.options[:2]]
            more = proposals(self.bench, Cell(seed.context, tuple(filter(None, rest))), self.name, True)
            for other in islice((other.route for other in more if other.route.css and not other.route.column), 20):
                yield Route(proposal.route.cost + other.cost, f"{proposal.route.css}, {other.css}")


def varied(records: Sequence[T], nodes: Iterable[Node], limit: int = CHECKED_RECORDS) -> list[T]:
    """Some of the records, with each build that there is among them."""
    if len(records) <= limit:
        return list(records)
    builds: dict[object, list[int]] = defaultdict(list)
    for at, node in enumerate(nodes):
        builds[tuple(one.tag for one in islice(node.iter_elements(), 40))].append(at)
    spread = (places[:: max(len(places) // limit, 1)] for places in builds.values())
    chosen = (at for turn in zip_longest(*spread) for at in turn if at is not None)
    return [records[at] for at in sorted(islice(chosen, limit))]


def leaf_in(bench: Bench, name: str, cells: Sequence[Cell], others: Sequence[Node], many: bool) -> Property | None:
    """Learnt from some of the cells; those that it then gets wrong join them."""
    filled, empty = [cell for cell in cells if cell.options], [cell for cell in cells if not cell.options]
    some = [
        cell for side in (filled, empty) for cell in varied(side, (one.context for one in side), CHECKED_RECORDS // 3)
    ]
    others = varied(others, others)
    leaf = LeafSearch(bench, name, some, others, many).leaf()
    if leaf and not bench.quick and len(some) < len(cells) and (failed := failures(bench, leaf, cells)):
        return LeafSearch(bench, name, [*some, *failed[:: len(failed) // 12 + 1]], others, many).leaf()
    return leaf


def failures(bench: Bench, leaf: Property, cells: Sequence[Cell]) -> list[Cell]:
    values = bench.values(leaf, [cell.context for cell in cells])
    return [cell for cell, value in zip(cells, values, strict=True) if cell.firm and as_texts(value) not in cell.wanted]


def leaf_for(container: Property, examples: Sequence[Example], name: str) -> Property | None:
    """The leaf that gives each example's value of this name, and its like in the container's other records."""
    bench = Bench(examples[0].page)
    contexts = [bench.context(example.nodes, container) for example in examples]
    known = {node for example in examples for node in example.nodes}
    documents = list(dict.fromkeys(example.page.document for example in examples))
    records = bench.records(container, documents) if container.many else []
    others = [record for record in records if known.isdisjoint(bench.members(record))]
    return leaf_of(bench, name, examples, contexts, others)


def leaf_of(
    bench: Bench, name: str, examples: Sequence[Example], contexts: Sequence[Node], others: Sequence[Node] = ()
) -> Property | None:
    values = [example.values.get(name) for example in examples]
    given = [
        tuple(one for one in (value if isinstance(value, list) else [value]) if isinstance(one, Place))
        for value in values
    ]
    cells = [Cell(context, (places,) if places else ()) for context, places in zip(contexts, given, strict=True)]
    leaf = leaf_in(bench, name, cells, others, any(isinstance(value, list) for value in values))
    return leaf and with_address_type(leaf)


def with_address_type(leaf: Property) -> Property:
    if leaf.attribute in ("href", "src") and not leaf.steps:
        return replace(leaf, url=True) if leaf.attribute == "href" else replace(leaf, type="image")
    return leaf
