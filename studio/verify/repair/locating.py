"""Finds the nodes of a bucket's records and values on the changed page."""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from studio.discover.regions import find_regions
from studio.extract.columns import Evaluator
from studio.learn.remembering.samples import spread
from studio.model import Property
from studio.page import Element, Node, Page
from studio.verify.limits import REPAIR_RECORDS
from studio.verify.repair.candidates import Field
from studio.verify.repair.cells import Cells, Record
from studio.verify.repair.located import Located, is_sought, members
from studio.verify.repair.ranking import answers, assign, own_column
from studio.verify.repair.records import Cut, cuts_around_values, without_strays
from studio.verify.repair.wanted import Wanted, record_count

_REGIONS = 3  # Lists that discovery suggests.
_GLANCE = 12  # Records by which the ways to cut a list are compared.
# What makes one way to cut a list better than another, besides the odds of its columns.
WEIGHTS = {"records": 2.0, "strays": -3.0, "old rule": 1.0, "discovered": 0.5, "runs": -0.3}
Contexts = Sequence[Node | None]


class Search:
    """`attributes` are those that the wrapper reads."""

    def __init__(self, page: Page, attributes: Sequence[str]) -> None:
        self.page, self.reader = page, Cells(attributes)
        self.evaluator = Evaluator(page, raw=True, tracing=True)
        self.whole = Field(page, [(page.document,)], self.reader)

    def bucket(self, bucket: Property) -> Located:
        """The page, as a container that holds the bucket."""
        holder = Property(children=(bucket,), memory=None if bucket.many else bucket.memory)
        return self._inside(holder, self.whole, (((self.page.document,),),))

    def _inside(self, container: Property, field: Field, cut: Cut, deep: bool = True) -> Located:
        options, lists, own = {}, {}, list(map(self.context, field.records))
        for prop, contexts in self._members(container, own):
            if not prop.children:
                wanted = Wanted(prop, record_count(container))
                options[wanted] = answers(wanted, field, own_column(wanted, field, self.evaluator, contexts))
            elif deep and (found := self._list(prop, field, contexts)):
                lists[prop.name] = found
        leaves = assign(options)
        weights = {wanted.prop.name: max(wanted.traits.filled, 0.2) for wanted in options}
        odds = sum(weights[name] * max(one.odds, 0) for name, one in leaves.items()) / (sum(weights.values()) or 1)
        odds = odds if options else max((one.odds for one in lists.values()), default=0)
        return Located(field, own, cut, self.evaluator, leaves, lists, odds)

    def _members(self, container: Property, contexts: Contexts) -> Iterator[tuple[Property, Contexts]]:
        """Each leaf and list, with the nodes that its old rule starts from."""
        for prop in filter(is_sought, container.children):
            if prop.children and not prop.many:
                matches = zip(self.evaluator.locator.first(prop, contexts), contexts, strict=True)
                yield from self._members(prop, [match if isinstance(match, Node) else own for match, own in matches])
            else:
                yield prop, contexts

    def context(self, record: Record) -> Node:
        if len(record) == 1:
            return record[0]
        holder = Element("run", children=map(copy.copy, record))
        self.evaluator.locator.runs.members[holder] = list(record)
        return holder

    def _list(self, prop: Property, parent: Field, contexts: Contexts) -> Located | None:
        old, cuts = self._old_cut(prop, contexts), self.cuts(prop, parent, contexts)
        if not cuts:
            return None
        best = max(cuts, key=lambda cut: cuts[cut] + self._merit(prop, cut))
        found = self._studied(prop, best, REPAIR_RECORDS)
        strays = set(found.field.records) - set(_sound(prop, found))
        # The old rule may match headings too, so long as nothing is read from them.
        if best == old and not any(
            at in one.candidates[0].texts for one in found.leaves.values() for at in _numbers(found, strays)
        ):
            return replace(found, is_old=True) if found.confidence else None
        if strays and any(cut := without_strays(best, strays)):
            found = self._studied(prop, cut, REPAIR_RECORDS)
        return found if found.confidence else None

    def cuts(self, prop: Property, parent: Field, contexts: Contexts) -> dict[Cut, float]:
        """Each way to cut the list, with the credit of those that suggested it."""
        cuts: dict[Cut, float] = {}
        for cut, bonus in [(self._old_cut(prop, contexts), WEIGHTS["old rule"]), *self._other_cuts(prop, parent)]:
            if any(cut):
                cuts[cut] = cuts.get(cut, 0) + bonus
        return cuts

    def field(self, cut: Cut, limit: int) -> Field:
        return Field(self.page, spread([record for group in cut for record in group], limit), self.reader)

    def _old_cut(self, prop: Property, contexts: Contexts) -> Cut:
        runs = self.evaluator.locator.runs
        groups = (
            [one for one in group if isinstance(one, Node)] for group in self.evaluator.locator.every(prop, contexts)
        )
        return tuple(
            tuple(tuple(map(runs.original, runs.members.get(one, [one]))) for one in group) for group in groups
        )

    def _other_cuts(self, prop: Property, parent: Field) -> Iterator[tuple[Cut, float]]:
        for rank, region in enumerate(find_regions(self.page)[:_REGIONS] if parent.is_page else (), 1):
            yield (tuple(region.records),), WEIGHTS["discovered"] / rank
        leaves = [Wanted(child, record_count(prop)) for child in members(prop.children) if not child.children]
        yield from ((cut, 0) for cut in cuts_around_values(leaves, parent))

    def _studied(self, prop: Property, cut: Cut, limit: int) -> Located:
        deep = limit > _GLANCE or all(child.children for child in members(prop.children))
        return self._inside(prop, self.field(cut, limit), cut, deep)

    def _merit(self, prop: Property, cut: Cut) -> float:
        found = self._studied(prop, cut, _GLANCE)
        share = len(_sound(prop, found)) / len(found.field.records)
        size = WEIGHTS["records"] * math.log(sum(map(len, cut)) * share or 0.1)
        return found.odds + size + WEIGHTS["strays"] * (1 - share) + WEIGHTS["runs"] * (len(found.field.records[0]) > 1)


def _numbers(found: Located, records: set[Record]) -> list[int]:
    return [at for at, record in enumerate(found.field.records) if record in records]


def _sound(container: Property, found: Located) -> list[Record]:
    """The sampled records that hold most of what every record used to. The others are headings and banners."""
    leaves = [Wanted(prop) for prop in members(container.children) if prop.name in found.leaves]
    usual = [wanted for wanted in leaves if wanted.traits.filled > 0.9]
    columns = [(wanted, found.leaves[wanted.prop.name].candidates[0].texts) for wanted in usual or leaves]
    least = len(columns) / 2 if usual else 0

    def held(at: int) -> int:
        return sum(at in texts and texts[at][0] != wanted.traits.heading for wanted, texts in columns)

    return [record for at, record in enumerate(found.field.records) if not columns or held(at) > least]
