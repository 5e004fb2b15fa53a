"""The selectors of jQuery, Soup Sieve and parsel as rules: CSS where a browser's means the same, else XPath."""

import re

from cssselect import ExpressionError, parser
from cssselect.xpath import XPathExpr

from studio.errors import WrapperError
from studio.exchange.css import Translator, chains, css_to_xpath, forward_step
from studio.exchange.omissions import Unsayable
from studio.exchange.xpaths import alternatives, top_level, xpath_of
from studio.extract import finder
from studio.model import Rule
from studio.page import xpath_literal
from studio.page.selectors import split_selectors

_CONTAINS = re.compile(r""":(?:-soup-)?contains\(\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^()]*?))\s*\)""")
_BARE_VALUE = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?<==)([^\s"'\]\[]+)(?=\])""")
_NO_ARGUMENTS = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(:[\w-]+)\(\s*\)""")
_POSITION = re.compile(r":(?:(first|last|even|odd)(?![\w(-])|(eq|nth|gt|lt)\(\s*(-?\d{1,9})\s*\))")
_POSITIONS = {"first": "1", "last": "last()", "even": "position() mod 2 = 1", "odd": "position() mod 2 = 0"}
_COMPARISONS = {"eq": "=", "nth": "=", "gt": ">", "lt": "<"}


class _JQuery(Translator):
    def xpath_header_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition(" or ".join(f"self::h{level}" for level in range(1, 7)))

    def xpath_parent_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("* or text()")

    def xpath_contains_function(self, xpath: XPathExpr, function: parser.Function) -> XPathExpr:
        if function.argument_types() != ["STRING"]:
            raise ExpressionError(":contains() takes one text")
        return xpath.add_condition(f"contains(., {xpath_literal(function.arguments[0].value or '')})")


def checked(rule: Rule) -> Rule:
    try:
        finder(rule)
    except WrapperError as error:
        raise Unsayable(str(error)) from None
    return rule


def is_css(selector: str) -> bool:
    try:
        return bool(checked(Rule(css=selector)))
    except Unsayable:
        return False


def jquery_rule(selector: str, top: bool) -> Rule:
    """As `find`, for which every part of the selector lies inside the parent. `_parent_` is the parent itself."""
    members = [_spelt(one.strip()) for one in split_selectors(selector) if one.strip()]
    if not members:
        raise Unsayable("it has no selector")
    css = ", ".join(one if top or one[0] == ">" or not _has_combinator(one) else f":scope {one}" for one in members)
    if "_parent_" not in members and is_css(css) and not any(one[0] in "+~" for one in members):
        return Rule(css=css)
    return checked(Rule(xpath=" | ".join(_jquery_path(one, top) for one in members)))


def soup_rule(selector: str, top: bool) -> Rule:
    css = _spelt(selector.strip())
    return Rule(css=css) if is_css(css) else checked(Rule(xpath=css_to_xpath(css, top, _JQuery())))


def parsel_rule(selector: str, parent: str | None) -> Rule:
    """parsel's first part may be the parent itself. `parent` is the parent's selector; None at the top."""
    selector = re.sub(r"(\btable[^\s,>+~]*\s*>\s*)(?=tr\b)", r"\1tbody > ", _spelt(selector.strip()))
    found = chains(selector)
    tags = {_tag(chain[-1][1]) for chain in chains(_spelt(parent))} if parent else {None}
    if parent is None or (None not in tags and all(_tag(chain[0][1]) not in {None, *tags} for chain in found)):
        return jquery_rule(selector, parent is None)
    paths = (_path(chain).replace("descendant::", "descendant-or-self::", 1) for chain in found)
    return checked(Rule(xpath=" | ".join(paths)))


def below(outer: Rule, inner: Rule, every: bool, top: bool) -> Rule:
    """One rule for the matches of `inner` in every match of `outer`, or in its first."""
    if every and outer.css and inner.css and "," not in outer.css + inner.css:
        css = f"{outer.css} {inner.css.removeprefix(':scope ')}"
        return Rule(css=css if top or css.startswith((">", ":scope")) else f":scope {css}")
    start = f"({xpath_of(outer, top)})" + ("" if every else "[1]")
    steps = alternatives(xpath_of(inner))
    if any(step.startswith("(") for step in steps):
        raise Unsayable("its selectors cannot be joined into one rule")
    return checked(Rule(xpath=" | ".join(f"{start}/{step}" for step in steps)))


def _jquery_path(selector: str, top: bool) -> str:
    """A position such as `:eq(2)` counts among all that has matched so far."""
    path, start = "", 0
    if selector.startswith("_parent_"):
        path, start = "/*" if top else ".", len("_parent_")
    outside = top_level(selector)
    for position in _POSITION.finditer(selector):
        if outside[position.start()] == ":":
            path = f"({_continued(path, selector[start : position.start()])})[{_position_test(position)}]"
            start = position.end()
    return _continued(path, selector[start:]) if selector[start:] else path


def _continued(path: str, selector: str) -> str:
    selector += "*" if selector[-1:] in ("", " ", ">", "+", "~") else ""
    if not path:
        return _path(chains(f":scope {selector}")[0][1:])
    if selector[0] in " >+~":
        return f"{path}/{_path(chains(f':scope {selector}')[0][1:])}"
    return f"{path}/{_path(chains(selector)[0]).replace('descendant::', 'self::', 1)}"


def _path(chain: list[tuple[str, parser.Tree]]) -> str:
    return "/".join(forward_step(combinator, tree, _JQuery()) for combinator, tree in chain)


def _position_test(position: re.Match[str]) -> str:
    if position[1]:
        return _POSITIONS[position[1]]
    number = int(position[3])
    return f"position() {_COMPARISONS[position[2]]} {number + 1 if number >= 0 else f'last() - {-number - 1}'}"


def _spelt(selector: str) -> str:
    """Return the selector with quotes where jQuery needs none, and without the brackets of `:first-child()`."""

    def contains(found: re.Match[str]) -> str:
        inside = found[1] if found[1] is not None else (found[2] or found[3] or "").replace('"', '\\"')
        return f':contains("{inside}")'

    def value(found: re.Match[str]) -> str:
        return found[1] or (found[2] if re.fullmatch(r"[A-Za-z_][\w-]*", found[2]) else f'"{found[2]}"')

    quoted = _BARE_VALUE.sub(value, _CONTAINS.sub(contains, selector))
    return _NO_ARGUMENTS.sub(lambda found: found[1] or found[2], quoted)


def _has_combinator(selector: str) -> bool:
    return not selector.startswith(":scope") and any(mark in " >" for mark in top_level(selector))


def _tag(tree: parser.Tree) -> str | None:
    while not isinstance(tree, parser.Element):
        tree = tree.selector
    return tree.element and tree.element.lower()
