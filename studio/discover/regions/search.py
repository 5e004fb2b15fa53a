"""A page's lists, best first, as nodes."""

from collections.abc import Iterator
from dataclasses import dataclass

from studio.discover.regions.filters import is_impostor
from studio.discover.regions.measurements import Evidence
from studio.discover.regions.query_words import keywords_of, words_of
from studio.discover.regions.scoring import score
from studio.discover.regions.segmentation import Stretch, cuts, nodes_of, size_of
from studio.discover.regions.sibling_groups import families
from studio.discover.settings import DiscoverySettings
from studio.features import TEXT, PageStats
from studio.page import Node, Page

_NEGLIGIBLE = 1e-4  # Of the best score: a list that has less is not offered.
_NEARLY = 0.5  # Of a region's score.
_HEADINGS = "h1, h2, h3, h4, h5, h6, dt, caption, legend, summary, th"


@dataclass(frozen=True, eq=False)
class Region:
    """One list."""

    evidence: Evidence
    score: float

    @property
    def stretches(self) -> list[Stretch]:
        return self.evidence.cut.records

    @property
    def records(self) -> list[tuple[Node, ...]]:
        """Each record's element, or its run of siblings."""
        return list(map(nodes_of, self.stretches))

    @property
    def span(self) -> range:
        """The page's texts that it covers."""
        return range(self.stretches[0][0].start, self.stretches[-1][-1].end)


def find_regions(page: Page, settings: DiscoverySettings | None = None) -> list[Region]:
    return list(regions_of(candidates(PageStats(page), settings or DiscoverySettings())))


def regions_of(ranked: list[Region]) -> Iterator[Region]:
    """Of the ways to cut one list only the best is given, and another where it is a level above or below."""
    given: list[Region] = []
    for region in ranked:
        if given and region.score < _NEGLIGIBLE * given[0].score:
            return
        if all(_is_new(region, other) for other in given) and not is_impostor(region.evidence):
            levels = [_widest(region, ranked)]
            while outer := next((other for other in ranked if _groups(other, levels[0])), None):
                levels.insert(0, outer)
            yield from (level for level in levels if level not in given)
            given += levels


def candidates(outline: PageStats, settings: DiscoverySettings) -> list[Region]:
    """Every way to cut every list, best first."""
    keywords = words_of(*settings.keywords) or keywords_of(outline.page)
    found = (Evidence(cut, outline, keywords) for children in families(outline) for cut in cuts(children))
    return sorted((Region(each, score(each, settings.heuristics)) for each in found), key=lambda region: -region.score)


def _widest(region: Region, ranked: list[Region]) -> Region:
    """A part of each record is more regular than the whole, so it may score a little more."""
    near = (
        other
        for other in ranked
        if other.score >= _NEARLY * region.score and other.evidence.count == region.evidence.count
    )
    holding = (other for other in near if other is region or _is_wider(other, region))
    return max(holding, key=lambda other: (other.evidence.size, -len(other.stretches[0])))


def _is_wider(outer: Region, inner: Region) -> bool:
    """Each record holds the other's, and most hold more, or are the one element around the other's run."""
    pairs = list(zip(outer.stretches, inner.stretches, strict=True))
    holds = all(one[0].start <= other[0].start and other[-1].end <= one[-1].end for one, other in pairs)
    wider = (size_of(one) > size_of(other) or len(one) == 1 < len(other) for one, other in pairs)
    return holds and 2 * sum(wider) > len(pairs)


def _is_new(region: Region, other: Region) -> bool:
    one, two = region.span, other.span
    shared = len(range(max(one.start, two.start), min(one.stop, two.stop)))
    if shared <= 0.2 * min(len(one), len(two)) and one != two:
        return True
    fine, coarse = sorted((region, other), key=lambda each: -each.evidence.count)
    return (
        shared >= 0.7 * max(len(one), len(two))
        and _has_headings(coarse, fine)
        and min(fine.evidence.each("leaves")) > 1
    )


def _groups(outer: Region, inner: Region) -> bool:
    """Each of the outer records holds a list of the inner ones, under a heading."""
    is_apart = inner.stretches[0][0].parent is not inner.stretches[-1][0].parent
    covers = outer.span.start <= inner.span.start and inner.span.stop <= outer.span.stop
    return is_apart and covers and _has_headings(outer, inner) and not is_impostor(outer.evidence)


def _has_headings(outer: Region, inner: Region) -> bool:
    """The outer records start with words of their own, which the rows of a grid do not."""
    if 1.5 * outer.evidence.count > inner.evidence.count or outer.evidence.cut.regularity < 0.7:
        return False
    if outer.evidence.cut.skipped > sum(outer.evidence.sizes) / len(outer.evidence.sizes):
        return False
    if inner.evidence.size < 0.6 * outer.evidence.size:
        return False
    head = next((twig for twig in outer.stretches[0][0].below() if twig.size and twig.tag is TEXT), None)
    if not (head and head.parent and (head.parent.classes or head.parent.element.closest(_HEADINGS))):
        return False
    starts = {record[0].start for record in inner.stretches}
    heads = [record[0].start for record in outer.stretches]
    texts = outer.evidence.outline.texts
    return starts.isdisjoint(heads) and len({texts[at] for at in heads if at < len(texts)}) > 0.8 * len(heads)
