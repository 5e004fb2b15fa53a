"""What an element's classes, test ids and microdata call it.

<b class="product-card__sale-price">   the known field "sale price"
<b class="pet-breed mt-2">             no known field, but the word "breed"
<b class="cursor-pointer css-1x9f3k">  nothing: utility and generated classes are never names
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from studio.features import is_generated, is_state, is_utility, module_stem, split_words, stated_name
from studio.learn.naming.vocabulary import FIELDS, QUALIFIERS, STYLE_WORDS, WEAK_FIELDS, is_telling
from studio.page import Element

Words = tuple[str, ...]

_TEST_IDS = ("data-testid", "data-test-id", "data-test", "data-qa", "data-cy", "data-automation", "data-field")
_STATED = {"datePublished": "date", "headline": "title", "addressLocality": "city", "streetAddress": "address"}
_STATED |= {"hiringOrganization": "company", "jobLocation": "location", "aggregateRating": "rating"}
_COUNTS = frozenset({"count", "counter", "num", "number", "total"})
_BUILD_SUFFIX = re.compile(r"[-_]+(?=[a-z\d_]*[A-Z]\w*[A-Z\d]|[a-z]+\d+[a-z])\w{5,8}$")


def marks_of(element: Element, with_id: bool = False) -> Iterator[Words]:
    """The words of each test id and semantic class of the element, without a BEM block or modifier."""
    names = [*filter(None, map(element.attr, _TEST_IDS)), *(element.attr("class") or "").split()]
    if with_id:
        names.append(element.attr("id") or "")
    return filter(None, map(_own_words, names))


def known_field(words: Words) -> str | None:
    """The field that a mark's words name, with its qualifier: "old price" for `price-was`."""
    joined = [first + second for first, second in pairwise(words)]  # As in `sub-title`.
    fields = [FIELDS[word] for word in (*words, *joined) if word in FIELDS]
    if len(words) > 1 and words[0] == "views":  # Drupal starts the classes of every list with it.
        fields.remove("views")
    if not fields or "color" in words:  # As in `color-price`, which is a colour.
        return None
    field = next((field for field in reversed(fields) if field not in WEAK_FIELDS), fields[-1])
    if field == "rating" and not _COUNTS.isdisjoint(words):
        return "reviews"
    qualifier = next((QUALIFIERS[word] for word in words if word in QUALIFIERS), None)
    return f"{qualifier} {field}" if qualifier and field in ("price", "date", "time") else field


def telling_words(words: Words) -> str | None:
    """The last two words of a mark that could be a name."""
    if not STYLE_WORDS.isdisjoint(words):
        return None
    # Among other words, one of three letters is nearly always a site's own prefix.
    telling = [word for word in words if is_telling(word) and (len(word) > 3 or word == words[-1])]
    return " ".join(telling[-2:]) or None


def stated_field(element: Element) -> str | None:
    """What microdata, RDFa, a meta tag or `rel` calls the element's value, in plain words."""
    if "author" in (element.attr("rel") or "").split():
        return "author"
    stated = (stated_name(element) or "").rpartition(":")[2]
    if stated == "name" and (owner := _owning_property(element)):
        stated = owner
    words = split_words(_STATED.get(stated, stated))
    if words[:1] == ["date"]:  # As in `dateModified`.
        words = [*words[1:], "date"]
    return " ".join(word for word in words if word != "value") or None


def shared_marks(elements: Sequence[Element]) -> list[Words]:
    """The marks of the first element that most of the elements have. An id counts only where all have the same."""
    with_id = len({element.attr("id") for element in elements}) == 1  # As on several pages of one template.
    each = [list(marks_of(element, with_id)) for element in elements]
    return [mark for mark in each[0] if 2 * sum(mark in marks for marks in each) > len(each)]


def _owning_property(element: Element) -> str | None:
    """ "author" for the name in `<p itemprop="author" itemscope><b itemprop="name">`."""
    scope = element.parent.closest("[itemscope]") if isinstance(element.parent, Element) else None
    owner = scope.attr("itemprop") if scope else None
    return None if owner in ("item", "itemListElement", "mainEntity") else owner


@lru_cache(maxsize=4096)
def _own_words(name: str) -> Words:
    written = module_stem(name) if is_generated(name) else name
    if not written or is_utility(written) or is_state(written):
        return ()
    element, _, modifier = _BUILD_SUFFIX.sub("", written).strip("_-").partition("--")
    parts = element.split("__")
    # A last part such as `__text` or `__value` belongs to the part before it.
    while len(parts) > 2 and not telling_words(tuple(split_words(parts[-1]))):
        parts.pop()
    qualifiers = [word for word in split_words(modifier) if word in QUALIFIERS and word != "regular"]
    return (*qualifiers, *split_words(parts[-1]))
