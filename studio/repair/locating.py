"""Finds the nodes of a bucket's records and values on the changed page."""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from studio.extract import Evaluator
from studio.features import holds, layout_of, layout_similarity, spread
from studio.fields import Target, record_count
from studio.learn import data_lists
from studio.model import Property
from studio.page import Element, Node, Page
from studio.repair.candidates.anchors import anchored_groups
from studio.repair.candidates.cells import Cells
from studio.repair.candidates.columns import RecordSet
from studio.repair.limits import REPAIR_RECORDS
from studio.repair.located import Located, is_sought, members
from studio.repair.scoring.assignment import assign
from studio.repair.scoring.list_features import NEARLY_ALWAYS, complete_records, list_features
from studio.repair.scoring.ranking import LEAST_CONFIDENCE, SURE, answers, own_column
from studio.segment import GroupedSegmentation, Record, RecordGroups, find_lists

_REGIONS = 3  # Lists that discovery suggests.
_DATA_LISTS = 12  # The longest lists in data that are tried.
_SAME_LAYOUT = 0.6  # The share of tags and classes that a page has in common with a sample page of its design.
GLANCE = 12  # Records by which the candidates for a list are compared.
Contexts = Sequence[Node | None]


class PageSearch:
    """Seeks a wrapper's properties on one page. `attributes` are those that the wrapper reads."""

    def __init__(self, page: Page, attributes: Sequence[str]) -> None:
        self.page, self.reader = page, Cells(attributes)
        self.evaluator = Evaluator(page, raw=True, tracing=True)
        self.whole = RecordSet(page, [(page.document,)], self.reader)

    def bucket(self, bucket: Property) -> Located:
        """What is found of the bucket, with the page as the one record that holds it."""
        holder = Property(children=(bucket,), memory=None if bucket.many else bucket.memory)
        return self._inside(holder, self.whole, (((self.page.document,),),))

    def _inside(self, container: Property, record_set: RecordSet, groups: RecordGroups, deep: bool = True) -> Located:
        """The container's values in these records and, if `deep`, its inner lists."""
        options, lists, own = {}, {}, list(map(self.context, record_set.records))
        values = tuple(prop for prop in members(container.children) if prop.case == "value")
        for prop, contexts in self._members(container, own):
            if prop.case == "value":
                target = Target(prop, record_count(container), values)
                options[target] = answers(target, record_set, own_column(target, record_set, self.evaluator, contexts))
            elif deep and (found := self._list(prop, record_set, contexts)):
                lists[prop.name] = found
        fits = {
            target.prop.name: (target.fingerprint.filled, max((one.odds for one in ranked), default=-math.inf))
            for target, ranked in options.items()
        }
        fits = fits or {name: fit for inner in lists.values() for name, fit in inner.fits.items()}
        decisions = assign(options)
        leaves = {name: answer for name, (answer, _) in decisions.items() if answer}
        rivals = {name: others for name, (_, others) in decisions.items()}
        return Located(record_set, own, groups, self.evaluator, leaves, lists, fits, rivals)

    def _members(self, container: Property, contexts: Contexts) -> Iterator[tuple[Property, Contexts]]:
        """Each leaf and list, with the nodes that its old rule starts from."""
        for prop in filter(is_sought, container.children):
            if prop.case == "record":
                matches = zip(self.evaluator.locator.first(prop, contexts), contexts, strict=True)
                yield from self._members(prop, [match if isinstance(match, Node) else own for match, own in matches])
            else:
                yield prop, contexts

    def context(self, record: Record) -> Node:
        """The node from which rules read the record. Several siblings are copied into one element."""
        if len(record) == 1:
            return record[0]
        holder = Element("run", children=map(copy.copy, record))
        self.evaluator.locator.ranges.members[holder] = list(record)
        return holder

    def _list(self, prop: Property, parent: RecordSet, contexts: Contexts) -> Located | None:
        """Return the list's records and values in the parent's records, or None if no candidate is likely enough."""
        if working := self._working(prop, contexts):
            return working
        best = max(self.segmentations(prop, parent, contexts), key=lambda one: one.score, default=None)
        if best is None or (certainty := 1 / (1 + math.exp(-best.score))) < LEAST_CONFIDENCE:
            return None
        found = self.studied(prop, best.groups, REPAIR_RECORDS)
        strays = set(found.record_set.records) - set(complete_records(prop, found))
        # The old rule may match headings too, so long as nothing is read from them.
        read = {found.record_set.records[at] for one in found.leaves.values() for at in one.candidates[0].texts}
        is_old = "old_rule" in best.features and read.isdisjoint(strays)
        kept = tuple(tuple(record for record in group if record not in strays) for group in best.groups)
        if strays and not is_old and any(kept):
            found = self.studied(prop, kept, REPAIR_RECORDS)
        return replace(found, is_old=is_old, certainty=certainty) if found.confidence else None

    def _working(self, prop: Property, contexts: Contexts) -> Located | None:
        """Return the old rule's records if the list is in order: no other list on the page is then considered.

        It is, if the page has its old layout and each property that every record had keeps its rule. A rare property
        that this page lacks then takes another column only if that is sure.
        """
        traits, groups = prop.memory and prop.memory.traits, self._old_groups(prop, contexts)
        layouts = traits.layout.split() if traits and any(groups) else []
        if not any(layout_similarity(old, layout_of(self.page)) >= _SAME_LAYOUT for old in layouts):
            return None
        found = self.studied(prop, groups, REPAIR_RECORDS)
        usual = [name for name, (filled, _) in found.fits.items() if filled > NEARLY_ALWAYS]
        if not (usual and all(name in found.leaves and found.leaves[name].is_kept for name in usual)):
            return None
        for name, answer in list(found.leaves.items()):
            if not (answer.is_kept or answer.confidence >= SURE):
                found.rivals[name].insert(0, found.leaves.pop(name))
                if own := next((one for one in found.rivals[name] if one.is_kept), None):
                    found.leaves[name] = own._replace(confidence=max(own.confidence, LEAST_CONFIDENCE))
        return replace(found, is_old=True)

    def segmentations(self, prop: Property, parent: RecordSet, contexts: Contexts) -> Iterator[GroupedSegmentation]:
        """Yield each candidate for the list's records, with its features."""
        for groups, origin in self.suggestions(prop, parent, contexts).items():
            candidate = GroupedSegmentation(groups)
            candidate.features = origin | list_features(prop, self.studied(prop, groups))
            yield candidate

    def suggestions(
        self, prop: Property, parent: RecordSet, contexts: Contexts
    ) -> dict[RecordGroups, dict[str, float]]:
        """Return the records that the old rule, the page and the columns suggest, with features that say which did."""
        found: dict[RecordGroups, dict[str, float]] = {self._old_groups(prop, contexts): {"old_rule": 1}}
        if self.page.is_data:
            for groups in _data_groups(parent):
                found.setdefault(groups, {}).setdefault("discovered", 1)
            return {groups: origin for groups, origin in found.items() if any(groups)}
        if parent.is_page:
            for rank, region in enumerate(islice(find_lists(self.page), _REGIONS), 1):
                found.setdefault((tuple(region.records),), {}).setdefault("discovered", 1 / rank)
        leaves = [Target(child, record_count(prop)) for child in members(prop.children) if not child.children]
        for groups in anchored_groups(leaves, parent):
            found.setdefault(groups, {})
        return {groups: origin for groups, origin in found.items() if any(groups)}

    def record_set(self, groups: RecordGroups, limit: int) -> RecordSet:
        return RecordSet(self.page, spread([record for group in groups for record in group], limit), self.reader)

    def _old_groups(self, prop: Property, contexts: Contexts) -> RecordGroups:
        ranges = self.evaluator.locator.ranges
        groups = (
            [one for one in group if isinstance(one, Node)] for group in self.evaluator.locator.every(prop, contexts)
        )
        return tuple(
            tuple(tuple(map(ranges.original, ranges.members.get(one, [one]))) for one in group) for group in groups
        )

    def studied(self, prop: Property, groups: RecordGroups, limit: int = GLANCE) -> Located:
        """The list's properties, sought in at most `limit` of these records."""
        deep = limit > GLANCE or all(child.children for child in members(prop.children))
        return self._inside(prop, self.record_set(groups, limit), groups, deep)


def _data_groups(parent: RecordSet) -> Iterator[RecordGroups]:
    """Yield the longest lists in data, each with its records grouped by the outer record that holds them."""
    outer = [record[0] for record in parent.records]
    for records in sorted(data_lists(parent.page.document), key=len, reverse=True)[:_DATA_LISTS]:
        yield tuple(tuple((one,) for one in records if holds(above, one)) for above in outer)
