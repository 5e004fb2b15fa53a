"""The fingerprint of a column of values: of a property, or of a candidate to replace it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from studio.features.fingerprint.surroundings import (
    heading_of,
    innermost,
    path_of,
    place_in,
    shared_path,
    text_after,
    text_before,
)
from studio.features.samples import abridged, spread
from studio.model import Fingerprint
from studio.page import Node, Page

_STUDIED = 3  # Records whose markup is looked at.


class Sighting(NamedTuple):
    """One record's values for a property, and the node of the first."""

    page: Page
    record: tuple[Node, ...]
    node: Node
    texts: Sequence[str]
    shown: bool = True  # The values are the node's text, not an attribute or JSON.


def fingerprint_of(sightings: Sequence[Sighting], records: int, kept: int) -> Fingerprint:
    """The column's fingerprint, with at most `kept` values. `records` counts those without a value too."""
    texts = [text for sighting in sightings for text in sighting.texts]
    studied = [s._replace(node=innermost(s.node, s.texts[0])) if s.shown else s for s in spread(sightings, _STUDIED)]
    return Fingerprint(
        values=tuple(map(abridged, spread(texts, kept))),
        count=len(texts),
        filled=round(len(sightings) / records, 2),
        variety=round(len(set(texts)) / len(texts), 2),
        length=sorted(map(len, texts))[len(texts) // 2],
        path=shared_path([path_of(s.node, s.record[0].parent) for s in studied]),
        before=_agreed(text_before(s.node, s.texts[0]) for s in studied),
        after=_agreed(text_after(s.node, s.texts[0]) for s in studied if len(s.texts) == 1),
        heading=_agreed(heading_of(s.node, s.page) for s in studied),
        place=round(sum(place_in(s.node, s.record) for s in studied) / len(studied), 2),
    )


def _agreed(texts: Iterable[str]) -> str:
    """The text that more than half of them are, or an empty one."""
    counts = Counter(texts)
    return next((text for text, count in counts.most_common(1) if count > counts.total() / 2), "")
