"""Finds the nodes of a bucket's records and values on the changed page."""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from studio.discover.regions.search import find_regions
from studio.extract.columns import Evaluator
from studio.features import spread
from studio.fields import Target, record_count
from studio.model import Property
from studio.page import Element, Node, Page
from studio.repair.candidates.cells import Cells, Record
from studio.repair.candidates.columns import RecordSet
from studio.repair.candidates.segmentation import Cut, cuts_around_values, without_strays
from studio.repair.limits import REPAIR_RECORDS
from studio.repair.located import Located, is_sought, members
from studio.repair.scoring.list_features import signs_of, sound_records
from studio.repair.scoring.ranking import LEAST_CONFIDENCE, answers, assign, own_column
from studio.repair.scoring.weights import RECORDS

_REGIONS = 3  # Lists that discovery suggests.
GLANCE = 12  # Records by which the ways to cut a list are compared.
Contexts = Sequence[Node | None]


class PageSearch:
    """`attributes` are those that the wrapper reads."""

    def __init__(self, page: Page, attributes: Sequence[str]) -> None:
        self.page, self.reader = page, Cells(attributes)
        self.evaluator = Evaluator(page, raw=True, tracing=True)
        self.whole = RecordSet(page, [(page.document,)], self.reader)

    def bucket(self, bucket: Property) -> Located:
        """The page, as a container that holds the bucket."""
        holder = Property(children=(bucket,), memory=None if bucket.many else bucket.memory)
        return self._inside(holder, self.whole, (((self.page.document,),),))

    def _inside(self, container: Property, record_set: RecordSet, cut: Cut, deep: bool = True) -> Located:
        options, lists, own = {}, {}, list(map(self.context, record_set.records))
        for prop, contexts in self._members(container, own):
            if not prop.children:
                target = Target(prop, record_count(container))
                options[target] = answers(target, record_set, own_column(target, record_set, self.evaluator, contexts))
            elif deep and (found := self._list(prop, record_set, contexts)):
                lists[prop.name] = found
        fits = {
            w.prop.name: (w.fingerprint.filled, max((one.odds for one in own), default=-math.inf))
            for w, own in options.items()
        }
        fits = fits or {name: fit for inner in lists.values() for name, fit in inner.fits.items()}
        return Located(record_set, own, cut, self.evaluator, assign(options), lists, fits)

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

    def _list(self, prop: Property, parent: RecordSet, contexts: Contexts) -> Located | None:
        cuts = self.cuts(prop, parent, contexts)
        merits = {cut: self._merit(prop, cut, credit) for cut, credit in cuts.items()}
        best = max(merits, key=merits.__getitem__, default=None)
        if best is None or (certainty := 1 / (1 + math.exp(-merits[best]))) < LEAST_CONFIDENCE:
            return None
        found = self.studied(prop, best, REPAIR_RECORDS)
        strays = set(found.record_set.records) - set(sound_records(prop, found))
        # The old rule may match headings too, so long as nothing is read from them.
        read = {found.record_set.records[at] for one in found.leaves.values() for at in one.candidates[0].texts}
        is_old = "old_rule" in cuts[best] and read.isdisjoint(strays)
        if strays and not is_old and any(cut := without_strays(best, strays)):
            found = self.studied(prop, cut, REPAIR_RECORDS)
        return replace(found, is_old=is_old, certainty=certainty) if found.confidence else None

    def cuts(self, prop: Property, parent: RecordSet, contexts: Contexts) -> dict[Cut, dict[str, float]]:
        """Each way to cut the list, with the credit of those that suggested it."""
        cuts: dict[Cut, dict[str, float]] = {self._old_cut(prop, contexts): {"old_rule": 1}}
        for rank, region in enumerate(find_regions(self.page)[:_REGIONS] if parent.is_page else (), 1):
            cuts.setdefault((tuple(region.records),), {}).setdefault("discovered", 1 / rank)
        leaves = [Target(child, record_count(prop)) for child in members(prop.children) if not child.children]
        for cut in cuts_around_values(leaves, parent):
            cuts.setdefault(cut, {})
        return {cut: credit for cut, credit in cuts.items() if any(cut)}

    def record_set(self, cut: Cut, limit: int) -> RecordSet:
        return RecordSet(self.page, spread([record for group in cut for record in group], limit), self.reader)

    def _old_cut(self, prop: Property, contexts: Contexts) -> Cut:
        runs = self.evaluator.locator.runs
        groups = (
            [one for one in group if isinstance(one, Node)] for group in self.evaluator.locator.every(prop, contexts)
        )
        return tuple(
            tuple(tuple(map(runs.original, runs.members.get(one, [one]))) for one in group) for group in groups
        )

    def studied(self, prop: Property, cut: Cut, limit: int = GLANCE) -> Located:
        deep = limit > GLANCE or all(child.children for child in members(prop.children))
        return self._inside(prop, self.record_set(cut, limit), cut, deep)

    def _merit(self, prop: Property, cut: Cut, credit: dict[str, float]) -> float:
        """The logarithm of the odds that this is the list."""
        signs = signs_of(prop, self.studied(prop, cut), credit)
        return sum(RECORDS[name] * value for name, value in signs.items()) - RECORDS["nothing"]
