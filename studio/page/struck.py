"""Which elements are struck out, as a former price is.

<del>$42</del> <s>$42</s> <span style="text-decoration: line-through">$42</span> <span class="old-price">$42</span>
"""

import re
from collections.abc import Sequence

from turbohtml import Element, Node

from studio.lazy import lazy_regex

_TAGS = frozenset({"del", "s", "strike"})
_STRUCK_CLASS = lazy_regex(r"strike|struck|line-?through|crossed|barred?\b|tachado|durchgestrichen|streich")
_FORMER_CLASS = lazy_regex(r"\b(?:price)?(?:old|was|former|previous|compare|rrp|msrp|uvp|statt)(?:price)?\b")
# Shops also use these for the only price, so they count only beside a reduced one.
_FULL_CLASS = lazy_regex(r"\b(?:before|original|orig|regular|normal|list|retail|cut)(?:price)?\b")
_REDUCED_CLASS = lazy_regex(r"\b(?:sales?|special|current|now|new|final|offer|reduced|discounted|promo)(?:price)?\b")
# A quick selector that matches every element that `is_struck`, and some others.
MAYBE_STRUCK = "del, s, strike, [data-a-strike], [style*=line-through i], [class]:is({})".format(
    ", ".join(f"[class*={hint} i]" for hint in ("str", "through", "crossed", "barr", "tachado"))
)
_WORD_START = lazy_regex(r"(?<=[a-z])(?=[A-Z])|_")
_AT_RULE = lazy_regex(r"/\*.*?\*/|@[^{};]*+\{(?:[^{}]++|\{[^{}]*+\})*+\}", re.DOTALL)
_OMITTING = lazy_regex(r"line-through|display\s*:\s*none")


def is_struck(element: Element) -> bool:
    """Whether the element's own markup draws a line through it."""
    return (
        element.tag in _TAGS
        or element.attr("data-a-strike") == "true"
        or "line-through" in (element.attr("style") or "").lower()
        or bool(_STRUCK_CLASS.search(_class_words(element)))
    )


def is_former_price(element: Element) -> bool:
    """Whether the element is struck out, or has a class such as `old-price` or `price--was`."""
    return is_struck(element) or bool(_FORMER_CLASS.search(_class_words(element)))


def former_prices(elements: Sequence[Element]) -> set[Element]:
    """Those of one price's elements that give what it was before.

    <span class="regular-price">$42</span> <span class="sale-price">$22</span>
    """
    former = set(filter(is_former_price, elements))
    if any(_REDUCED_CLASS.search(_class_words(element)) for element in elements):
        former.update(element for element in elements if _FULL_CLASS.search(_class_words(element)))
    return former


def omitting_selectors(root: Node) -> list[str]:
    """The selectors that the page's own `<style>` elements strike out or hide, outside media queries."""
    sheets = (style.text for style in root.select("style:not([media]), style[media=all], style[media=screen]"))
    rules = (rule.rpartition("{") for sheet in sheets for rule in _AT_RULE.sub("", sheet).split("}"))
    return [selector.strip() for selector, _, body in rules if _OMITTING.search(body)]


def _class_words(element: Element) -> str:
    return _WORD_START.sub("-", element.attr("class") or "").lower()
