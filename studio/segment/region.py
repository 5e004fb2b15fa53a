"""A segmentation that was found on a page alone, with the measurements that its features share."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from math import ceil
from statistics import median

from studio.features import NodeStats, PageStats, Signature
from studio.segment.segmentation import Record, Segmentation
from studio.segment.similarity.sections import is_aside, is_selection

SiblingRange = list[NodeStats]  # One record as measured nodes: an element, or several siblings.
_SAMPLE = 60  # So many records, evenly spread, stand for a longer list.


def nodes_of(record: SiblingRange) -> Record:
    """Return the record's nodes, with the scripts and white space between them."""
    first, last = record[0].node, record[-1].node
    if len(record) == 1:
        return (first,)
    return (first, *takewhile(lambda sibling: sibling != last, first.next_siblings), last)


def signature_of(record: SiblingRange) -> Signature:
    """Return the paths and classes that occur in the record."""
    return record[0].shape if len(record) == 1 else frozenset().union(*[node.shape for node in record])


def size_of(record: SiblingRange) -> int:
    """Return the number of characters in the record."""
    return record[0].size if len(record) == 1 else sum(node.size for node in record)


class Region(Segmentation):
    """Like siblings of one page, as records. Lists of measurements have an entry for each record of `sample`."""

    def __init__(
        self, stats: PageStats, ranges: list[SiblingRange], regularity: float, common_paths: float, skipped: int
    ) -> None:
        super().__init__()
        self.stats, self.ranges = stats, ranges
        self.regularity = regularity  # From 0 to 1: how like each other the records are.
        self.common_paths = common_paths  # How many paths and classes a record shares with the others.
        self.skipped = skipped  # The characters between the first record and the last that belong to none.
        self.keywords: tuple[str, ...] = ()  # The words that were searched for; the search sets them.
        self.groups: Region | None = None  # The headed blocks that hold the records; the search sets them.
        self.count = len(ranges)
        self.sample = ranges[:: ceil(self.count / _SAMPLE)]
        self.sizes = list(map(size_of, self.sample))
        self.size = self.count * sum(self.sizes) / len(self.sizes)  # Characters, in all the records.

    @property
    def records(self) -> list[Record]:
        return list(map(nodes_of, self.ranges))

    @property
    def span(self) -> range:
        """The indexes of the page's texts that it covers."""
        return range(self.ranges[0][0].start, self.ranges[-1][-1].end)

    @property
    def share_of_page(self) -> float:
        """The share of the page's text that is in the records."""
        return self.size / (self.stats.root.size or 1)

    @cached_property
    def texts(self) -> list[str]:
        return [self.stats.text_of(record[0], record[-1]) for record in self.sample]

    @cached_property
    def leaves(self) -> list[int]:
        """The number of texts and images in each record."""
        return [sum(node.leaves for node in record) for record in self.sample]

    @cached_property
    def usual_leaves(self) -> float:
        return median(self.leaves)

    @cached_property
    def usual_size(self) -> float:
        return median(self.sizes)

    @cached_property
    def link_size(self) -> int:
        """The number of characters that are in links, in the whole sample."""
        return sum(node.link_size for record in self.sample for node in record)

    @cached_property
    def links(self) -> list[NodeStats]:
        """The longest link of each record that has one."""
        return [link for link in map(_longest_link, self.sample) if link]

    @cached_property
    def boilerplate_around(self) -> list[NodeStats]:
        """The nodes around the records that are hidden or marked as navigation or an advert."""
        node: NodeStats | None = self.sample[len(self.sample) // 2][0]
        found = []
        while node:
            if (node.boilerplate or node.hidden) and (node.tag == "nav" or not self.stats.is_most_of_page(node)):
                found.append(node)
            node = node.parent
        return found

    @cached_property
    def is_in_aside(self) -> bool:
        """Whether a class around the records calls them a carousel, or related or featured things."""
        node = self.sample[len(self.sample) // 2][0].parent
        while node and not self.stats.is_most_of_page(node):
            if is_aside(node.element) or is_selection(node.element):
                return True
            node = node.parent
        return False

    @cached_property
    def addresses(self) -> list[str]:
        """Where the `links` lead."""
        return [link.element.attr("href") or "" for link in self.links]

    @property
    def link_share(self) -> float:
        """The share of the text that is in links."""
        return self.link_size / (sum(self.sizes) or 1)

    def share(self, facts: Iterable[object]) -> float:
        """Return the share of the sample for which the fact is true, given at most one fact for each record."""
        return sum(map(bool, facts)) / len(self.sample)


def _longest_link(record: SiblingRange) -> NodeStats | None:
    longest, pending = None, [node for node in record if node.link_size]
    while pending:
        node = pending.pop()
        if node.link_size > (longest.size if longest else 0):
            if node.tag == "a":
                longest = node
            else:
                pending += node.children
    return longest
