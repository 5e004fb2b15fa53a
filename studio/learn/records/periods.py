"""Records of siblings that all look alike, which only counting tells apart."""

import math
from collections.abc import Sequence
from itertools import islice

from studio.features import class_stems, elements, is_figure, short_text
from studio.learn.records.signature import Seed
from studio.page import Element

_UNUSED = 4  # Elements that a record may have after its last value.


def period_of(seeds: Sequence[Seed]) -> int:
    """How many elements a record has: what fits the examples' distance, and repeats best."""
    first, size = seeds[0].start, max(sum(1 for _ in elements(seed.members)) for seed in seeds)
    apart = math.gcd(*(_index(seed.start) - _index(first) for seed in seeds if seed.start.parent == first.parent))
    signs = [_sign(one) for one in (first, *islice(elements(first.next_siblings), 60))]
    fitting = [period for period in range(size, size + _UNUSED + 1) if apart % period == 0]
    return max(fitting or [size], key=lambda period: (round(_agreement(signs, period), 1), -period))


def in_phase(peers: list[Element], start: Element, period: int) -> list[Element]:
    phase = _index(start) % period
    parents = dict.fromkeys(peer.parent for peer in peers if peer.parent)
    starts = {one for parent in parents for one in islice(elements(parent), phase, None, period)}
    return [peer for peer in peers if peer in starts]


def _index(element: Element) -> int:
    return sum(1 for _ in elements(element.previous_siblings))


def _sign(element: Element) -> object:
    inner = tuple(one.tag for one in islice(element.iter_elements(), 3))
    return element.tag, class_stems(element), inner, is_figure(short_text(element))


def _agreement(signs: Sequence[object], period: int) -> float:
    pairs = list(zip(signs, signs[period:], strict=False))
    return sum(one == other for one, other in pairs) / len(pairs) if pairs else 0.0
