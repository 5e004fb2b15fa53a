"""Records of siblings that all look alike, which only counting tells apart.

<p>Cap <p>$5 <p>Wool
<p>Hat <p>$6 <p>Felt      The period is 3.
"""

import math
from collections.abc import Hashable, Sequence
from itertools import islice

from studio.features import class_stems, elements, is_figure, short_text
from studio.page import Element
from studio.segment.examples import Seed

_UNUSED = 4  # Elements that a record may have after its last value.
_COMPARED = 60  # Siblings.


def period_of(seeds: Sequence[Seed]) -> int:
    """Return how many elements a record has: the number that divides the examples' distance and repeats best."""
    first = seeds[0].start
    least = max(len(list(elements(seed.members))) for seed in seeds)
    distance = math.gcd(*(_index(seed.start) - _index(first) for seed in seeds if seed.start.parent == first.parent))
    kinds = [_kind(sibling) for sibling in (first, *islice(elements(first.next_siblings), _COMPARED))]
    periods = [period for period in range(least, least + _UNUSED + 1) if distance % period == 0]
    return max(periods or [least], key=lambda period: (round(_autocorrelation(kinds, period), 1), -period))


def in_phase(peers: list[Element], start: Element, period: int) -> list[Element]:
    """Return the peers whose index among their siblings is that of `start`, give or take whole periods."""
    phase = _index(start) % period
    parents = dict.fromkeys(peer.parent for peer in peers if peer.parent)
    starts = {child for parent in parents for child in islice(elements(parent), phase, None, period)}
    return [peer for peer in peers if peer in starts]


def _index(element: Element) -> int:
    return sum(1 for _ in elements(element.previous_siblings))


def _kind(element: Element) -> Hashable:
    first_tags = tuple(inner.tag for inner in islice(element.iter_elements(), 3))
    return element.tag, class_stems(element), first_tags, is_figure(short_text(element))


def _autocorrelation(kinds: Sequence[Hashable], period: int) -> float:
    """Return the share of siblings that are of the same kind as the one a period later."""
    pairs = list(zip(kinds, kinds[period:], strict=False))
    return sum(one == other for one, other in pairs) / len(pairs) if pairs else 0.0
