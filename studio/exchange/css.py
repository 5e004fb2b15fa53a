"""CSS selectors as XPath 1.0 that finds what `querySelectorAll` finds."""

import cssselect
from cssselect import parser
from cssselect.xpath import XPathExpr, is_safe_name

from studio.exchange.omissions import Unsayable
from studio.page.selectors import split_selectors

_FORWARD = {" ": "descendant::{}", ">": "{}", "+": "following-sibling::*[1]/self::{}", "~": "following-sibling::{}"}
_BACKWARD = {
    " ": "ancestor::{}",
    ">": "parent::{}",
    "+": "preceding-sibling::*[1]/self::{}",
    "~": "preceding-sibling::{}",
}
# Those of the attributes whose values HTML compares without case that rules are written on.
_CASELESS = frozenset(
    {"align", "charset", "color", "dir", "hreflang", "http-equiv", "lang", "media", "method", "rel", "scope", "shape"}
    | {"bgcolor", "checked", "disabled", "face", "selected", "target", "type", "valign"}
)


class Translator(cssselect.HTMLTranslator):
    """Translates one compound selector. It keeps the capitals of SVG's names, such as viewBox."""

    def xpath_element(self, selector: parser.Element) -> XPathExpr:
        name = selector.element or "*"
        self.lower_case_element_names = not _is_camel_case(name)
        return super().xpath_element(selector)

    def xpath_attrib(self, selector: parser.Attrib) -> XPathExpr:
        self.lower_case_attribute_names = selector.attrib not in ("viewBox", "preserveAspectRatio")
        if selector.attrib.lower() in _CASELESS and not selector.flag:
            selector.flag = "i"
        return super().xpath_attrib(selector)

    def xpath_attrib_includes(self, xpath: XPathExpr, name: str, value: str | None) -> XPathExpr:
        if not value or value.split() != [value]:
            return super().xpath_attrib_includes(xpath, name, value)
        return xpath.add_condition(
            f"contains(concat(' ', normalize-space({name}), ' '), {self.xpath_literal(f' {value} ')})"
        )

    def xpath_scope_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        raise cssselect.ExpressionError(":scope must stand alone at the start")


def css_to_xpath(css: str, top: bool = False, translator: Translator | None = None) -> str:
    """Relative to an element, or with `top` to the document, whose scope is its root element."""
    paths = []
    for chain in chains(css):
        if _is_scope(chain[0][1]):
            paths.append(("*/" if top else "") + _forward(chain[1:], translator or Translator()))
        else:
            paths.append("descendant::" + _backward(chain, translator or Translator()))
    return " | ".join(paths)


def css_to_condition(css: str) -> str:
    """True of an element that matches the selector."""
    return " or ".join(f"self::{_backward(chain, Translator())}" for chain in chains(css))


Chain = list[tuple[str, parser.Tree]]  # Each compound selector with the combinator before it.


def chains(css: str) -> list[Chain]:
    members = [f":scope {one}" if one.lstrip().startswith(">") else one.strip() for one in split_selectors(css)]
    try:
        selectors = [selector for member in members for selector in cssselect.parse(member)]
    except (cssselect.SelectorError, RecursionError) as error:
        raise Unsayable(f'has the selector "{css}", which has no XPath 1.0 form here ({error})') from None
    if any(selector.pseudo_element for selector in selectors):
        raise Unsayable(f'has the selector "{css}", which selects no element')
    return [_chain(selector.parsed_tree) for selector in selectors]


def _chain(tree: parser.Tree) -> Chain:
    chain: Chain = []
    while isinstance(tree, parser.CombinedSelector):
        chain.append((tree.combinator, tree.subselector))
        tree = tree.selector
    return [(" ", tree), *reversed(chain)]


def _forward(chain: Chain, translator: Translator) -> str:
    if not chain or chain[0][0] in "+~":  # Neither the scope nor its siblings are among its descendants.
        return "*[false()]"
    return "/".join(forward_step(combinator, tree, translator) for combinator, tree in chain)


def forward_step(combinator: str, tree: parser.Tree, translator: Translator) -> str:
    return _FORWARD[combinator].format(_step(tree, translator))


def _backward(chain: Chain, translator: Translator) -> str:
    """One step that tests the whole chain from its last element, since the first may lie outside the scope."""
    step = _step(chain[0][1], translator)
    for combinator, tree in chain[1:]:
        step = f"{_step(tree, translator)}[{_BACKWARD[combinator].format(step)}]"
    return step


def _step(tree: parser.Tree, translator: Translator) -> str:
    try:
        return str(translator.xpath(tree))
    except (cssselect.SelectorError, RecursionError) as error:
        raise Unsayable(
            f'has "{tree.canonical()}" in its selector, which has no XPath 1.0 form here ({error})'
        ) from None


def _is_scope(tree: parser.Tree) -> bool:
    return tree.canonical() in (":scope", "*:scope")


def _is_camel_case(name: str) -> bool:
    return bool(is_safe_name(name)) and name[0].islower() and not name.islower()
