"""The elements that a stylesheet can write, from which its columns are known before any page is read."""

import re
from dataclasses import dataclass, field

from lxml import etree

from studio.errors import WrapperError
from studio.limits import WRAPPER_DEPTH
from studio.stylesheet.limits import STYLESHEET_STEPS

XSL = "{http://www.w3.org/1999/XSL/Transform}"
_PASSED_THROUGH = frozenset({"if", "choose", "when", "otherwise", "for-each"})
_LAST_NAME = re.compile(r"(?:^|/|::)([\w.-]+)$")
Node = etree._Element


@dataclass
class Shape:
    """An element of the result. An attribute is one whose tag starts with `@`."""

    tag: str
    repeats: bool = False
    has_text: bool = False
    inner: dict[str, "Shape"] = field(default_factory=dict)
    name: str = ""  # In the records.

    @property
    def items(self) -> "Shape | None":
        """What it is a list of."""
        return self.inner["item"] if list(self.inner) == ["item"] and self.tag != "item" else None


def result_shape(stylesheet: Node, place: str) -> Shape:
    templates = stylesheet.findall(f"{XSL}template")
    walk, top = _Walk(templates, place), Shape("")
    starts = [one for one in templates if one.get("match") == "/" and not one.get("mode")][-1:]
    for start in starts or [one for one in templates if one.get("match") and not one.get("mode")][:1]:
        walk.through(start, top, False, (start,))
    if not str(stylesheet.tag).startswith(XSL):  # The simplified form, which is the result's own root.
        walk.instruction(stylesheet, top, False, ())
    if not top.inner or not next(iter(top.inner.values())).inner:
        raise WrapperError(f"{place}: writes no root element that holds items, as in <books><item><title>")
    return next(iter(top.inner.values()))


class _Walk:
    """Follows every way through the templates, so it may find an element that no page gives, but misses none."""

    def __init__(self, templates: list[Node], place: str) -> None:
        self.templates, self.place, self.steps = templates, place, 0

    def through(self, parent: Node, shape: Shape, repeats: bool, open_: tuple[Node, ...]) -> None:
        shape.has_text |= any(text.strip() for text in (parent.text, *(part.tail for part in parent)) if text)
        for part in parent:
            self.instruction(part, shape, repeats, open_)

    def instruction(self, part: Node, shape: Shape, repeats: bool, open_: tuple[Node, ...]) -> None:
        self.steps += 1
        if self.steps > STYLESHEET_STEPS or len(open_) > 4 * WRAPPER_DEPTH:
            raise WrapperError(f"{self.place}: its templates are nested or repeated past the limit")
        kind = etree.QName(part).localname if str(part.tag).startswith(XSL) else None
        name = part.get("name", "") if kind else etree.QName(part).localname
        if kind in (None, "element", "attribute") and "{" not in name:
            tag = "@" * (kind == "attribute") + name.rpartition(":")[2]
            inner = shape.inner.setdefault(tag, Shape(tag))
            inner.repeats |= repeats and kind != "attribute"
            for attribute in () if kind else (one for one in part.attrib if "{" not in one):
                inner.inner.setdefault(f"@{attribute}", Shape(f"@{attribute}"))
            self.through(part, inner, False, (*open_, part))
        elif kind in _PASSED_THROUGH:
            self.through(part, shape, repeats or (kind == "for-each" and not _is_single(part)), (*open_, part))
        elif kind in ("apply-templates", "call-template", "copy-of"):
            for target in self._targets(part, kind):
                if target not in open_:
                    self.through(target, shape, repeats or kind == "apply-templates", (*open_, target))
        shape.has_text |= kind in ("value-of", "text", "number")

    def _targets(self, part: Node, kind: str) -> list[Node]:
        if kind == "call-template":
            return [one for one in self.templates if one.get("name") == part.get("name")]
        if kind == "copy-of":
            before = (one for above in (part, *part.iterancestors()) for one in above.itersiblings(preceding=True))
            return [
                one for one in before if one.tag == f"{XSL}variable" and f"${one.get('name')}" == part.get("select")
            ]
        wanted = _last_name(part.get("select"))
        in_mode = [
            one for one in self.templates if one.get("match", "/") != "/" and one.get("mode") == part.get("mode")
        ]
        return [one for one in in_mode if not wanted or _last_name(one.get("match")) in (wanted, None)] or in_mode


def _is_single(loop: Node) -> bool:
    return loop.get("select", "").startswith("(") and loop.get("select", "").endswith(")[1]")


def _last_name(path: str | None) -> str | None:
    bare, count = path or "", 1
    while count:
        bare, count = re.subn(r"\[[^\[\]]*\]", "", bare)
    found = None if "|" in bare else _LAST_NAME.search(bare.strip())
    return found[1] if found and found[1].strip(".") else None
