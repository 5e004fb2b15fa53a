"""How further sample pages compare with the first: the same list, or the same page with other values."""

from collections import Counter
from collections.abc import Sequence

from studio.discover.regions.search import Region
from studio.discover.regions.segmentation import shape_of
from studio.features import PageStats
from studio.page import visible_text


def counterpart(region: Region, candidates: Sequence[Region]) -> Region | None:
    """Among another page's candidates, the best whose records are made like these."""
    wanted, head = _usual_shape(region), region.stretches[1][0].tag
    alike = (other for other in candidates if other.stretches[1][0].tag == head)
    return next((other for other in alike if _overlap(wanted, _usual_shape(other)) >= 0.7), None)


def _usual_shape(region: Region) -> set[int]:
    sample = region.evidence.sample
    counts = Counter(part for record in sample for part in shape_of(record))
    return {part for part, count in counts.items() if 2 * count > len(sample)}


def _overlap(one: set[int] | frozenset[int], other: set[int] | frozenset[int]) -> float:
    return len(one & other) / (len(one | other) or 1)


def share_one_template(outlines: Sequence[PageStats]) -> bool:
    first, *others = (outline.root.shape for outline in outlines)
    return bool(others) and all(_overlap(first, other) >= 0.4 for other in others)


def have_own_headings(outlines: Sequence[PageStats]) -> bool:
    """Their headings differ, and by more than a page number."""
    pages = (outline.page for outline in outlines)
    headings = ([visible_text(one) for one in page.document.select("h1")] or [page.title] for page in pages)
    return len({"".join(filter(str.isalpha, "".join(texts))) for texts in headings}) > 1


def share_of_what_varies(region: Region, outlines: Sequence[PageStats]) -> float:
    """How much of the text that only this page has is in the list. A list that all the pages have is the site's."""
    own = region.evidence.outline
    elsewhere = {
        text for other in outlines if other is not own for text in own.texts[other.root.start : other.root.end]
    }
    aside = (
        t
        for t in own.elements
        if t.boilerplate and t.size < 0.7 * own.root.size and not t.start <= region.span.start < t.end
    )
    elsewhere |= {text for twig in aside for text in own.texts[twig.start : twig.end]} - set(
        own.texts[region.span.start : region.span.stop]
    )
    inside, whole = (
        sum(len(text) for text in own.texts[start:end] if text not in elsewhere)
        for start, end in ((region.span.start, region.span.stop), (own.root.start, own.root.end))
    )
    return inside / whole if whole else 1
