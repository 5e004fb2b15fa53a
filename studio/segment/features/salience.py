"""The features that make a region its page's main list.

Each function returns a positive number. The feature, under the function's name in weights.py, is its logarithm.
"""

from collections.abc import Callable, Collection, Sequence
from math import log
from statistics import median

from studio.features import NodeStats
from studio.segment.region import Region, SiblingRange
from studio.segment.weights import SALIENCE_LIMITS as LIMIT
from studio.segment.weights import SEGMENTATION


def fan_out(region: Region) -> float:
    """Return the number of records."""
    return region.count


def content_size(region: Region) -> float:
    """Return the amount of text. One huge record counts as a few usual ones."""
    most = LIMIT["huge_record"] * region.usual_size
    return 1 + region.count * sum(min(size, most) for size in region.sizes) / len(region.sizes)


def tag_count(region: Region) -> float:
    """Return the number of elements that hold something."""
    return 1 + region.count * median(sum(node.tags for node in record) for record in region.sample)


def repeated_paths(region: Region) -> float:
    """Return the number of paths that recur from record to record. Like cells of a row count as one each."""
    return 1 + region.count * max(region.common_paths, min(*region.leaves, LIMIT["cells"]))


def link_pattern(region: Region) -> float:
    """Return the share of records that have a link with a text of its own, as long as a title."""
    titles = {region.stats.text_of(link) for link in region.links}
    return LIMIT["floor"] + sum(min(len(title) / LIMIT["title_size"], 1) for title in titles) / len(region.sample)


def query_words(region: Region) -> float:
    """Return the share of records that hold a word that was searched for."""
    hits = (any(word in text.casefold() for word in region.keywords) for text in region.texts)
    return LIMIT["floor"] + region.share(hits)


def regularity(region: Region) -> float:
    """Return how alike the records are built."""
    return LIMIT["regularity_floor"] + region.regularity


def evenness(region: Region) -> float:
    """Return how close the records' sizes are to the usual one."""
    usual = region.usual_size + LIMIT["size_slack"]
    sizes = [size + LIMIT["size_slack"] for size in region.sizes]
    return sum(min(size, usual) / max(size, usual) for size in sizes) / len(sizes)


def closeness(region: Region) -> float:
    """Return the share of the text from the first record to the last that is in records."""
    held = 1 + region.size
    return held / (held + region.skipped)


def variety(region: Region) -> float:
    """Return the share of the records' texts that are distinct."""
    return len(set(region.texts)) / len(region.texts)


def prominence(region: Region) -> float:
    """Return 1, or less where markup hides the list or calls it navigation, an advert or a carousel."""
    if region.boilerplate_around:
        return LIMIT["boilerplate"]
    return LIMIT["aside"] if region.is_in_aside else 1


def plain_text(region: Region) -> float:
    """Return the share of the text that is outside links, and at least half for records of several values.

    <li><a>Home</a>
    <li><a>Contact</a>      A menu is all link.
    """
    linked = region.link_share
    is_bare = region.usual_leaves <= (2 if linked > LIMIT["all_link"] else 1)
    return LIMIT["plain_text_floor"] + 1 - (linked if is_bare else min(linked, LIMIT["linked_values"]))


def wholeness(region: Region) -> float:
    """Return the share of records that open with their link, or a half where few have one.

    <a>First title</a> | <p>First summary</p>
    <a>Second title</a> | <p>Second summary</p>      Cut at the bars, each has the tail of the one before.
    """
    has_links = 2 * len(region.links) >= len(region.sample)
    whole = region.share(map(_opens_with_link, region.sample)) if has_links else LIMIT["unlinked_wholeness"]
    return LIMIT["floor"] + whole


def _opens_with_link(record: SiblingRange) -> bool:
    return next((bool(node.links) for node in record if node.links or node.size > LIMIT["bullet_size"]), False)


def singleness(region: Region) -> float:
    """Return 1, less most of the share of records that are really several.

    <div class=row> <div class=card>…</div> <div class=card>…</div> </div>
    <div class=row> <div class=card>…</div> <div class=card>…</div> </div>
    """
    are_several = (_holds_another(record) or _is_grid_row(record) for record in region.sample)
    return 1 - LIMIT["several_records"] * region.share(are_several)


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
    are_alike = len(paths & other_paths) >= LIMIT["twin_paths"] * len(other_paths)
    return one.opening == other.opening and other.leaves > 1 and are_alike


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
