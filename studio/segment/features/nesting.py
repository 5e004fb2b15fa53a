"""How a candidate lies among the coarser ones: whether it splits their records, or leaves their values outside."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from studio.features import child_towards, common_ancestor
from studio.page import Element, Page
from studio.segment.candidates.elements import ANY_HEADING, ElementSegmentation
from studio.segment.examples import Example

_COARSE_RECORDS = 300  # So many records of the coarser candidate are compared
_FINE_RECORDS = 900  # with so many of the finer.
_GAIN = 1.2  # A finer candidate adds little unless it finds this many times the records of a coarser one.
_CROWD = 6  # So many like things in each block are records, whatever their tag.


class Overlap(NamedTuple):
    """Where the sure records of a finer candidate lie, relative to a coarser one."""

    inside: int  # Those within its records,
    blocks: int  # the number of its records that hold them,
    outside: int  # and the rest.

    @property
    def is_split(self) -> bool:
        """Whether the finer has more records mainly because it cuts up those of the coarser."""
        return self.inside > self.blocks and self.outside <= self.inside - self.blocks


@dataclass
class Nesting:
    """A candidate in its setting, which is what the features of example_fit.py look at."""

    page: Page
    examples: Sequence[Example]
    list_names: Collection[str]  # The names whose values are lists.
    candidate: ElementSegmentation
    coarser: Sequence[ElementSegmentation]

    @property
    def start(self) -> Element:
        """The element that begins the first example's record."""
        return self.candidate.seeds[0].start

    @property
    def has_several_values(self) -> bool:
        return self.candidate.seeds[0].has_several_values

    @property
    def is_at_one_index(self) -> bool:
        """Whether the examples stand at the same index under different parents, as the cells of a column do."""
        return self.candidate.similarity.common_index is not None

    @cached_property
    def overlaps(self) -> dict[ElementSegmentation, Overlap]:
        """How it lies in each coarser list. Of those with equally many records, the outermost stands for all."""
        lists = {len(other.peers): other for other in reversed(self.coarser) if other.repeats}
        return {other: _overlap(self.candidate, other) for other in lists.values()}

    @cached_property
    def splits(self) -> dict[ElementSegmentation, Overlap]:
        """The coarser lists whose records it splits."""
        return {other: overlap for other, overlap in self.overlaps.items() if overlap.is_split}

    @property
    def adds_little(self) -> bool:
        """Whether some coarser list has nearly all its records, one in each of its own."""
        unsplit = ((other, overlap) for other, overlap in self.overlaps.items() if not overlap.is_split)
        return any(one.outside < 2 or one.outside + one.blocks <= _GAIN * other.support for other, one in unsplit)

    @property
    def splits_into_few(self) -> bool:
        """Whether it splits some list's records into so few parts that these may well be one record's values."""
        may_be_crowd = len(self.candidate.seeds) == 1 and self.start.tag != "td"
        return any(not may_be_crowd or split.inside < _CROWD * split.blocks for split in self.splits.values())

    @cached_property
    def fuller(self) -> ElementSegmentation | None:
        """The best supported of the coarser candidates whose records hold a value that this one leaves outside."""
        holding = (other for other in self.coarser if self.candidate.shared - other.shared)
        return max(holding, key=lambda other: other.support, default=None)

    @cached_property
    def shares_a_neighbour(self) -> bool:
        """Whether a value outside the example's record lies in, or beside, one of the other records."""
        peers = set(self.candidate.peers)
        for start, example in zip(self.candidate.starts, self.examples, strict=True):
            for element in (example[name][0].element for name in self.candidate.shared if name in example):
                branch = child_towards(common_ancestor([start, element]), element)
                is_in_neighbour = branch and not peers.isdisjoint((branch, *branch.iter_elements()))
                if is_in_neighbour and not self._heads_several(element):
                    return True
        return False

    def _heads_several(self, element: Element) -> bool:
        """Return whether the element is a cell that spans rows, or a heading that only some records have."""
        if element.closest("[rowspan]"):
            return True
        heading, peers = element.closest(ANY_HEADING), self.candidate.peers[:_COARSE_RECORDS]
        return heading is not None and 2 * sum(bool(peer.select_one(heading.tag)) for peer in peers) <= len(peers)


def _overlap(finer: ElementSegmentation, coarser: ElementSegmentation) -> Overlap:
    start_of = {node: start for start in coarser.peers[:_COARSE_RECORDS] for node in coarser.similarity.members(start)}
    peers = finer.sure_peers[:_FINE_RECORDS]
    holders = (next((node for node in (peer, *peer.ancestors) if node in start_of), None) for peer in peers)
    owners = [start_of[holder] for holder in holders if holder is not None]
    saw_every_record = len(coarser.peers) <= _COARSE_RECORDS
    return Overlap(len(owners), len(set(owners)), len(peers) - len(owners) if saw_every_record else 0)
