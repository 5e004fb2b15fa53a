"""A page's lists, best first, as nodes."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from studio.discover.boundaries import Stretch, cuts
from studio.discover.evidence import Evidence
from studio.discover.heuristics import score
from studio.discover.impostors import is_impostor
from studio.discover.keywords import keywords_of, words_of
from studio.discover.limits import FEWEST_RECORDS
from studio.discover.outline import Outline, Twig
from studio.discover.settings import Settings
from studio.page import Node, Page

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "dt"})
_SMALLEST = 0.01  # A list with less than this share of the page's text is not looked at.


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
        return [tuple(twig.node for twig in record) for record in self.stretches]

    @property
    def span(self) -> range:
        """The page's texts that it covers."""
        return range(self.stretches[0][0].start, self.stretches[-1][-1].end)


def find_regions(page: Page, settings: Settings | None = None) -> list[Region]:
    return list(regions_of(candidates(Outline(page), settings or Settings())))


def regions_of(ranked: list[Region]) -> Iterator[Region]:
    """Of the ways to cut one list only the best is given, and another where it is a level above or below."""
    given: list[Region] = []
    for region in ranked:
        if all(_is_new(region, other) for other in given) and not is_impostor(region.evidence):
            levels = [region]
            while outer := next((other for other in ranked if _groups(other, levels[0])), None):
                levels.insert(0, outer)
            yield from (level for level in levels if level not in given)
            given += levels


def candidates(outline: Outline, settings: Settings) -> list[Region]:
    """Every way to cut every list, best first."""
    keywords = words_of(*settings.keywords) or keywords_of(outline.page)
    found = (Evidence(cut, outline, keywords) for parents in families(outline) for cut in cuts(parents))
    return sorted((Region(each, score(each, settings.heuristics)) for each in found), key=lambda region: -region.score)


def _is_new(region: Region, other: Region) -> bool:
    one, two = region.span, other.span
    shared = len(range(max(one.start, two.start), min(one.stop, two.stop)))
    if shared <= 0.2 * len(one) and one != two:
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
    head = outer.stretches[0]
    is_headed = len(head) == 1 or head[0].tag in _HEADINGS or bool(head[0].classes)
    return is_apart and covers and is_headed and _has_headings(outer, inner) and not is_impostor(outer.evidence)


def _has_headings(outer: Region, inner: Region) -> bool:
    """The outer records start with words of their own, which the rows of a grid do not."""
    if 1.5 * outer.evidence.count > inner.evidence.count or outer.evidence.cut.regularity < 0.7:
        return False
    if outer.evidence.cut.skipped > sum(outer.evidence.sizes) / len(outer.evidence.sizes):
        return False
    starts = {record[0].start for record in inner.stretches}
    heads = [record[0].start for record in outer.stretches]
    texts = outer.evidence.outline.texts
    return starts.isdisjoint(heads) and len({texts[at] for at in heads if at < len(texts)}) > 0.8 * len(heads)


def families(outline: Outline) -> Iterator[list[Twig]]:
    """Each parent alone, then like parents together: the rows of a grid, or the parts of a list that banners cut."""
    least = _SMALLEST * outline.root.size
    paths: dict[Hashable, int] = {}
    path_of: dict[Twig | None, int] = {}
    cousins = defaultdict(list)
    for twig in outline.elements:
        if twig.tags > 1:
            path = path_of[twig] = paths.setdefault((path_of.get(twig.parent), twig.tag), len(paths))
            if len(twig.children) >= FEWEST_RECORDS and twig.size >= least:
                yield [twig]
            if len(twig.children) > 1 or twig.classes:
                cousins[path, twig.classes[:1]].append(twig)
    for parents in cousins.values():
        if len(parents) > 1 and sum(twig.size for twig in parents) >= least and _hold_records(parents):
            yield parents


def _hold_records(parents: list[Twig]) -> bool:
    """Their children are more than the single values of a row."""
    children = [child for parent in parents[:50] for child in parent.children if child.leaves]
    return sum(child.leaves > 1 or bool(child.links) for child in children) >= 0.6 * len(children)
