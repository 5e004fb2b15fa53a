"""The traits of a column of values. The same account is given of a property, and of each candidate to replace it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from studio.learn.remembering.samples import abridged, spread
from studio.learn.remembering.surroundings import heading_of, innermost, path_of, place_in, text_after, text_before
from studio.model.traits import Traits
from studio.page import Node, Page

_STUDIED = 3  # Records whose markup is looked at.


class Sighting(NamedTuple):
    """One record's values for a property, and the node of the first."""

    page: Page
    record: tuple[Node, ...]
    node: Node
    texts: Sequence[str]
    shown: bool = True  # The values are the node's text, not an attribute or JSON.


def describe(sightings: Sequence[Sighting], records: int, kept: int) -> Traits:
    """`records` counts those without a value too. At most `kept` values are kept."""
    texts = [text for sighting in sightings for text in sighting.texts]
    studied = [s._replace(node=innermost(s.node, s.texts[0])) if s.shown else s for s in spread(sightings, _STUDIED)]
    return Traits(
        values=tuple(map(abridged, spread(texts, kept))),
        count=len(texts),
        filled=round(len(sightings) / records, 2),
        variety=round(len(set(texts)) / len(texts), 2),
        length=sorted(map(len, texts))[len(texts) // 2],
        path=Counter(path_of(s.node, s.record[0].parent) for s in studied).most_common(1)[0][0],
        before=_agreed(text_before(s.node, s.texts[0]) for s in studied),
        after=_agreed(text_after(s.node, s.texts[0]) for s in studied if len(s.texts) == 1),
        heading=_agreed(heading_of(s.node, s.page) for s in studied),
        place=round(sum(place_in(s.node, s.record) for s in studied) / len(studied), 2),
    )


def _agreed(texts: Iterable[str]) -> str:
    """What most of them say."""
    counts = Counter(texts)
    return next((text for text, count in counts.most_common(1) if count > counts.total() / 2), "")
