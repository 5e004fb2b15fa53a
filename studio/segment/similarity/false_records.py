"""What stands among a list's records, looks much like them, and is none."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from studio.features import class_stems, elements, is_figure, is_heading_row, mentions_name, short_text, split_words
from studio.page import Element, visible_text
from studio.segment.examples import Seed
from studio.segment.similarity.sections import is_jump_link
from studio.segment.similarity.table_rows import is_total_row

_FRAMES = {"head", "header", "heading", "total", "totals", "footer", "pager", "pagination", "paging", "template"}
_INSERTS = {"ad", "ads", "advert", "advertisement", "sponsor", "sponsored", "promo", "banner", "more", "divider"}
_CAROUSELS = "[class*=carousel], [class*=swiper], [class*=slider]"
_LONGEST_HEADING = 25  # Characters.
_CELLS = 40  # Of a row, that are read.
_TIED = 0.05  # Two similarities that are this close do not say which element is the record.
_FEWEST_REPEATS = 3  # Of a text that is taken for boilerplate,
_BEYOND_SUSPICION = 0.85  # unless its element has this similarity.


def is_false_record(peer: Element, seeds: Sequence[Seed]) -> bool:
    """Return whether the peer is a heading, a total, a note across the table, a link within the page, or an advert.

    <tr><th>Name <th>Sum
    <tr><td colspan=2>Prices may change
    <tr class=total><td>Total <td>11
    """
    start = seeds[0].start
    words = _class_words(peer).difference(*(_class_words(seed.start) for seed in seeds))
    if words & _FRAMES or (words & _INSERTS and not class_stems(peer) & class_stems(start)):
        return True
    if peer.tag == "tr" and any(
        test(peer) and not test(start) for test in (is_heading_row, is_total_row, _is_note, _heads_a_group)
    ):
        return True
    if peer.parent == start.parent and _is_a_carousel(peer) and not any(_is_a_carousel(seed.start) for seed in seeds):
        return True
    if is_jump_link(peer) and not is_jump_link(start):
        return True
    if peer.tag == "tr" and _repeats_first_row(peer) and not _repeats_first_row(start):
        peer = next(elements(peer.parent or ()))
    is_first = next(elements(peer.previous_siblings), None) is None
    return is_first and len(seeds[0].members) == 1 and _heads_the_list(peer, seeds[0])


def _class_words(element: Element) -> set[str]:
    return {word for name in class_stems(element) for word in split_words(name)}


def _is_a_carousel(element: Element) -> bool:
    """Return whether most of the element's text is in a carousel. A record's own carousel has only its images.

    <li class=result><h2>Trending</h2> <ol class=carousel><li>Cap $5 <li>Hat $6</ol></li>
    """
    carousel = element.select_one(_CAROUSELS)
    return carousel is not None and 2 * len(visible_text(carousel)) > len(visible_text(element))


def _repeats_first_row(row: Element) -> bool:
    return short_text(row) == short_text(next(elements(row.parent or (row,))))


def _is_note(row: Element) -> bool:
    cells = list(islice(elements(row), 2))
    return len(cells) == 1 and cells[0].attr("colspan") not in (None, "1")


def _heads_a_group(row: Element) -> bool:
    """Return whether the row has only a bold text in its first cell, and further cells that are empty."""
    first, *others = [*elements(row)] or [row]
    is_bold = first.tag == "th" or first.select_one("b, strong, h2, h3, h4") is not None
    return is_bold and len(others) > 1 and not any(map(short_text, others)) and row.select_one("a[href], img") is None


def _heads_the_list(first: Element, seed: Seed) -> bool:
    """Return whether the first row has no figures though the example has, or holds the user's names for the values."""
    texts, example_texts = _cell_texts(first), _cell_texts(seed.start)
    if len(example_texts) < 2:
        return False
    if first.tag == "tr" and any(map(is_figure, example_texts)) and not re.search(r"\d", first.text):
        return True
    are_short = all(len(text) < _LONGEST_HEADING and ":" not in text for text in texts)
    if not are_short or first.parent != seed.start.parent or _count_names(example_texts, seed.names):
        return False
    return 2 * _count_names(texts, seed.names) >= max(len(seed.names), 1)


def _cell_texts(row: Element) -> list[str]:
    return [short_text(cell) for cell in islice(elements(row), _CELLS)]


def _count_names(texts: list[str], names: Sequence[str]) -> int:
    return sum(any(mentions_name(text, name) for name in names) for text in texts)


def nested_doubles(weights: dict[Element, float]) -> list[Element]:
    """Return the less similar one of each two peers of which one lies inside the other."""
    wanted = {peer: weight for peer, weight in weights.items() if weight > 0}
    pairs = ((peer, outer) for peer in wanted for outer in elements(peer.ancestors) if outer in wanted)
    return [min(pair, key=wanted.__getitem__) for pair in pairs if abs(wanted[pair[0]] - wanted[pair[1]]) > _TIED]


def rivals_for_a_value(weights: dict[Element, float], first_values: dict[Element, Element]) -> list[Element]:
    """Return the peers whose first value is also that of a more similar one: they are its wrappers or its parts."""
    owners: dict[Element, Element] = {}
    peers = sorted((peer for peer in first_values if weights[peer] > 0), key=lambda peer: -weights[peer])
    return [peer for peer in peers if owners.setdefault(first_values[peer], peer) != peer]


def repeated_links(weights: dict[Element, float], seeds: Sequence[Seed]) -> list[Element]:
    """Return the peers with a text such as "More" or "Cached", which stands beside every result."""
    texts = {peer: short_text(peer) for peer, weight in weights.items() if weight > 0}
    repeated = {text for text, count in Counter(texts.values()).items() if text and count >= _FEWEST_REPEATS}
    if any(texts.get(seed.start) in repeated for seed in seeds):
        return []
    return [peer for peer, text in texts.items() if text in repeated and weights[peer] < _BEYOND_SUSPICION]
