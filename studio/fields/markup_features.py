"""Features, each from 0 to 1, that compare the markup and the texts around a candidate with those around the target."""

from rapidfuzz.distance import LCSseq

from studio.features import HEADINGS, element_of
from studio.fields.candidate import FieldCandidate
from studio.fields.paths import nearest_mark, path_names, same_marks, tags_in
from studio.fields.target import Target
from studio.fields.text_similarity import meanings_of, mentions, same_label, words_of
from studio.page import is_shown

_ASIDE = words_of("nav footer aside menu sidebar comment related breadcrumb widget modal")
_ROLES = ({"a"}, HEADINGS, {"h1"}, {"li"})
_NO_CONTENT = "[aria-hidden=true], button, label, form"
_LABEL_WORDS = 3


def marks(target: Target, found: FieldCandidate) -> float:
    """How alike the words of their classes and ids are, with those of the elements above them."""
    return same_marks(target.fingerprint.path, found.path)


def own_marks(target: Target, found: FieldCandidate) -> float:
    """How alike the words of their nearest class or id are."""
    old, new = nearest_mark(target.fingerprint.path), nearest_mark(found.path)
    return len(old & new) / (len(old | new) or 1)


def tags(target: Target, found: FieldCandidate) -> float:
    """How alike the last four tags of their paths are."""
    return LCSseq.normalized_similarity(tags_in(target.fingerprint.path)[-4:], tags_in(found.path)[-4:])


def own_tag(target: Target, found: FieldCandidate) -> float:
    return tags_in(target.fingerprint.path)[-1:] == tags_in(found.path)[-1:]


def role(target: Target, found: FieldCandidate) -> float:
    """How far they agree in being in a link, a heading, the main heading and a list item."""
    old, new = (set(tags_in(path)[-3:]) for path in (target.fingerprint.path, found.path))
    return sum(old.isdisjoint(kind) == new.isdisjoint(kind) for kind in _ROLES) / len(_ROLES)


def main_heading(target: Target, found: FieldCandidate) -> float:
    """Whether it is in an `h1`, and the target was in one or is called a title."""
    was_title = "h1" in tags_in(target.fingerprint.path) or "title" in meanings_of(target.prop.name)
    return was_title and "h1" in tags_in(found.path)[-3:]


def named(target: Target, found: FieldCandidate) -> float:
    """How well its classes, or those just above it, say the property's name.

    <div class="byline">
      <a>Ada Quill</a>    is named for a property called "author"
    </div>
    """
    return path_names(target.prop.name, found.path)


def aside(target: Target, found: FieldCandidate) -> float:
    """Whether it is in a menu, a footer, a comment or the like, as the target was not."""
    return not _ASIDE.isdisjoint(words_of(found.path) - words_of(target.fingerprint.path))


def whole(target: Target, found: FieldCandidate) -> float:
    """The share of its values that are no mere piece of a text; 1 if the target was a piece too."""
    return 1 if target.was_piece else found.whole_share


def attribute(target: Target, found: FieldCandidate) -> float:
    """Whether it is read from the same attribute as before, or as before from none."""
    is_same_kind_of_address = target.is_address and found.is_image == (target.prop.value_type == "image")
    return target.prop.attribute == found.attribute or is_same_kind_of_address


def text_before(target: Target, found: FieldCandidate) -> float:
    return same_label(target.fingerprint.before, found.fingerprint.before)


def text_after(target: Target, found: FieldCandidate) -> float:
    return same_label(target.fingerprint.after, found.fingerprint.after)


def heading(target: Target, found: FieldCandidate) -> float:
    """How alike their headings are. A column's heading may have become a label, or the other way round."""
    old, new = target.fingerprint, found.fingerprint
    pairs = (old.heading, new.heading), (old.heading, new.before), (old.before, new.heading)
    return max(same_label(*pair) for pair in pairs)


def labelled_by_name(target: Target, found: FieldCandidate) -> float:
    """How well its label or heading says the property's name."""
    labels = (found.fingerprint.before, found.fingerprint.heading)
    return max((mentions(target.prop.name, one) for one in labels if len(one.split()) <= _LABEL_WORDS), default=0)


def place(target: Target, found: FieldCandidate) -> float:
    """How alike their positions in the record are."""
    return 1 - abs(target.fingerprint.place - found.fingerprint.place)


def hidden(target: Target, found: FieldCandidate) -> float:
    """Whether it is hidden, or a part of a form or a button."""
    element = element_of(found.sightings[0].node)
    return element is not None and (bool(element.closest(_NO_CONTENT)) or not is_shown(element))
