"""A page's search forms, and the input of each that takes the words.

    <form action="/search"><input name="q"> <input name="zip"> <button>Find</button></form>

A form is one if its features score enough by `WEIGHTS`. Its inputs are ranked by `INPUT_WEIGHTS`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from studio.discover.navigation.vocabulary import SEARCH
from studio.page import Element, Page, form_controls, is_hidden, visible_text

WEIGHTS = {
    "declares search": 3.0,
    "form named search": 2.0,
    "input named search": 2.0,
    "input named query": 2.0,
    "button says search": 2.0,
    "text says search": 1.0,
    "is fetched": 1.0,
    "one input": 0.5,
    "another purpose": -2.5,
    "asks about the person": -2.5,
    "takes a message": -3.0,
    "takes a password": -8.0,
}
INPUT_WEIGHTS = {
    "named query": 2.0,
    "of type search": 1.0,
    "says search": 1.0,
    "says keyword": 1.0,
    "narrows the search": -1.0,  # A place, a date or a price.
    "cannot be typed in": -2.0,
}
_ENOUGH = 2.0
_LONGEST_TEXT = 400  # Characters of a form whose words count.
_TYPED = ("", "text", "search")
_QUERY = re.compile(
    r"^(?:q|s|k|w|kw|wd|qs|qt|text|words?|terms?|key|what|find|str)$|query|keyword|\bq\b|phrase|\bterms?\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(
    r"e-?mail|user|login|passw|phone|(?:first|last|full)[-_ ]?name|captcha|coupon|qty|quantity", re.IGNORECASE
)
_PURPOSES = re.compile(
    r"log-?in|sign-?[iu][np]|regist|subscri|newsletter|contact|comment|passw|cart|basket|checkout|feedback",
    re.IGNORECASE,
)
_NARROWING = re.compile(
    r"zip|post(?:al|_?code)|locat|where|city|\bnear|date|price|min|max|from|\bto\b|year|check|radius", re.IGNORECASE
)


@dataclass(frozen=True)
class SearchForm:
    index: int  # From 0, among the page's forms.
    query_field: str
    element: Element = field(compare=False, repr=False)


def search_forms(page: Page) -> list[SearchForm]:
    """The search forms, in page order. One with no named input for words is left out: it could send no keyword."""
    found = []
    for index, (form, controls) in enumerate(form_controls(page).items()):
        inputs = [control for control in controls if _kind(control) in _TYPED and control.attr("name")]
        if inputs and sum(WEIGHTS[feature] for feature in _features(form, controls, inputs)) >= _ENOUGH:
            found.append(SearchForm(index, max(inputs, key=_input_score).attr("name") or "", form))
    return found


def _features(form: Element, controls: list[Element], inputs: list[Element]) -> Iterator[str]:
    kinds = [_kind(control) for control in controls]
    buttons = [one for one, kind in zip(controls, kinds, strict=True) if kind in ("submit", "image", "button")]
    named, pressed = _said(form, "action", "id", "class", "name"), " ".join(map(_described, buttons))
    text = visible_text(form)
    if form.closest("search, [role=search]") or "search" in kinds:
        yield "declares search"
    if SEARCH.search(named):
        yield "form named search"
    if any(SEARCH.search(_described(one)) for one in inputs):
        yield "input named search"
    if any(_QUERY.search(one.attr("name") or "") for one in inputs):
        yield "input named query"
    if SEARCH.search(pressed):
        yield "button says search"
    if len(text) < _LONGEST_TEXT and SEARCH.search(text + _said(form.parent, "id", "class")):
        yield "text says search"
    if (form.attr("method") or "").lower() != "post":
        yield "is fetched"
    if len(inputs) == 1:
        yield "one input"
    if _PURPOSES.search(f"{named} {pressed}"):
        yield "another purpose"
    if "email" in kinds or any(_PERSONAL.search(_described(one)) and _input_score(one) <= 0 for one in inputs):
        yield "asks about the person"
    if "textarea" in kinds:
        yield "takes a message"
    if "password" in kinds:
        yield "takes a password"


def _input_score(control: Element) -> float:
    """How likely the input is to take a search's words."""
    name, described = control.attr("name") or "", _described(control)
    features = {
        "named query": _QUERY.search(name),
        "of type search": _kind(control) == "search",
        "says search": SEARCH.search(described),
        "says keyword": "keyword" in described.lower(),
        "narrows the search": _NARROWING.search(name),
        "cannot be typed in": control.attr("readonly") is not None or is_hidden(control),
    }
    return sum(INPUT_WEIGHTS[feature] for feature, is_present in features.items() if is_present)


def _kind(control: Element) -> str:
    return (control.attr("type") or "").strip().lower() if control.tag == "input" else control.tag


def _described(control: Element) -> str:
    names = ("name", "id", "class", "placeholder", "title", "aria-label", "value", "alt", "src")
    return f"{_said(control, *names)} {control.text[:80]}"


def _said(node: object, *names: str) -> str:
    return " ".join(node.attr(name) or "" for name in names) if isinstance(node, Element) else ""
