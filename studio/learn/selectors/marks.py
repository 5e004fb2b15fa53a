"""The selector parts that one element offers: its tag, and its marks (id, classes and other attributes)."""

import re
from collections.abc import Iterator
from functools import lru_cache

from turbohtml.query import escape_identifier

from studio.features import HEADINGS, has_digit, is_generated, is_state, is_utility, module_stem
from studio.learn.selectors.risk import Risk, feature, risk
from studio.learn.selectors.selector import SelectorPart
from studio.page import Element, css_string, xpath_literal

_TAG_FEATURES = {
    "h1": "tag_h1",
    "title": "tag_title",
    "article": "tag_article",
    **dict.fromkeys(HEADINGS - {"h1"}, "tag_semantic"),
    **dict.fromkeys(("main", "time", "address", "ins", "del", "cite", "caption"), "tag_semantic"),
    **dict.fromkeys(("figcaption", "blockquote", "img", "thead", "tfoot"), "tag_structural"),
    **dict.fromkeys(("div", "span", "font", "td"), "tag_generic"),
}
_NAMING_ATTRIBUTES = {
    "itemprop": "microdata",
    "property": "microdata",
    "itemtype": "item_type",
    "name": "name_attribute",
    "rel": "rel_attribute",
    **dict.fromkeys(("role", "type", "aria-label", "slot", "headers", "for"), "role_attribute"),
}
_PRESENTATION_ATTRIBUTES = {
    "style": "style_attribute",
    **dict.fromkeys(("size", "color", "face", "width", "align", "valign"), "presentation_attribute"),
    **dict.fromkeys(("colspan", "bgcolor", "target", "cellpadding"), "presentation_attribute"),
}
_TEST_HOOK = re.compile(
    r"data-(?:.*test.*|qa.*|cy|e2e|auto.*|hook|role|field|label|th|title|component.*|type|col|column.*|stat)"
)
_OF_ONE_RECORD = re.compile(r"\d{3}$|^ng-tns-")  # A database's number, or Angular's for one instance.
_LINK_START = re.compile(r"mailto:|tel:|(?:https?://[^/]+)?/?[A-Za-z_.-]+[/?]")
_XPATH_TESTS = {"=": "@{}={}", "^=": "starts-with(@{}, {})", "*=": "contains(@{}, {})"}
_GENERATED_CLASS = feature("generated_class")
_LONGEST_VALUE = 60
_CLASSES = 12  # Of one element.


@lru_cache(maxsize=1024)
def tag_part(tag: str) -> SelectorPart:
    """Return the part that asks for this tag."""
    step = tag if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", tag) else f"*[name()={xpath_literal(tag)}]"
    kind = "tag_custom" if "-" in tag else _TAG_FEATURES.get(tag, "tag_other")
    return SelectorPart(feature(kind), escape_identifier(tag), step)


def attribute_part(features: Risk, tag: str, name: str, value: str, operator: str = "=") -> SelectorPart:
    """Return the part that compares an attribute with a value, by one of CSS's operators `=`, `^=` and `*=`."""
    bare = tag_part(tag)
    needs_tag = tag == "meta" or not (name in ("itemprop", "class") or name.startswith("data-"))
    css = f"{bare.css if needs_tag else ''}[{name}{operator}{css_string(value)}]"
    return SelectorPart(features, css, f"{bare.xpath}[{_XPATH_TESTS[operator].format(name, xpath_literal(value))}]")


def class_test(name: str) -> str:
    """Return the XPath condition that an element has this class."""
    return f"contains(concat(' ', normalize-space(@class), ' '), {xpath_literal(f' {name} ')})"


def marks_of(element: Element) -> tuple[SelectorPart, ...]:
    """Return the parts that say more of the element than its tag does, safest first."""
    names = tuple(element.attrs)
    return _marks(element.tag, names, tuple(map(element.attr, names))) if names else ()


def is_generated_mark(mark: SelectorPart) -> bool:
    """Whether the mark is a class that the site's next release will change."""
    return mark.risk is _GENERATED_CLASS


@lru_cache(maxsize=4096)
def _marks(tag: str, names: tuple[str, ...], values: tuple[str | None, ...]) -> tuple[SelectorPart, ...]:
    attributes = zip(names, values, strict=True)
    return tuple(sorted(mark for name, value in attributes for mark in _marks_in(tag, name, value or "")))


@lru_cache(maxsize=4096)
def _marks_in(tag: str, name: str, value: str) -> tuple[SelectorPart, ...]:
    """Return one attribute's marks. The elements of a list differ in an address or an id, and share the rest."""
    if name == "class":
        return tuple(_class_marks(tag, value.split()))
    if name == "id":
        return tuple(_id_marks(tag, value))
    return tuple(_attribute_marks(tag, name, value)) if re.fullmatch(r"[a-z][a-z0-9_-]*", name) else ()


def _class_marks(tag: str, names: list[str]) -> Iterator[SelectorPart]:
    for at, name in enumerate(names[:_CLASSES]):
        css, xpath = f".{escape_identifier(name)}", f"{tag_part(tag).xpath}[{class_test(name)}]"
        if not is_generated(name):
            yield SelectorPart(_class_risk(name, at), css, xpath)
        elif stem := module_stem(name):
            yield attribute_part(feature("module_class"), tag, "class", stem, "*=")
        elif not _OF_ONE_RECORD.search(name):
            yield SelectorPart(_GENERATED_CLASS, css, xpath)


def _class_risk(name: str, classes_before: int) -> Risk:
    kind = "plain_class"
    if is_state(name):
        kind = "state_class"
    elif is_utility(name):
        kind = "utility_class"
    is_modifier = "--" in name or len(name) < 3
    return feature(kind) + risk(
        classes_before=classes_before, digit_in_class=has_digit(name), modifier_class=is_modifier
    )


def _id_marks(tag: str, name: str) -> Iterator[SelectorPart]:
    """Yield the whole id, and what stands before and after a number in it: `post-` and `-title` of `post-17-title`."""
    if name and not is_generated(name) and not re.search(r"\s", name):
        features = risk(plain_id=1, numbered_id=bool(re.search(r"\d\W*$", name)))
        yield SelectorPart(features, f"#{escape_identifier(name)}", f"{tag_part(tag).xpath}[@id={xpath_literal(name)}]")
    start, end = re.match(r"\D{4,}(?=\d)", name), re.search(r"(?<=\d)[-_]\D{4,}$", name)
    if start and not is_generated(start[0] + "0"):
        yield attribute_part(feature("id_prefix"), tag, "id", start[0], "^=")
    if end and not is_generated(end[0][1:]):
        yield attribute_part(feature("id_suffix"), tag, "id", end[0], "*=")


def _attribute_marks(tag: str, name: str, value: str) -> Iterator[SelectorPart]:
    if name == "href" and (start := _LINK_START.match(value)):
        if not start[0].endswith(":/"):
            kind = "link_scheme" if start[0].endswith(":") else "link_prefix"
            yield attribute_part(feature(kind), tag, name, start[0], "^=")
    elif name in _NAMING_ATTRIBUTES or _TEST_HOOK.fullmatch(name):
        if 0 < len(value) <= _LONGEST_VALUE and not is_generated(value):
            features = feature(_NAMING_ATTRIBUTES.get(name, "test_hook")) + risk(digit_in_attribute=has_digit(value))
            yield attribute_part(features, tag, name, value)
    elif name in _PRESENTATION_ATTRIBUTES and len(value) <= _LONGEST_VALUE:
        yield attribute_part(feature(_PRESENTATION_ATTRIBUTES[name]), tag, name, value)
    elif name.startswith("data-") and not is_generated(name.removeprefix("data-")):
        bare, kind = tag_part(tag), "data_attribute" if value else "data_flag"
        yield SelectorPart(feature(kind), f"{bare.css}[{name}]", f"{bare.xpath}[@{name}]")
