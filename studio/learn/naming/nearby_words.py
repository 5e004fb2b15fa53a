"""The words that a visitor reads or hears beside a value: its label, its tooltip, the name of its icon."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from studio.features import (
    icons_before,
    is_blank,
    label_before,
    label_of,
    leading_label,
    short_text,
    split_words,
)
from studio.learn.locations import ValueLocation
from studio.learn.naming.samples import ColumnSample
from studio.learn.naming.vocabulary import (
    FIELDS,
    ICONS,
    LEADS,
)

_ICON_NAMES = ("class", "href", "xlink:href", "data-icon", "data-testid", "aria-label")
NAME_WORDS = 5


def as_name(text: str) -> str:
    """The first words of a heading or label, in lower case: "unit price" for "Unit price(s) ($)"."""
    words = re.findall(r"\w+", re.sub(r"\W+s\b", "", text.lower()))
    return " ".join(list(dict.fromkeys(words))[:NAME_WORDS])


def agreed(column: ColumnSample, read: Callable[[ValueLocation], str | None]) -> str | None:
    """What `read` gives for most of the values. A text that stands before one record's value only is data."""
    return _majority(map(read, column.studied))


def _majority(names: Iterable[str | None]) -> str | None:
    counts = Counter(names)
    name, count = counts.most_common(1)[0]
    return name if 2 * count > counts.total() else None


def written_label(location: ValueLocation) -> str | None:
    if location.part:
        return leading_label(location.uncut) or label_of(location.node)
    label = label_of(location.node)
    starts_linked_text = label and location.element.closest("a") and location.text.startswith(label)  # "Re: Desks"
    return None if starts_linked_text else label


def field_word(location: ValueLocation) -> str | None:
    """The field that a word beside the value names, although nothing marks that word as a label.

    <span>Location</span> <span>Leeds</span>      <b>$400</b> <small>Rent</small>      <p title="Company">Acme</p>
    """
    before = label_before(location.node, None)
    after = next((node for node in location.node.next_siblings if not is_blank(node)), None)
    ends_pair = after is not None and all(map(is_blank, after.next_siblings))
    texts = [before.text if before else "", location.element.attr("title") or ""]
    if after is not None and ends_pair:
        texts.append(short_text(after))
    fields = (LEADS.get(word) or FIELDS.get(word) for word in map(as_name, texts))
    return next(filter(None, fields), None)


def flag_label(location: ValueLocation) -> str | None:
    """ "Wifi" for the icon in `<li><i class="tick"></i> Wifi</li>`."""
    widget, holder = location.widget, location.element.parent
    text = short_text(holder) if widget and widget.kind == "boolean" and holder else ""
    return text if 0 < len(text.split()) <= NAME_WORDS and location.element.tag != "td" else None


def spoken_label(location: ValueLocation) -> str | None:
    """ "Bedrooms" for the value in `<p aria-label="3 Bedrooms">3</p>`."""
    holder = location.element.closest("[aria-label]")
    spoken = (holder.attr("aria-label") or "") if holder else ""
    words = re.findall(r"[^\W\d]{3,}", spoken.replace(location.text, " "))
    return " ".join(words) if location.text in spoken and len(words) <= 2 else None


def icon_field(location: ValueLocation) -> str | None:
    """The field that an icon before the value stands for, by the names that it or its drawing has."""
    parts = (part for icon in icons_before(location.node) for part in (icon, *icon.select("svg, use")))
    names = (part.attr(attribute) or "" for part in parts for attribute in _ICON_NAMES)
    return next((ICONS[word] for name in names for word in split_words(name) if word in ICONS), None)
