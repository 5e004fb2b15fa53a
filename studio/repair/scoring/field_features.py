"""The signs that a candidate is the wanted property, each from 0 to 1. weights.py says how much each counts."""

import math
from collections.abc import Callable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from studio.learn.remembering.samples import abridged, spread, squeezed
from studio.page import Element
from studio.repair.candidates.columns import Candidate
from studio.repair.scoring.paths import nearest_mark, path_names, same_marks, tags_in
from studio.repair.scoring.structured_data_features import in_title, stated, stated_by_marks, stated_by_name, twin
from studio.repair.scoring.text_similarity import (
    cosine,
    meanings_of,
    mentions,
    ratio,
    same_label,
    spellings,
    trigrams,
    words_of,
)
from studio.repair.target import Wanted

Sign = Callable[[Wanted, Candidate], float]
_ASIDE = frozenset({"nav", "footer", "aside", "menu", "sidebar", "comment", "related", "breadcr", "widget", "modal"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})


def same_values(wanted: Wanted, found: Candidate) -> float:
    """It holds exactly the remembered values, and no others."""
    now = {squeezed(abridged(text)) for text in spread(found.every, len(wanted.squeezed) + 200)}
    share = sum(value in now for value in wanted.squeezed) / (len(wanted.squeezed) or 1)
    return share * (ratio(wanted.traits.count / wanted.records, len(found.every) / len(found.texts)) or 1)


def near_values(wanted: Wanted, found: Candidate) -> float:
    """The same, but for small edits."""
    now = [squeezed(abridged(text)) for text in spread(found.every, 40)]
    best = [process.extractOne(old, now, scorer=fuzz.ratio, score_cutoff=50) for old in spread(wanted.squeezed, 6)]
    return sum(hit[1] / 50 - 1 for hit in best if hit) / (len(best) or 1)


def shape(wanted: Wanted, found: Candidate) -> float:
    return 1 / (1 + found.shape.distance(wanted.shape) ** 2 / 4) if wanted.traits.values else 0.5


def length(wanted: Wanted, found: Candidate) -> float:
    return (
        max(1 - abs(math.log((found.length + 2) / (wanted.traits.length + 2))) / 3, 0) if wanted.traits.length else 0.7
    )


def items(wanted: Wanted, found: Candidate) -> float:
    """It has as many values in each record."""
    usual = wanted.traits.count / (wanted.records * wanted.traits.filled or 1) or (3 if wanted.prop.is_list else 1)
    return math.sqrt(ratio(usual, len(found.every) / len(found.texts)))


def same_count(wanted: Wanted, found: Candidate) -> float:
    return wanted.prop.is_list and wanted.traits.count == len(found.every)


def filled(wanted: Wanted, found: Candidate) -> float:
    return 1 - abs(wanted.traits.filled - len(found.texts) / len(found.field.records))


def variety(wanted: Wanted, found: Candidate) -> float:
    return 1 - abs(wanted.traits.variety - len(set(found.every)) / len(found.every))


def marks(wanted: Wanted, found: Candidate) -> float:
    """The words of its classes and ids, and of those above it."""
    return same_marks(wanted.traits.path, found.path)


def own_marks(wanted: Wanted, found: Candidate) -> float:
    """The words of its nearest class or id."""
    old, new = nearest_mark(wanted.traits.path), nearest_mark(found.path)
    return len(old & new) / (len(old | new) or 1)


def tags(wanted: Wanted, found: Candidate) -> float:
    return LCSseq.normalized_similarity(tags_in(wanted.traits.path)[-4:], tags_in(found.path)[-4:])


def own_tag(wanted: Wanted, found: Candidate) -> float:
    return tags_in(wanted.traits.path)[-1:] == tags_in(found.path)[-1:]


def role(wanted: Wanted, found: Candidate) -> float:
    """It is, or is not, in a link, a heading and a list item, as before."""
    old, new = (set(tags_in(path)[-3:]) for path in (wanted.traits.path, found.path))
    return sum(old.isdisjoint(kind) == new.isdisjoint(kind) for kind in ({"a"}, _HEADINGS, {"h1"}, {"li"})) / 4


def main_heading(wanted: Wanted, found: Candidate) -> float:
    return "h1" in tags_in(found.path)[-3:] and (
        "h1" in tags_in(wanted.traits.path) or "title" in meanings_of(wanted.prop.name)
    )


def named(wanted: Wanted, found: Candidate) -> float:
    """Its classes, or those just above it, hold the property's name."""
    return path_names(wanted.prop.name, found.path)


def aside(wanted: Wanted, found: Candidate) -> float:
    """It is in a menu, a footer or the like, as the old one was not."""
    return not _ASIDE.isdisjoint(words_of(found.path) - words_of(wanted.traits.path))


def whole(wanted: Wanted, found: Candidate) -> float:
    """It is an element's text or an attribute, not a piece of one, unless the old value was a piece too."""
    share = sum(places[0].is_whole for places in found.places.values()) / len(found.places)
    return 1 if wanted.was_piece else share


def attribute(wanted: Wanted, found: Candidate) -> float:
    """It is read from the same attribute as before, or as before from none."""
    place = next(iter(found.places.values()))[0]
    return wanted.prop.attribute == place.attribute or (
        wanted.is_address and place.is_image == (wanted.prop.value_type == "image")
    )


def _origin(name: str) -> Sign:
    return lambda wanted, found: found.origin == name


def vocabulary(wanted: Wanted, found: Candidate) -> float:
    return cosine(wanted.trigrams, trigrams(found.sample))


def spelling(wanted: Wanted, found: Candidate) -> float:
    return cosine(wanted.spellings, spellings(found.sample))


def text_before(wanted: Wanted, found: Candidate) -> float:
    return same_label(wanted.traits.before, found.traits.before)


def text_after(wanted: Wanted, found: Candidate) -> float:
    return same_label(wanted.traits.after, found.traits.after)


def heading(wanted: Wanted, found: Candidate) -> float:
    """A column's heading may have become a label, or the other way round."""
    old, new = wanted.traits, found.traits
    pairs = (old.heading, new.heading), (old.heading, new.before), (old.before, new.heading)
    return max(same_label(*pair) for pair in pairs)


def labelled_by_name(wanted: Wanted, found: Candidate) -> float:
    labels = [label for label in (found.traits.before, found.traits.heading) if len(label.split()) < 4]
    return max((mentions(wanted.prop.name, label) for label in labels), default=0)


def place(wanted: Wanted, found: Candidate) -> float:
    return 1 - abs(wanted.traits.place - found.traits.place)


def hidden(wanted: Wanted, found: Candidate) -> float:
    node = found.sightings[0].node
    element = node if isinstance(node, Element) else node.parent
    return isinstance(element, Element) and bool(element.closest("[hidden], [aria-hidden=true], button, label, form"))


def _table(*signs: Sign) -> dict[str, Sign]:
    return {sign.__name__: sign for sign in signs}


QUICK = _table(same_values, near_values, length, items, same_count, filled, variety, whole, attribute)
QUICK |= _table(marks, own_marks, tags, own_tag, role, main_heading, named, aside, shape)
QUICK |= _table(twin, stated, stated_by_name, stated_by_marks, in_title)
QUICK |= {f"from_{origin}": _origin(origin) for origin in ("rule", "stated", "steps", "part")}
SLOW = _table(vocabulary, spelling, text_before, text_after, heading, labelled_by_name, place, hidden)
