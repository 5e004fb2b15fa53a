"""The signs that a candidate is the wanted property, each from 0 to 1. weights.py says how much each counts."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from studio.learn.remembering.samples import abridged, spread, squeezed
from studio.page import Element
from studio.verify.repair.candidates import Candidate
from studio.verify.repair.paths import marks_in, nearest_mark, path_names, same_marks, tags_in
from studio.verify.repair.wanted import Wanted
from studio.verify.repair.words import (
    Bag,
    cosine,
    meanings_of,
    mentions,
    ratio,
    same_label,
    spellings,
    trigrams,
    words_of,
)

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


def twin(wanted: Wanted, found: Candidate) -> float:
    """The page states it for machines where it stated the old value."""
    return not set(wanted.traits.twins).isdisjoint(found.field.stated.get(found.values, ()))


def stated(wanted: Wanted, found: Candidate) -> float:
    return found.values in found.field.stated


def stated_by_name(wanted: Wanted, found: Candidate) -> float:
    """The page states it for machines under the property's name."""
    return max((_names(wanted.prop.name, address) for address in found.field.stated.get(found.values, ())), default=0)


def stated_by_marks(wanted: Wanted, found: Candidate) -> float:
    """The same, under the words of the old classes."""
    old, addresses = marks_in(wanted.traits.path), found.field.stated.get(found.values, ())
    return max((cosine(old, dict.fromkeys(meanings_of(address), 1)) for address in addresses), default=0)


def in_title(wanted: Wanted, found: Candidate) -> float:
    """It is the best part of the page's title, as a property called a title tends to be."""
    title = found.field.title
    return (
        "title" in meanings_of(wanted.prop.name) and found.every[0] in title and ratio(len(found.every[0]), len(title))
    )


def whole(wanted: Wanted, found: Candidate) -> float:
    """It is an element's text or an attribute, not a piece of one, unless the old value was a piece too."""
    share = sum(places[0].is_whole for places in found.places.values()) / len(found.places)
    return max(share, 0.8 * wanted.was_piece)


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

# What the right candidate can be expected to show, by which the bar for a property is set.
BAR: dict[str, Callable[[Wanted], float]] = {
    "nothing": lambda wanted: 1,
    "had_before": lambda wanted: bool(wanted.traits.before),
    "had_after": lambda wanted: bool(wanted.traits.after),
    "had_heading": lambda wanted: bool(wanted.traits.heading),
    "had_twin": lambda wanted: bool(wanted.traits.twins),
    "had_name": lambda wanted: path_names(wanted.prop.name, wanted.traits.path),
    "had_vocabulary": lambda wanted: _likeness_within(wanted, trigrams),
    "had_spelling": lambda wanted: _likeness_within(wanted, spellings),
    "had_repeats": lambda wanted: 1 - wanted.traits.variety,
    "had_gaps": lambda wanted: 1 - wanted.traits.filled,
    "is_address": lambda wanted: wanted.is_address,
    "is_list": lambda wanted: wanted.prop.is_list,
}


def _likeness_within(wanted: Wanted, bag: Callable[[Iterable[str]], Bag]) -> float:
    """Of one half of its remembered values to the other."""
    values = wanted.traits.values
    return cosine(bag(values[::2]), bag(values[1::2])) if len(values) > 1 else 0.3 * len(values)


@lru_cache(maxsize=4096)
def _names(name: str, address: str) -> float:
    """In `@Book.author.name`, the first key says what the value is, and `name` only which part of it."""
    kind, *keys = address.split(".") if address.startswith("@") else ("", address)
    plain = [key for key in keys[1:] if key not in ("name", "text", "itemListElement", "value")]
    about_the_site = 0.5 if kind in ("@WebSite", "@Organization", "@ImageObject", "@BreadcrumbList", "@WebPage") else 1
    own = mentions(name, plain[-1]) if plain else mentions(name, keys[0]) if keys else 0
    return about_the_site * own * (0.6 if not kind else 1 / (1 + 0.3 * len(plain)))
