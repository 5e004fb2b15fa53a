"""The words that were searched for, which a page of results repeats in its records."""

import re
from collections import Counter
from urllib.parse import parse_qsl

from studio.page import Page

_QUERY_FIELDS = frozenset({"q", "qt", "query", "search", "s", "k", "kw", "keyword", "keywords", "term", "terms", "wd"})
_BOXES = "input[value]:is(:not([type]), [type=text i], [type=search i])"
_WORDS = re.compile(r"[^\W_]{2,}")
_OPERATORS = frozenset({"and", "or", "not", "the", "of", "search"})
_MOST_WORDS = 12
_MOST_MARKS = 500  # Emphasised elements that are looked at.
_FEWEST_HITS = 3  # Of a word that is taken for the query.


def keywords_of(page: Page) -> tuple[str, ...]:
    """Return the query's words: from the address, else from the search box and what the page keeps marking."""
    query = (page.url or "").partition("?")[2].partition("#")[0]
    asked = [value for name, value in parse_qsl(query) if name.lower() in _QUERY_FIELDS]
    typed = [box.attr("value") or "" for box in page.document.select(_BOXES)[:3]]
    return words_of(*asked) or words_of(*typed, _marked(page))


def words_of(*texts: str) -> tuple[str, ...]:
    """Return the distinct words of the texts in lower case, without a query's operators."""
    words = _WORDS.findall(" ".join(texts).casefold())
    return tuple(dict.fromkeys(word for word in words if word not in _OPERATORS))[:_MOST_WORDS]


def _marked(page: Page) -> str:
    """Return the words that are often emphasised in the middle of a sentence, where no label stands.

    <p>How to divide a <b>fern</b> in spring
    <p>The hardiest <b>Fern</b> of all
    """
    hits: Counter[str] = Counter()
    for mark in page.document.select("b, strong, em, mark, [class*=highlight i], [class*=match i]")[:_MOST_MARKS]:
        before = mark.previous_sibling
        if before and mark.text.strip().isalpha() and before.text.endswith(" ") and before.text[-2:-1].isalpha():
            hits[mark.text.strip().casefold()] += 1
    return " ".join(word for word, count in hits.most_common(3) if count >= _FEWEST_HITS)
