"""What stands among a list's records, looks much like them, and is none."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from studio.features import class_stems, elements, is_figure, is_heading_row, mentions_name, short_text, split_words
from studio.learn.records.signature import Seed
from studio.page import Element

_FRAMES = {"head", "header", "heading", "total", "totals", "footer", "pager", "pagination", "paging", "template"}
_INSERTS = {"ad", "ads", "advert", "advertisement", "sponsor", "sponsored", "promo", "banner", "more", "divider"}
_HEADING = 25  # The longest text that is taken for a column's heading.


def is_stray(peer: Element, seeds: Sequence[Seed]) -> bool:
    """A heading, a total, a note across the table, or something that its class calls an advert."""
    start = seeds[0].start
    own = _words(peer).difference(*(_words(seed.start) for seed in seeds))
    if own & _FRAMES or (own & _INSERTS and not class_stems(peer) & class_stems(start)):
        return True
    if peer.tag == "tr" and (is_heading_row(peer) > is_heading_row(start) or _is_note(peer) > _is_note(start)):
        return True
    is_first = next(elements(peer.previous_siblings), None) is None
    return is_first and len(seeds[0].members) == 1 and _heads_the_list(peer, seeds[0])


def _words(element: Element) -> set[str]:
    return {word for name in class_stems(element) for word in split_words(name)}


def _is_note(row: Element) -> bool:
    cells = list(islice(elements(row), 2))
    return len(cells) == 1 and cells[0].attr("colspan") not in (None, "1")


def _heads_the_list(first: Element, seed: Seed) -> bool:
    """It has words wherever the example has figures, or it holds the very names that the user gave the values."""
    texts, known = ([short_text(cell) for cell in islice(elements(row), 40)] for row in (first, seed.start))
    if len(known) < 2:
        return False
    if first.tag == "tr" and any(map(is_figure, known)) and not re.search(r"\d", first.text):
        return True
    named, also = (sum(any(mentions_name(text, name) for name in seed.names) for text in row) for row in (texts, known))
    short = all(len(text) < _HEADING and ":" not in text for text in texts)
    return short and not also and 2 * named >= max(len(seed.names), 1) and first.parent == seed.start.parent


def nested_doubles(weights: dict[Element, float]) -> list[Element]:
    """Of two like elements, one inside the other, the less likely one."""
    liked = {peer: weight for peer, weight in weights.items() if weight > 0}
    pairs = ((peer, outer) for peer in liked for outer in elements(peer.ancestors) if outer in liked)
    return [min(pair, key=liked.__getitem__) for pair in pairs if abs(liked[pair[0]] - liked[pair[1]]) > 0.05]


def boilerplate(weights: dict[Element, float], seeds: Sequence[Seed]) -> list[Element]:
    """Links such as "More" and "Cached", which stand beside every result."""
    texts = {peer: short_text(peer) for peer, weight in weights.items() if weight > 0}
    repeated = {text for text, count in Counter(texts.values()).items() if text and count >= 3}
    if any(texts.get(seed.start) in repeated for seed in seeds):
        return []
    return [peer for peer, text in texts.items() if text in repeated and weights[peer] < 0.85]
