"""How further sample pages compare with the first: the same list, or the same page with other values."""

from collections import Counter
from collections.abc import Sequence

from studio.features import PageStats
from studio.page import visible_text
from studio.segment import Region, jaccard, signature_of

_SAME_RECORDS = 0.7  # The share of their usual paths that the records of one list have in common on two pages,
_SAME_TEMPLATE = 0.4  # and of all their paths that two pages of one template have.


def counterpart(region: Region, candidates: Sequence[Region]) -> Region | None:
    """Return the best of another page's candidates whose records are built like the region's."""
    paths, tag = _usual_paths(region), region.ranges[1][0].tag
    alike = (other for other in candidates if other.ranges[1][0].tag == tag)
    return next((other for other in alike if jaccard(paths, _usual_paths(other)) >= _SAME_RECORDS), None)


def _usual_paths(region: Region) -> set[int]:
    counts = Counter(path for record in region.sample for path in signature_of(record))
    return {path for path, count in counts.items() if 2 * count > len(region.sample)}


def share_one_template(pages: Sequence[PageStats]) -> bool:
    """Return whether there are several pages, all built like the first."""
    first, *others = (stats.root.shape for stats in pages)
    return bool(others) and all(jaccard(first, other) >= _SAME_TEMPLATE for other in others)


def have_own_headings(pages: Sequence[PageStats]) -> bool:
    """Return whether the pages' main headings differ by more than a page number."""
    return len(set(map(_heading_letters, pages))) > 1


def _heading_letters(stats: PageStats) -> str:
    headings = [visible_text(heading) for heading in stats.page.document.select("h1")] or [stats.page.title]
    return "".join(filter(str.isalpha, "".join(headings)))


def share_of_what_varies(region: Region, pages: Sequence[PageStats]) -> float:
    """Return the share of the text that only the region's page has which lies in the region.

    It is 0 for a list that every page has, such as the site's best sellers.
    """
    own = region.stats
    listed = own.texts[region.span.start : region.span.stop]
    ignored = {text for other in pages if other is not own for text in own.texts[other.root.start : other.root.end]}
    ignored |= _boilerplate_beside(region).difference(listed)
    inside = sum(len(text) for text in listed if text not in ignored)
    whole = sum(len(text) for text in own.texts[own.root.start : own.root.end] if text not in ignored)
    return inside / whole if whole else 1


def _boilerplate_beside(region: Region) -> set[str]:
    stats = region.stats
    marked = (node for node in stats.elements if node.boilerplate and not stats.is_most_of_page(node))
    beside = (node for node in marked if not node.start <= region.span.start < node.end)
    return {text for node in beside for text in stats.texts[node.start : node.end]}
