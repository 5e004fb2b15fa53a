"""The words that were searched for, which a page of results repeats in its records."""

import re
from collections import Counter
from urllib.parse import parse_qsl

from studio.page import Page

_QUERY_FIELDS = frozenset({"q", "qt", "query", "search", "s", "k", "kw", "keyword", "keywords", "term", "terms", "wd"})
_BOXES = "input[value]:is(:not([type]), [type=text i], [type=search i])"
_WORDS = re.compile(r"[^\W_]{2,}")
_OPERATORS = frozenset({"and", "or", "not", "the", "of", "search"})


def keywords_of(page: Page) -> tuple[str, ...]:
    """From the address, else from the search box, else the word that the page keeps marking in its texts."""
    query = (page.url or "").partition("?")[2].partition("#")[0]
    asked = [value for name, value in parse_qsl(query) if name.lower() in _QUERY_FIELDS]
    typed = [box.attr("value") or "" for box in page.document.select(_BOXES)[:3]]
    return words_of(*asked) or words_of(*typed, _marked(page))


def words_of(*texts: str) -> tuple[str, ...]:
    words = _WORDS.findall(" ".join(texts).casefold())
    return tuple(dict.fromkeys(word for word in words if word not in _OPERATORS))[:12]


def _marked(page: Page) -> str:
    """A hit is spelt in several ways, or stands in the middle of a sentence; a label does neither."""
    hits: Counter[str] = Counter()
    for mark in page.document.select("b, strong, em, mark, [class*=highlight i], [class*=match i]")[:500]:
        before = mark.previous_sibling
        if before and mark.text.strip().isalpha() and before.text.endswith(" ") and before.text[-2:-1].isalpha():
            hits[mark.text.strip().casefold()] += 1
    return " ".join(word for word, count in hits.most_common(3) if count >= 3)
