"""Names for columns and lists, from what the page calls them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from studio.features import (
    HEADINGS,
    UNLIKELY,
    class_stems,
    column_heading,
    label_before,
    label_of,
    leading_label,
    line_to,
    short_text,
    split_words,
    stable_id,
)
from studio.learn.locations import ValueLocation
from studio.learn.selectors.marks import STYLING, marks_of, tag_test
from studio.model import ValueType, unique_name
from studio.page import Element, Node, Page

_VAGUE = frozenset(
    "a an the js ui el elem element component block box wrap wrapper inner outer container content item items col "  # noqa: SIM905
    "row cell td tr div span text txt value val field data link lnk lbl label main primary secondary default color "
    "small large big bold left right top bottom list entry views ctl css module styles style btn button normal "
    "widget font smalltext base plus spacing none icon column success "
    "result results grid flex muted light dark gray grey".split()
)
_BY_TAG = dict.fromkeys(HEADINGS, "title") | {"time": "date", "address": "address", "cite": "source", "ins": "price"}
_BY_TAG |= {"del": "old price", "figcaption": "caption", "blockquote": "quote", "title": "title"}
_BY_TYPE = {"money": "price", "integer": "number"}
_ASKED = 5  # Places that vote on a name.


def name_for(page: Page, places: Sequence[ValueLocation], kind: ValueType = "text", taken: Iterable[str] = ()) -> str:
    """A valid name that is not taken: from a heading, label, microdata or class, failing those from the type."""
    places = places[:_ASKED]
    given = list(dict.fromkeys(filter(None, _wishes(page, places, kind)))) if places else []
    used = list(taken)
    spelt = [unique_name(_tidied(example)) for example in given[:2]]
    return next((name for name in spelt if name == unique_name(name, used)), None) or unique_name(
        spelt[0] if spelt else kind, used
    )


def _wishes(page: Page, places: Sequence[ValueLocation], kind: ValueType) -> Iterator[str | None]:
    place = places[0]
    line = line_to(place.node, None)[::-1][:3]
    if place.json:
        yield " ".join(split_words(place.json.rpartition(".")[2]))
    if kind in ("link", "image") or place.is_image or place.attribute == "href":
        plain = "image" if kind == "image" or place.is_image else "link"
        owner = column_heading(page, place.element) or _class_name(line[:2], places)
        yield from (plain, f"{owner} {plain}" if owner and plain not in owner else None)
        return
    if place.attribute and place.attribute.startswith("data-"):
        yield place.attribute.removeprefix("data-")
    yield column_heading(page, place.element)
    yield _shared_label(places)
    for element in line[:2]:
        stated = element.attr("itemprop") or element.attr("property") or element.attr("data-label")
        stated = stated or (element.attr("name") if element.tag == "meta" else None)
        yield stated and " ".join(split_words(stated.rpartition(":")[2]))
    own = [element for element in line if element == line[0] or short_text(element) == short_text(line[0])]
    yield _class_name(own, places)
    yield next((_BY_TAG[element.tag] for element in own if element.tag in _BY_TAG), None)
    yield "heading" if any(element.tag in HEADINGS for element in own) else None
    if kind != "text":
        yield _BY_TYPE.get(kind, kind)
    yield _class_name(line[1:2], places, 1) if line[0].tag == "li" else None
    yield _unit(places)
    yield "title" if any(element.tag == "a" for element in own) else "description" if len(place.text) > 80 else "text"


def _shared_label(places: Sequence[ValueLocation]) -> str | None:
    """A text that stands before one record's value only is data."""
    labels = Counter(map(_label, places))
    label, count = labels.most_common(1)[0]
    return label if count > 1 or len(places) == 1 else None


def _label(place: ValueLocation) -> str | None:
    if place.part:
        return leading_label(place.uncut) or label_of(place.node)
    label = label_of(place.node)
    return None if label and place.element.closest("a") and place.text.startswith(label) else label


def _class_name(line: Sequence[Element], places: Sequence[ValueLocation], start: int = 0) -> str | None:
    """The last telling words of a class that all the places have: "price" of `product-card__price`."""
    for height, element in enumerate(line, start):
        others = [other[-1 - height] for place in places if len(other := line_to(place.node, None)) > height]
        shared = [name for name in _good_classes(element) if all(other.has_class(name) for other in others)]
        stems = sorted(name for name in class_stems(element) if name.endswith(("_", "--")))
        for name in (*shared, *stems, *filter(None, [stable_id(element) if len(places) == 1 else None])):
            own = name.strip("_-").split("--")[0].rpartition("__")[2]
            if telling := [word for word in split_words(own) if word not in _VAGUE and len(word) > 2]:
                return " ".join(telling[-2:]).removeprefix("card ")
    return None


def _good_classes(element: Element) -> list[str]:
    return [test.css[1:] for test in marks_of(element) if test.css.startswith(".") and test.cost < STYLING]


def _unit(places: Sequence[ValueLocation]) -> str | None:
    found = re.fullmatch(r"[\d.,]+ ([^\W\d]{3,})", places[0].text)
    return found[1] if found else None


def _tidied(example: str) -> str:
    return " ".join(re.findall(r"\w+", example.lower())[:5])


def bucket_name(records: Sequence[Element], taken: Iterable[str] = ()) -> str:
    """From the records' microdata type or class, else their holder's, else the heading above them."""
    if not records:
        return unique_name("item", taken)
    stated = " ".join(split_words((records[0].attr("itemtype") or "").rpartition("/")[2]))
    places = [ValueLocation(record) for record in records[:_ASKED]]
    example = stated or _class_name(line_to(records[0], None)[::-1][:2], places) or _heading_above(records)
    return unique_name(_tidied(example or "item"), taken, "item")


def _heading_above(records: Sequence[Node]) -> str | None:
    """Where it has others of its rank, a heading names one group and not the list."""
    label = label_before(records[0].parent or records[0], None)
    if label is None or label.doubt >= UNLIKELY or len(label.text.split()) > 2 or not isinstance(label.node, Element):
        return None
    return label.text if len([*label.node.ancestors][-1].select(tag_test(label.node.tag).css)) == 1 else None
