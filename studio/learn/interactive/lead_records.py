"""A list's first record, where it stands before the list in other markup, as a blog's newest post does.

<div id=featured><h1><a href=/9>Thaw</a></h1> <time class=date>…</time> <a class=author>…</a></div>
<ol><li><h2><a href=/8>Frost</a></h2> <time class=date>…</time> <a class=author>…</a></li> …</ol>
"""

from collections.abc import Sequence
from itertools import pairwise
from urllib.parse import urldefrag

from studio.features import HEADINGS, holds, line_to, semantic_classes
from studio.learn.interactive.clicked_values import CLICKED
from studio.learn.locations import ValueLocation
from studio.page import Element, Node, Page
from studio.segment import ElementSegmentation, is_aside, segment_by_examples

_HEADLINES = ", ".join(f"{tag} a[href], a[href] {tag}" for tag in sorted(HEADINGS))
_LEAST_SHARED = 2  # Classes that the lead and a record both have inside.
_SHARED_SHARE = 0.5  # Of the lead's classes.


def with_lead(page: Page, contexts: Sequence[Node], rows: ElementSegmentation) -> ElementSegmentation | None:
    """Return the list together with its lead record, if it has one."""
    records, lead = set(rows.peers), None
    for headline in page.document.select(_HEADLINES):
        if not records.isdisjoint((headline, *headline.ancestors)):
            return _joined(page, contexts, lead, headline, rows.peers) if lead else None
        lead = headline
    return None


def led_by(page: Page, contexts: Sequence[Node], clicked: Node) -> ElementSegmentation | None:
    """Return the list whose lead record holds the clicked node, if there is one."""
    around = {clicked, *clicked.ancestors}
    for lead, headline in pairwise(page.document.select(_HEADLINES)):
        if _card(lead, headline) in around and _are_alike(lead, headline):
            rows = _records_at(page, contexts, headline)
            found = _joined(page, contexts, lead, headline, rows.peers) if rows else None
            if found and holds(found.start_elements[0], clicked):
                return found
    return None


def _joined(
    page: Page, contexts: Sequence[Node], lead: Element, headline: Element, records: Sequence[Element]
) -> ElementSegmentation | None:
    """Return the records and the lead as one list. A lead links to a page of its own, which no record does."""
    is_set_apart = any(map(is_aside, set(line_to(lead, None)) ^ set(line_to(headline, None))))
    if is_set_apart or not _are_alike(lead, headline):
        return None
    known = {page.url, *(_address(page, link) for record in records for link in record.select(_HEADLINES))}
    if _address(page, lead) in known:
        return None
    found = _records_at(page, contexts, lead, headline)
    return found if found and len(found.peers) == len(records) + 1 else None


def _records_at(page: Page, contexts: Sequence[Node], *headlines: Element) -> ElementSegmentation | None:
    found = segment_by_examples(page, contexts, [{CLICKED: [ValueLocation(one)]} for one in headlines])
    return found if isinstance(found, ElementSegmentation) and found.is_list else None


def _address(page: Page, headline: Element) -> str:
    link = headline.closest("a[href]") or headline
    return urldefrag(page.absolute(link.attr("href") or "")).url


def _card(headline: Element, other: Element) -> Element:
    """Return the largest element around the headline that does not hold the other."""
    return next((one for one in line_to(headline, None) if not holds(one, other)), headline)


def _are_alike(lead: Element, headline: Element) -> bool:
    own, listed = _classes_in(_card(lead, headline)), _classes_in(_card(headline, lead))
    return len(own & listed) >= max(_LEAST_SHARED, _SHARED_SHARE * len(own))


def _classes_in(card: Element) -> set[str]:
    return {name for element in card.select("[class]") for name in semantic_classes(element)}
