"""The search for lists on a page alone, as discovery and repair do it.

Every group of siblings is divided in every way that a recurring kind of sibling suggests, and the candidates are
ranked by their salience. Many of them are the same list, so `distinct_lists` gives one for each.
"""

from collections.abc import Collection, Iterator, Sequence
from math import log

from studio.features import TEXT, TITLE_TAGS, PageStats, features_of
from studio.page import Page
from studio.segment.candidates.recurring_siblings import recurring_regions
from studio.segment.candidates.sibling_groups import sibling_groups
from studio.segment.features.non_lists import non_list_features
from studio.segment.features.query_words import keywords_of, words_of
from studio.segment.features.salience import HEURISTICS, salience_features
from studio.segment.region import Region, SiblingRange, size_of
from studio.segment.segmentation import score_of

_NEGLIGIBLE = log(10_000)  # A list that scores this much less than the best is not offered.
_NEARLY = log(2)  # Wider records may score this much less, and still be preferred.
_APART = 0.2  # Two lists share at most this much of the smaller one's texts;
_COINCIDENT = 0.7  # two levels of one list, at least this much of the larger one's.
_GROUP_SIZE = 1.5  # Groups hold at least so many records each, on average,
_GROUP_REGULARITY = 0.7  # are this regular,
_GROUP_CONTENT = 0.6  # have this share of their text in those records,
_DISTINCT_HEADINGS = 0.8  # and this share of their headings differ.
_TITLES = ", ".join(sorted({*TITLE_TAGS, "th", "summary", "button", ":is(li, p) > :is(strong, b)"}))


def find_lists(page: Page) -> Iterator[Region]:
    """Yield the page's lists, best first."""
    return distinct_lists(page_candidates(features_of(page).stats))


def page_candidates(
    stats: PageStats, keywords: Sequence[str] = (), heuristics: Collection[str] = tuple(HEURISTICS)
) -> list[Region]:
    """Return every way to divide every group of siblings, best first. The options are those of discovery."""
    words = words_of(*keywords) or keywords_of(stats.page)
    regions = [region for siblings in sibling_groups(stats) for region in recurring_regions(stats, siblings)]
    for region in regions:
        region.keywords = words
        region.features = salience_features(region, heuristics)
    return sorted(regions, key=lambda region: -region.score)


def distinct_lists(ranked: list[Region]) -> Iterator[Region]:
    """Yield the best candidate for each list, and after it any that groups its records under headings."""
    given: list[Region] = []
    for region in ranked:
        if given and region.score < given[0].score - _NEGLIGIBLE:
            return
        if all(_is_another_list(region, other) for other in given) and _is_a_list(region):
            levels = [_widest(_ungrouped(region, ranked), ranked)]
            while outer := next((other for other in ranked if _groups(other, levels[-1])), None):
                levels[-1].groups = outer
                levels.append(outer)
            yield from (level for level in levels if level not in given)
            given += levels


def _is_a_list(region: Region) -> bool:
    return score_of(non_list_features(region)) > 0


def _ungrouped(region: Region, ranked: list[Region]) -> Region:
    """Return the list whose records the region only groups under headings, or else the region itself."""
    grouped = (other for other in ranked if other.links and _groups(region, other) and _is_a_list(other))
    return next((other for other in grouped if _has_bare_headings(region, other)), region)


def _has_bare_headings(outer: Region, inner: Region) -> bool:
    """Return whether each outer record has just one text, and no link, before its first inner record."""
    starts = {record[0].start for record in inner.ranges}
    heads = [
        next((node for node in record[0].below() if node.tag == "a" or node.tag is TEXT), None)
        for record in outer.sample
    ]
    return outer.share(head and head.tag is TEXT and head.start + 1 in starts for head in heads) >= _DISTINCT_HEADINGS


def _widest(region: Region, ranked: list[Region]) -> Region:
    """Return the nearly as good candidate with the fullest records. A part of each is more regular than the whole."""
    least = region.score - _NEARLY
    near = (other for other in ranked if other.count == region.count and other.score >= least)
    holding = (other for other in near if other is region or _is_wider(other, region))
    return max(holding, key=lambda other: (other.size, -len(other.ranges[0])))


def _is_wider(outer: Region, inner: Region) -> bool:
    """Return whether each record holds the other's, and most hold more or are the one element around its range."""
    pairs = list(zip(outer.ranges, inner.ranges, strict=True))
    wider = (size_of(one) > size_of(other) or len(one) == 1 < len(other) for one, other in pairs)
    return all(_covers(one, other) for one, other in pairs) and 2 * sum(wider) > len(pairs)


def _covers(outer: SiblingRange, inner: SiblingRange) -> bool:
    return outer[0].start <= inner[0].start and inner[-1].end <= outer[-1].end


def _is_another_list(region: Region, other: Region) -> bool:
    """Return whether the two lie apart, or are the groups and the records of one list."""
    span, other_span = region.span, other.span
    common = len(range(max(span.start, other_span.start), min(span.stop, other_span.stop)))
    if common <= _APART * min(len(span), len(other_span)) and span != other_span:
        return True
    fine, coarse = sorted((region, other), key=lambda one: -one.count)
    coincide = common >= _COINCIDENT * max(len(span), len(other_span))
    return coincide and _has_headings(coarse, fine) and min(fine.leaves) > 1


def _groups(outer: Region, inner: Region) -> bool:
    """Return whether each outer record holds a list of the inner ones under a heading.

    <section><h2>Tea</h2>   <ul><li>Green <li>Black</ul></section>
    <section><h2>Juice</h2> <ul><li>Pear  <li>Plum</ul></section>
    """
    has_several_parents = inner.ranges[0][0].parent is not inner.ranges[-1][0].parent
    covers = outer.span.start <= inner.span.start and inner.span.stop <= outer.span.stop
    return has_several_parents and covers and _has_headings(outer, inner) and _is_a_list(outer)


def _has_headings(outer: Region, inner: Region) -> bool:
    """Return whether the outer records begin with words of their own, which the rows of a grid do not."""
    if not _could_be_groups(outer, inner):
        return False
    text = next((node for node in outer.ranges[0][0].below() if node.size and node.tag is TEXT), None)
    if not (text and text.parent and (text.parent.classes or text.parent.element.closest(_TITLES))):
        return False
    starts = [record[0].start for record in outer.ranges]
    headings = {outer.stats.texts[at] for at in starts if at < len(outer.stats.texts)}
    are_own = {record[0].start for record in inner.ranges}.isdisjoint(starts)
    return are_own and len(headings) > _DISTINCT_HEADINGS * len(starts)


def _could_be_groups(outer: Region, inner: Region) -> bool:
    return (
        inner.count >= _GROUP_SIZE * outer.count
        and outer.regularity >= _GROUP_REGULARITY
        and outer.skipped <= outer.size / outer.count
        and inner.size >= _GROUP_CONTENT * outer.size
    )
