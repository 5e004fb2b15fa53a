"""A wrapper's rules as XPath 1.0 that every processor takes."""

import re
from itertools import pairwise

from lxml import etree

from studio.exchange.css import css_to_xpath
from studio.exchange.omissions import Unsayable
from studio.model import Property, Rule
from studio.page import xpath_literal

NOWHERE = "*[false()]"
_CALLABLE = frozenset(
    "last position count local-name namespace-uri name string concat starts-with contains substring-before "  # noqa: SIM905
    "substring-after substring string-length normalize-space translate boolean not true false number sum floor "
    "ceiling round node text comment processing-instruction and or div mod".split()
)
_LITERAL = re.compile(r"""("[^"]*"|'[^']*')""")
_CALL = re.compile(r"([^\W\d][\w.-]*)\s*\(")
_BOUND_NAME = re.compile(r"\$|(?<!:):(?!:)")
_OUTWARD_STEP = re.compile(r"\b(?:ancestor|parent|preceding|following)[\w-]*::(?:\*|[\w.-]+(?:\(\))?)")
_FIRST_STEP = re.compile(r"(?:\./(?!/))?(\.//|descendant::|child::|)(\*|[^\W\d][\w.-]*+(?:\(\)|(?!\s*[(:])))")
_TOKEN = re.compile(
    r"""'+|\d*\.?\d+|!=|(?:/+|::)\s*@?(?:\*|[^\W\d][\w.-]*)"""
    r"|(?P<step>\.+|@?\*|@[\w.-]+|(?:text|node|comment)(?=\s*\()|[^\W\d][\w.-]*+(?!\s*\())|\w[\w.-]*|\S"
)
_IN_RUN = "[ancestor-or-self::node()[count(. | $run) = count($run)]]"


def xpath_of(rule: Rule, top: bool = False) -> str:
    """`top`: the rule is relative to the document. Raises Unsayable."""
    if rule.expression:
        return portable(css_to_xpath(rule.css, top) if rule.css else rule.expression)
    reads = isinstance(rule, Property) and (rule.children or rule.attribute or rule.column or rule.block or rule.json)
    return "." if reads else NOWHERE


def attribute_step(name: str) -> str:
    if re.fullmatch("[a-z][a-z0-9-]*", name):
        return f"@{name}"
    return f"@*[name() = {xpath_literal(name)} or name() = {xpath_literal(name.lower())}]"


def portable(xpath: str) -> str:
    """The same expression, if it keeps to XPath 1.0 and needs neither a DTD nor a namespace."""
    bare = _masked(xpath)
    for name in _CALL.findall(bare):
        if name not in _CALLABLE:
            raise Unsayable(f"calls {name}(), which XPath 1.0 lacks for HTML")
    if _BOUND_NAME.search(bare):
        raise Unsayable(f'has a prefix or a variable in "{xpath}"')
    finds_nodes(xpath)
    return xpath


def finds_nodes(xpath: str) -> bool:
    """Otherwise it gives a text, a number or a boolean."""
    return isinstance(blank_result(xpath), list)


def blank_result(xpath: str) -> object:
    """What it gives on an empty page, which shows the type that it gives on any."""
    try:
        return etree.XPath(xpath)(etree.Element("html"), run=[])
    except (etree.XPathError, ValueError) as error:
        raise Unsayable(f'has the rule "{xpath}", which is not XPath 1.0 ({error})') from None


def from_root(xpath: str) -> str:
    """The expression for the document, in a form that also holds from the html element, where lxml starts."""
    if xpath.strip() in (".", "/"):
        return "/*"
    starts, depth, opens_operand = [], 0, True
    for token in _TOKEN.finditer(_masked(xpath)):
        depth += (token[0] == "[") - (token[0] == "]")
        if opens_operand and token["step"] and not depth:
            starts.append(token.start())
        is_word_operator = not opens_operand and token[0] in ("and", "or", "div", "mod", "*")
        opens_operand = is_word_operator or token[0] in "( , | = != < > + -".split()  # noqa: SIM905
    return "/".join(xpath[start:end] for start, end in pairwise([0, *starts, len(xpath)]))


def within_run(xpath: str) -> str:
    """The expression with its sideways and upward steps kept to the nodes of `$run`."""
    if ".." in _masked(xpath):
        raise Unsayable("steps up with '..' inside a run of siblings")
    parts = _LITERAL.split(xpath)
    parts[::2] = [_OUTWARD_STEP.sub(lambda step: step[0] + _IN_RUN, part) for part in parts[::2]]
    return "".join(parts)


def from_run(xpath: str) -> str:
    """The expression for a parent that is the nodes of `$run`, which have no element of their own."""
    xpath, *others = alternatives(xpath)
    if others:
        return " | ".join(map(from_run, (xpath, *others)))
    if xpath.startswith("("):
        end = top_level(xpath).index(")")
        return f"({from_run(xpath[1:end])}){xpath[end + 1 :]}"
    step = _FIRST_STEP.match(xpath)
    if not step:
        raise Unsayable(f'has the rule "{xpath}", which does not start with a step into its run of siblings')
    end = (top_level(xpath) + "/").index("/", step.end())
    axis, test, predicates, rest = step[1], step[2], xpath[step.end() : end], xpath[end:]
    members = f"$run[self::{test}]{predicates}"
    if axis == "descendant::":
        return f"($run/descendant-or-self::{test}){predicates}{rest}"
    return f"({members} | $run//{test}{predicates}){rest}" if axis == ".//" else members + rest


def alternatives(xpath: str) -> list[str]:
    """The members of a union."""
    bars = [-1, *(at for at, character in enumerate(top_level(xpath)) if character == "|"), len(xpath)]
    return [xpath[start + 1 : end].strip() for start, end in pairwise(bars)]


def _masked(xpath: str) -> str:
    return _LITERAL.sub(lambda literal: "'" * len(literal[0]), xpath)


def top_level(xpath: str) -> str:
    """The expression with a filler for all that is inside brackets or quotes."""
    kept, depth = [], 0
    for character in _masked(xpath):
        depth -= character in ")]"
        kept.append("_" if depth else character)
        depth += character in "(["
    return "".join(kept)
