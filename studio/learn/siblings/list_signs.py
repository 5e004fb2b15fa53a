"""What speaks for or against a list in like siblings' markup, in their number, and in the places of their texts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from statistics import fmean

from studio.features import class_stems, element_of, semantic_classes, short_text, split_words
from studio.learn.siblings.differences import Group
from studio.page import Element, Text

_LIST_WORDS = frozenset(
    "tag chip pill genre category categorie keyword topic skill author actor cast ingredient amenitie "  # noqa: SIM905
    "size color colour swatch variant review comment reply attachment thumbnail gallery".split()
)
_PLURAL_LIST_WORDS = frozenset({"labels", "badges", "files", "documents", "images", "photos", "steps", "offers"})
_FACT_WORDS = frozenset(
    "meta metadata detail fact spec attribute info stat param row col column cell field".split()  # noqa: SIM905
)
_FEW, _MANY = 3, 7  # Siblings in a record.
_ENOUGH_RECORDS = 8  # From which an equal count is no chance.
_ENOUGH_TEXTS = 3


def list_signs(item: Element, groups: Sequence[Group]) -> dict[str, float]:
    """Return the features of an item's like siblings, which are one group for each record."""
    return {"siblings": 1.0} | _of_markup(item, groups) | _of_counts(groups) | _of_places(groups)


def _of_markup(item: Element, groups: Sequence[Group]) -> dict[str, float]:
    longest = max(groups, key=len)
    kinds = {
        "links": all(one.tag == "a" for one in longest),
        "list_items": item.tag in ("li", "tr", "article"),
        "one_class": bool(class_stems(item)) and all(class_stems(one) == class_stems(item) for one in longest),
    }
    words = _naming_words(item)
    singulars = {word.removesuffix("s") for word in words}
    return {
        **kinds,
        "unmarked": not any(kinds.values()),
        "named_as_list": bool(singulars & _LIST_WORDS or words & _PLURAL_LIST_WORDS),
        "named_as_facts": bool(singulars & _FACT_WORDS),
        "commas": _is_before_comma(longest[0]),
    }


def _naming_words(item: Element) -> set[str]:
    """Return the last words of the names that the item and its parent have: "tags" for `post-tags`, `tags-list`."""
    holders = (item, element_of(item.parent or item) or item)
    stated = (one.attr(name) or "" for one in holders for name in ("rel", "itemprop", "data-testid"))
    found = set()
    for name in chain(stated, *map(semantic_classes, holders)):
        found.update([word for word in split_words(name) if word not in ("list", "item", "link")][-1:])
    return found


def _is_before_comma(item: Element) -> bool:
    after = item.next_sibling
    return isinstance(after, Text) and after.data.strip() in (",", ";", "、", "and", "&")


def _of_counts(groups: Sequence[Group]) -> dict[str, float]:
    counts = Counter(map(len, groups))
    usual_share = max(counts.values()) / len(groups)
    evidence = min((len(groups) - 1) / _ENOUGH_RECORDS, 1)
    many = min(max(fmean(map(len, groups)) - _FEW, 0) / (_MANY - _FEW), 1)
    return {
        "many": many,
        "count_varies": min(2 * (1 - usual_share), 1),
        "same_count": max(2 * usual_share - 1, 0) * evidence * (1 - many),
    }


def _of_places(groups: Sequence[Group]) -> dict[str, float]:
    """Return whether the texts that come again keep their place, counted from either end, as a column's values do.

    <li>Full time <li>Leeds           <li>oak <li>pine
    <li>Full time <li>York            <li>ash <li>oak
    """
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for group in groups:
        if len(group) > 1:
            for at, item in enumerate(group):
                places[short_text(item)].append((at, len(group) - at))
    repeated = [found for text, found in places.items() if len(found) > 1 and any(map(str.isalpha, text))]
    moving = sum(all(len(set(side)) > 1 for side in zip(*found, strict=True)) for found in repeated)
    staying = sum(len(found) > 2 for found in repeated) if not moving else 0
    return {"texts_move": moving / max(len(repeated), 1), "texts_stay": min(staying / _ENOUGH_TEXTS, 1)}
