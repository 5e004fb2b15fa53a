"""What makes one list the page's main one. Each heuristic is a positive number, and its weight is a power."""

from collections.abc import Callable, Sequence
from math import prod
from statistics import median

from studio.discover.regions.measurements import Evidence
from studio.discover.regions.segmentation import Stretch
from studio.features import NodeStats

_MOST_CELLS = 8


def fan_out(found: Evidence) -> float:
    """Many records."""
    return found.count


def content_size(found: Evidence) -> float:
    """Much text. One huge record counts as a few usual ones."""
    most = 3 * median(found.sizes)
    return 1 + found.count * sum(min(size, most) for size in found.sizes) / len(found.sizes)


def tag_count(found: Evidence) -> float:
    """Many elements that hold something."""
    return 1 + found.count * median(found.each("tags"))


def repeated_paths(found: Evidence) -> float:
    """Many paths that recur from record to record. Like cells of a row have one path, and count each."""
    return 1 + found.count * max(found.cut.paths, min(*found.each("leaves"), _MOST_CELLS))


def link_pattern(found: Evidence) -> float:
    """Each record has a link with a text of its own, as long as a title."""
    titles = {found.outline.text_of(link) for link in found.links}
    return 0.2 + sum(min(len(title), 30) for title in titles) / 30 / len(found.sample)


def query_words(found: Evidence) -> float:
    """The records hold the words that were searched for."""
    return 0.2 + found.share(any(word in text.casefold() for word in found.keywords) for text in found.texts)


def regularity(found: Evidence) -> float:
    """The records have one shape."""
    return 0.01 + found.cut.regularity


def evenness(found: Evidence) -> float:
    """The records have like sizes."""
    middle = median(found.sizes) + 10
    return sum(min(size + 10, middle) / max(size + 10, middle) for size in found.sizes) / len(found.sizes)


def closeness(found: Evidence) -> float:
    """Little stands between the records."""
    held = 1 + found.size
    return held / (held + found.cut.skipped)


def variety(found: Evidence) -> float:
    """The records differ in their words."""
    return len(set(found.texts)) / len(found.texts)


def prominence(found: Evidence) -> float:
    """No mark-up calls the list navigation or an advert, or hides it."""
    return 0.1 if found.furniture else 1


def plain_text(found: Evidence) -> float:
    """Not all is link, as it is in a menu."""
    linked = sum(found.each("link_size")) / (1 + sum(found.sizes))
    is_bare = median(found.each("leaves")) <= (2 if linked > 0.9 else 1)
    return 1.1 - (linked if is_bare else min(linked, 0.5))


def wholeness(found: Evidence) -> float:
    """Where records have links, each starts with its own, and not with the tail of the one before."""
    if 2 * len(found.links) < len(found.sample):
        return 0.7
    return 0.2 + found.share(next((t.links for t in record if t.size > 12 or t.links), 0) for record in found.sample)


def singleness(found: Evidence) -> float:
    """A record is not several: neither a run that holds the start of another, nor a row of a grid."""
    return 1 - 0.85 * found.share(_holds_another(record) or _is_grid_row(record) for record in found.sample)


def _holds_another(record: Stretch) -> bool:
    return record[0].leaves > 1 and any(_are_twins(record[0], twig) for twig in record[1:])


def _is_grid_row(record: Stretch) -> bool:
    while len(record) == 1:
        record = [child for child in record[0].children if child.leaves]
    return bool(record) and all(twig.leaves > 1 and twig.tags > 1 and _are_twins(record[0], twig) for twig in record)


def _are_twins(one: NodeStats, other: NodeStats) -> bool:
    if one.tag == other.tag == "tr" and one.leaves >= len(one.children) == len(other.children) <= other.leaves:
        return len(one.children) > 1
    paths, others = ({part for part in twig.shape if part > 0} for twig in (one, other))
    return one.opening == other.opening and other.leaves > 1 and len(paths & others) >= 0.75 * len(others)


Heuristic = Callable[[Evidence], float]

# Those that choose the region. Users can switch each off.
HEURISTICS: dict[str, tuple[Heuristic, float]] = {
    "fan-out": (fan_out, 0.5),
    "content-size": (content_size, 1.5),
    "tag-count": (tag_count, 0.25),
    "repeated-paths": (repeated_paths, 1),
    "link-pattern": (link_pattern, 0.75),
    "query-words": (query_words, 0.5),
}
# Those that tell records from other siblings. They always apply.
CHECKS: dict[Heuristic, float] = {
    regularity: 1.5,
    evenness: 1,
    closeness: 1,
    variety: 0.5,
    prominence: 1.5,
    plain_text: 0.75,
    wholeness: 1,
    singleness: 1,
}


def score(found: Evidence, names: Sequence[str]) -> float:
    """The heuristics that are on share the weight of those that are off."""
    scale = sum(weight for _, weight in HEURISTICS.values()) / sum(HEURISTICS[name][1] for name in names)
    chosen = [*((HEURISTICS[name][0], HEURISTICS[name][1] * scale) for name in names), *CHECKS.items()]
    return float(prod(heuristic(found) ** weight for heuristic, weight in chosen))
