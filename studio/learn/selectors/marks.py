"""What tells an element from others: ids, classes and attributes, each with the risk of relying on it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from turbohtml.query import escape_identifier

from studio.features import is_generated, is_state, is_utility, module_stem
from studio.page import Element, xpath_literal

# A cost is the risk that a rule breaks, or takes something else. These set the scale for all the others.
MICRODATA, ID, CLASS, STYLING, LOOKS, STATE, GENERATED = 0.6, 0.9, 1.0, 2.1, 2.2, 5.0, 8.0
_TAGS = {"h1": 0.8, "title": 1.0, "main": 1.3, "article": 1.4, "div": 3.0, "span": 3.0, "font": 3.0, "td": 3.0}
_TAGS |= dict.fromkeys(("h2", "h3", "h4", "h5", "h6", "time", "address", "ins", "del", "cite", "caption"), 1.3)
_TAGS |= dict.fromkeys(("figcaption", "blockquote", "img", "thead", "tfoot"), 1.6)
_OTHER_TAG = 2.0
_NAMING = dict.fromkeys(("itemprop", "property"), MICRODATA) | {"itemtype": 0.9, "name": 1.0, "rel": 1.3, "role": 1.8}
_NAMING |= dict.fromkeys(("type", "aria-label", "slot", "headers", "for"), 1.8)
_LOOKS = ("size", "color", "face", "width", "align", "valign", "colspan", "bgcolor", "target", "cellpadding", "style")
_HOOK = re.compile(
    r"data-(?:.*test.*|qa.*|cy|e2e|auto.*|hook|role|field|label|th|title|component.*|type|col|column.*|stat)"
)


class SelectorPart(NamedTuple):
    """One condition on an element, as a CSS compound and as an XPath step."""

    cost: float
    css: str
    xpath: str


def _escape(character: str) -> str:
    return f"\\{character}" if character.isprintable() else f"\\{ord(character):x} "


def tag_test(tag: str) -> SelectorPart:
    step = tag if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", tag) else f"*[name()={xpath_literal(tag)}]"
    return SelectorPart(1.2 if "-" in tag else _TAGS.get(tag, _OTHER_TAG), escape_identifier(tag), step)


def attribute_test(cost: float, tag: str, name: str, value: str, operator: str = "=") -> SelectorPart:
    quoted = re.sub(r'["\\\x00-\x1f]', lambda found: _escape(found[0]), value)
    literal, plain = xpath_literal(value), tag_test(tag)
    condition = {
        "=": f"@{name}={literal}",
        "^=": f"starts-with(@{name}, {literal})",
        "*=": f"contains(@{name}, {literal})",
    }[operator]
    specific = name in ("itemprop", "class") or name.startswith("data-")  # Enough by itself, on whatever tag.
    return SelectorPart(
        cost,
        f'{"" if specific and tag != "meta" else plain.css}[{name}{operator}"{quoted}"]',
        f"{plain.xpath}[{condition}]",
    )


def marks_of(element: Element) -> tuple[SelectorPart, ...]:
    """The tests that say more than the tag, safest first."""
    given = tuple((name, element.attr(name) or "") for name in element.attrs)
    return _marks(element.tag, given) if given else ()


@lru_cache(maxsize=4096)
def _marks(tag: str, attributes: tuple[tuple[str, str], ...]) -> tuple[SelectorPart, ...]:
    found: list[SelectorPart] = []
    for name, value in attributes:
        if name == "class":
            found += _class_tests(tag, value.split())
        elif re.fullmatch(r"[a-z][a-z0-9_-]*", name):
            found += _id_tests(tag, value) if name == "id" else _attribute_tests(tag, name, value)
    return tuple(sorted(found))


def _class_tests(tag: str, names: list[str]) -> Iterator[SelectorPart]:
    for at, name in enumerate(names[:12]):
        if not is_generated(name):
            cost = STATE if is_state(name) else STYLING if is_utility(name) else CLASS
            cost += 0.02 * at + 0.5 * bool(re.search(r"\d", name)) + 0.3 * ("--" in name or len(name) < 3)
            yield SelectorPart(cost, f".{escape_identifier(name)}", _class_step(tag, name))
        elif stem := module_stem(name):
            yield attribute_test(CLASS + 0.3, tag, "class", stem, "*=")
        elif not name[-3:].isdigit():  # Only where nothing else keeps a value apart from its neighbour.
            yield SelectorPart(GENERATED, f".{escape_identifier(name)}", _class_step(tag, name))


def _class_step(tag: str, name: str) -> str:
    return f"{tag_test(tag).xpath}[contains(concat(' ', normalize-space(@class), ' '), {xpath_literal(f' {name} ')})]"


def _id_tests(tag: str, name: str) -> Iterator[SelectorPart]:
    if name and not is_generated(name) and not re.search(r"\s", name):
        cost = ID + 1.2 * bool(re.search(r"\d\W*$", name))
        yield SelectorPart(cost, f"#{escape_identifier(name)}", f"{tag_test(tag).xpath}[@id={xpath_literal(name)}]")
    start, end = re.match(r"\D{4,}(?=\d)", name), re.search(r"(?<=\d)[-_]\D{4,}$", name)
    if start and not is_generated(start[0] + "0"):
        yield attribute_test(1.6, tag, "id", start[0], "^=")
    if end and not is_generated(end[0][1:]):
        yield attribute_test(1.5, tag, "id", end[0], "*=")


def _attribute_tests(tag: str, name: str, value: str) -> Iterator[SelectorPart]:
    if name == "href" and (start := re.match(r"mailto:|tel:|(?:https?://[^/]+)?/?[A-Za-z_.-]+[/?]", value)):
        if not start[0].endswith(":/"):
            yield attribute_test(1.0 if start[0].endswith(":") else 2.6, tag, name, start[0], "^=")
    elif name in _NAMING or _HOOK.fullmatch(name):
        if 0 < len(value) <= 60 and not is_generated(value):
            yield attribute_test(_NAMING.get(name, 0.9) + bool(re.search(r"\d", value)), tag, name, value)
    elif name in _LOOKS and len(value) <= 60:
        yield attribute_test(LOOKS + 0.8 * (name == "style"), tag, name, value)
    elif name.startswith("data-") and not is_generated(name[5:]):
        plain = tag_test(tag)
        yield SelectorPart(1.9 if value else 1.3, f"{plain.css}[{name}]", f"{plain.xpath}[@{name}]")
