"""Features, each from 0 to 1, that compare what a column is to its records with what the property was to its own.

They need neither the old values nor the old markup, so they carry a property through a redesign that keeps neither.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from studio.features import HEADINGS, spread
from studio.fields import Target, meanings_of, mentions, ratio, tags_in
from studio.learn import ValueLocation
from studio.page import is_struck, visible_text
from studio.repair.candidates.columns import Candidate
from studio.repair.candidates.cuts import RUNNING_NUMBER
from studio.repair.candidates.kinds import kind_of

_KINDS_OF_TYPES = {"date": "date", "money": "price"}
_NAMED_KINDS = ("date", "price", "year", "rating", "duration", "area", "location", "company", "size", "phone", "email")
_FORMER = meanings_of("old was former previous original regular list rrp strike struck")
_JOINT = re.compile(rf"{RUNNING_NUMBER.pattern}|\s[-–—|·•∙*]\s")  # A mask has * for a rare sign.
_STUDIED = 4  # Values whose markup is looked at.
_PARAGRAPH = 70  # Characters.
_PRICES = 60  # Characters of a text that may be a price or two.
_CAPTION = 30  # Characters of a link's text that is a label, and no title.


@lru_cache(maxsize=256)
def expected_kind(target: Target) -> str:
    """The kind of values that its type, its name or its old values suggest, such as "date"; empty for any text."""
    if target.is_address:
        return "image" if target.prop.value_type == "image" or target.prop.attribute == "src" else "link"
    return _KINDS_OF_TYPES.get(target.prop.type) or _suggested_kind(target.prop.name, target.texts)


def _suggested_kind(name: str, texts: list[str]) -> str:
    named = next((kind for kind in _NAMED_KINDS if mentions(kind, name) == 1), "")
    return named or (kind_of([text.replace("0", "1") for text in texts]) if texts else "")


def same_kind(target: Target, found: Candidate) -> float:
    """Whether both are dates, prices or the like, in whatever format."""
    return not target.is_address and bool(found.kind) and found.kind == expected_kind(target)


def other_kind(target: Target, found: Candidate) -> float:
    """Whether it is plainly something that the target was not, as "2 hours ago" is no count of comments."""
    return bool(found.kind) and found.kind != expected_kind(target)


def lost_kind(target: Target, found: Candidate) -> float:
    """Whether the target was a date, a price or the like, and it is not."""
    return expected_kind(target) not in ("", found.kind)


def only_of_kind(target: Target, found: Candidate) -> float:
    """The share of the records' links, images, dates or prices that the wrapper needs, if the target was one.

    It is 1 for the only date, and also for each of two links where the wrapper has two: what is left must be the other.
    """
    if not found.kind or found.kind != expected_kind(target):
        return 0
    needed = sum(expected_kind(one) == found.kind for one in target.peers) or 1
    return min(needed / max(found.record_set.roles.count(found.kind), 1), 1)


def first_of_kind(target: Target, found: Candidate) -> float:
    """Whether it is the records' first link, image, date or price, and the target is called just that."""
    return meanings_of(target.prop.name) == meanings_of(found.kind) and found.record_set.roles.is_first(found)


def is_title(target: Target, found: Candidate) -> float:
    """The share of its values that are the records' titles or cut from them, if the target was the title."""
    return _share_of_titles(found) if _was_title(target) else 0


def takes_title(target: Target, found: Candidate) -> float:
    """The same share, if the target was not the title."""
    return 0 if _was_title(target) else _share_of_titles(found)


def is_summary(target: Target, found: Candidate) -> float:
    """How near it comes to being the records' longest text, if the target was a summary by its name or its length."""
    was_summary = meanings_of(target.prop.name) == meanings_of("summary") or target.fingerprint.length >= _PARAGRAPH
    if not was_summary or target.is_address or _was_title(target):
        return 0
    return ratio(found.length, found.record_set.roles.longest) * min(found.length / _PARAGRAPH, 1)


def title_link(target: Target, found: Candidate) -> float:
    """The share of its addresses that the titles lead to, if the target was the records' own link."""
    was_own = meanings_of(target.prop.name) <= {"link", "title"} or _was_in_heading(target)
    if not (was_own and expected_kind(target) == "link"):
        return 0
    return sum(text in found.record_set.roles.title_links for text in found.every) / len(found.every)


def captioned(target: Target, found: Candidate) -> float:
    """How well the short texts of its links say the property's name.

    <a href="/files/3ed3">Agenda</a>    for a property called "agenda" or "agenda link"
    """
    name = " ".join(meanings_of(target.prop.name) - {"link"})
    if found.kind != "link" or not name:
        return 0
    links = [places[0].element for places in spread(list(found.places.values()), _STUDIED)]
    captions = (visible_text(link) or link.attr("title") or link.attr("aria-label") or "" for link in links)
    return sum(mentions(name, caption) for caption in captions if len(caption) <= _CAPTION) / len(links)


def named_by_discovery(target: Target, found: Candidate) -> float:
    """How well the name that discovery would give it says the property's name."""
    return 0 if target.is_address else mentions(target.prop.name, found.name)


def struck(target: Target, found: Candidate) -> float:
    """Whether any of its values is struck out or holds a struck-out figure, as the target's were not."""
    path = target.fingerprint.path
    was_struck = not {"del", "s", "strike"}.isdisjoint(tags_in(path))
    if target.is_address or was_struck or _FORMER & meanings_of(f"{target.prop.name} {path.rpartition(' ')[2]}"):
        return 0
    return any(_holds_struck(found.places[at][0], text) for at, [text, *_] in found.texts.items())


def _holds_struck(place: ValueLocation, text: str) -> bool:
    if len(text) > _PRICES or not any(map(str.isdigit, text)):
        return False
    inside = place.element.iter_elements() if place.is_whole else iter(())
    return place.is_struck or any(is_struck(one) and one.text.strip() and one.text.strip() in text for one in inside)


def joins_blocks(target: Target, found: Candidate) -> float:
    """Whether it runs over several blocks, which are more often several values than one."""
    return found.joins_blocks


def gained_part(target: Target, found: Candidate) -> float:
    """Whether each of its values has a running number or a separator, as none of the target's had.

    <h3>1. Oak desk</h3>    <p>321A24 - Published</p>
    """
    if target.is_address or len(found.every) < _STUDIED or not target.remembered:
        return 0
    return all(map(_JOINT.search, found.every)) and not any(map(_JOINT.search, target.texts))


def mixed_markup(target: Target, found: Candidate) -> float:
    """The share of its values whose element is unlike the usual one in tag and class."""
    elements = [places[0].element for places in found.places.values()]
    marks = [(one.tag, (one.attr("class") or "").partition(" ")[0]) for one in elements]
    return 1 - max(map(marks.count, set(marks))) / len(marks)


def _was_title(target: Target) -> bool:
    return not target.is_address and (meanings_of(target.prop.name) == {"title"} or _was_in_heading(target))


def _was_in_heading(target: Target) -> bool:
    return not HEADINGS.isdisjoint(tags_in(target.fingerprint.path)[-3:])


def _share_of_titles(found: Candidate) -> float:
    title = found.record_set.roles.title
    if found.is_address or not title:
        return 0
    pairs = ((texts[0], title.texts[at][0]) for at, texts in found.texts.items() if at in title.texts)
    return sum(own in whole and 2 * len(own) > len(whole) for own, whole in pairs) / len(found.texts)


RoleFeature = Callable[[Target, Candidate], float]
_QUICK = (same_kind, other_kind, lost_kind, only_of_kind, first_of_kind, is_title, takes_title, is_summary, title_link)
_SLOW = (captioned, named_by_discovery, struck, joins_blocks, gained_part, mixed_markup)
QUICK_ROLES: dict[str, RoleFeature] = {feature.__name__: feature for feature in _QUICK}
SLOW_ROLES: dict[str, RoleFeature] = {feature.__name__: feature for feature in _SLOW}
