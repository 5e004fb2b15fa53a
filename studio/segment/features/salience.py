"""The features that make a region its page's main list.

Each function returns a positive number. The feature, under the function's name in weights.py, is its logarithm.
"""

from collections.abc import Callable, Collection, Sequence
from math import log
from statistics import median

from studio.features import NodeStats
from studio.segment.region import Region, SiblingRange
from studio.segment.weights import SEGMENTATION

_FLOOR = 0.2  # Added to a share, so that a region which has none of something is not ruled out.
_MOST_CELLS = 8  # Of a row, that count as paths.
_TITLE = 30  # Characters of a link that is surely a title.
_HUGE = 3  # A record counts for at most so many of the usual size.
_SHORT = 12  # Characters of a rank or bullet before a record's link.
_TWIN = 0.75  # The share of a node's paths that its twin has.


def fan_out(region: Region) -> float:
    """Return the number of records."""
    return region.count


def content_size(region: Region) -> float:
    """Return the amount of text. One huge record counts as a few usual ones."""
    most = _HUGE * region.usual_size
    return 1 + region.count * sum(min(size, most) for size in region.sizes) / len(region.sizes)


def tag_count(region: Region) -> float:
    """Return the number of elements that hold something."""
    return 1 + region.count * median(sum(node.tags for node in record) for record in region.sample)


def repeated_paths(region: Region) -> float:
    """Return the number of paths that recur from record to record. Like cells of a row count as one each."""
    return 1 + region.count * max(region.common_paths, min(*region.leaves, _MOST_CELLS))


def link_pattern(region: Region) -> float:
    """Return the share of records that have a link with a text of its own, as long as a title."""
    titles = {region.stats.text_of(link) for link in region.links}
    return _FLOOR + sum(min(len(title), _TITLE) for title in titles) / _TITLE / len(region.sample)


def query_words(region: Region) -> float:
    """Return the share of records that hold a word that was searched for."""
    return _FLOOR + region.share(any(word in text.casefold() for word in region.keywords) for text in region.texts)


def regularity(region: Region) -> float:
    """Return how alike the records are built."""
    return 0.01 + region.regularity


def evenness(region: Region) -> float:
    """Return how close the records' sizes are to the usual one. Ten characters more or less hardly count."""
    usual = region.usual_size + 10
    return sum(min(size + 10, usual) / max(size + 10, usual) for size in region.sizes) / len(region.sizes)


def closeness(region: Region) -> float:
    """Return the share of the text from the first record to the last that is in records."""
    held = 1 + region.size
    return held / (held + region.skipped)


def variety(region: Region) -> float:
    """Return the share of the records' texts that are distinct."""
    return len(set(region.texts)) / len(region.texts)


def prominence(region: Region) -> float:
    """Return 1, or a tenth where markup hides the list or calls it navigation or an advert."""
    return 0.1 if region.boilerplate_around else 1


def plain_text(region: Region) -> float:
    """Return the share of the text that is outside links, and at least half for records of several values.

    <li><a>Home</a>
    <li><a>Contact</a>      A menu is all link.
    """
    linked = region.link_size / (1 + sum(region.sizes))
    is_bare = region.usual_leaves <= (2 if linked > 0.9 else 1)
    return 1.1 - (linked if is_bare else min(linked, 0.5))


def wholeness(region: Region) -> float:
    """Return the share of records that open with their link, or a half where few have one.

    <a>First title</a> | <p>First summary</p>
    <a>Second title</a> | <p>Second summary</p>      Cut at the bars, each has the tail of the one before.
    """
    has_links = 2 * len(region.links) >= len(region.sample)
    return _FLOOR + (region.share(map(_opens_with_link, region.sample)) if has_links else 0.5)


def _opens_with_link(record: SiblingRange) -> bool:
    return next((bool(node.links) for node in record if node.links or node.size > _SHORT), False)


def singleness(region: Region) -> float:
    """Return 1, less most of the share of records that are really several.

    <div class=row> <div class=card>…</div> <div class=card>…</div> </div>
    <div class=row> <div class=card>…</div> <div class=card>…</div> </div>
    """
    return 1 - 0.85 * region.share(_holds_another(record) or _is_grid_row(record) for record in region.sample)


def _holds_another(record: SiblingRange) -> bool:
    return record[0].leaves > 1 and any(_are_twins(record[0], node) for node in record[1:])


def _is_grid_row(record: SiblingRange) -> bool:
    while len(record) == 1:
        record = [child for child in record[0].children if child.leaves]
    return bool(record) and all(node.leaves > 1 and node.tags > 1 and _are_twins(record[0], node) for node in record)


def _are_twins(one: NodeStats, other: NodeStats) -> bool:
    if one.tag == other.tag == "tr" and one.leaves >= len(one.children) == len(other.children) <= other.leaves:
        return len(one.children) > 1
    paths, other_paths = ({part for part in node.shape if part > 0} for node in (one, other))  # Classes are negative.
    return one.opening == other.opening and other.leaves > 1 and len(paths & other_paths) >= _TWIN * len(other_paths)


_SWITCHABLE = (fan_out, content_size, tag_count, repeated_paths, link_pattern, query_words)
_ALWAYS_ON = (regularity, evenness, closeness, variety, prominence, plain_text, wholeness, singleness)
HEURISTICS = {measure.__name__.replace("_", "-"): measure for measure in _SWITCHABLE}  # By the names that users see.


def salience_features(region: Region, heuristics: Collection[str]) -> dict[str, float]:
    """Return the region's features. The `heuristics` that are on share the weight of those that are off."""
    chosen = [HEURISTICS[name] for name in heuristics]
    scale = _weight_of(_SWITCHABLE) / _weight_of(chosen)
    features = {measure.__name__: scale * log(measure(region)) for measure in chosen}
    return features | {measure.__name__: log(measure(region)) for measure in _ALWAYS_ON}


def _weight_of(measures: Sequence[Callable[[Region], float]]) -> float:
    return sum(SEGMENTATION[measure.__name__] for measure in measures)
