"""What is measured of one candidate list."""

from collections.abc import Iterable
from functools import cached_property

from studio.discover.regions.segmentation import Cut, Stretch, size_of
from studio.features import NodeStats, PageStats

_SAMPLE = 60  # So many records, evenly spread, stand for a longer list.


class Evidence:
    """What the heuristics ask about one cut, each measured once."""

    def __init__(self, cut: Cut, outline: PageStats, keywords: tuple[str, ...]) -> None:
        self.cut, self.outline, self.keywords = cut, outline, keywords
        self.count = len(cut.records)
        self.sample = cut.records[:: -(-self.count // _SAMPLE)]
        self.sizes = list(map(size_of, self.sample))
        self.size = self.count * sum(self.sizes) / len(self.sizes)  # Characters, in all the records.

    @cached_property
    def texts(self) -> list[str]:
        return [self.outline.text_of(record[0], record[-1]) for record in self.sample]

    def each(self, measure: str) -> list[int]:
        return [sum(getattr(twig, measure) for twig in record) for record in self.sample]

    def share(self, holds: Iterable[object]) -> float:
        return sum(map(bool, holds)) / len(self.sample)

    @cached_property
    def links(self) -> list[NodeStats]:
        """The longest of each record that has one."""
        return [link for link in map(_longest_link, self.sample) if link]

    @cached_property
    def furniture(self) -> list[NodeStats]:
        """The nodes around the list that are marked as navigation or hidden, less those that are most of the page."""
        twig: NodeStats | None = self.sample[len(self.sample) // 2][0]
        found = []
        while twig:
            if (twig.boilerplate or twig.hidden) and (twig.size < 0.7 * self.outline.root.size or twig.tag == "nav"):
                found.append(twig)
            twig = twig.parent
        return found


def _longest_link(record: Stretch) -> NodeStats | None:
    longest, pending = None, [twig for twig in record if twig.link_size]
    while pending:
        twig = pending.pop()
        if twig.link_size > (longest.size if longest else 0):
            if twig.tag == "a":
                longest = twig
            else:
                pending += twig.children
    return longest
