"""selectorlib's YAML templates."""

import re
from dataclasses import replace
from typing import Any

from studio.exchange.importers.loose_fields import Account, Fields, flag, text
from studio.exchange.importers.selectors import checked, parsel_rule
from studio.exchange.omissions import Unsayable
from studio.model import Property, Rule, Wrapper

_KNOWN = {"css", "xpath", "type", "multiple", "attribute", "children"}
_ADDRESSES = ("href", "src", "action")  # selectorlib makes these absolute when it is given a base.
_GIVES_TEXT = re.compile(
    r"(?:text\(\)(?:\[[^\]]*\])?|@[\w:-]+)\s*$|^\s*(?:normalize-space|string|substring|concat)[\w-]*\("
)


def is_template(data: Any) -> bool:
    return isinstance(data, dict) and any(
        isinstance(one, dict) and one.keys() & {"css", "xpath"} for one in data.values()
    )


def from_template(template: Fields, name: str, account: Account) -> Wrapper:
    """A template that is one list gives that list's records; any other gives one record for each page."""
    found = _properties(template, None, account)
    is_one_list = len(template) == len(found) == 1 and found[0].many and found[0].children
    return Wrapper(name=name, buckets=found if is_one_list or not found else (Property(name="page", children=found),))


def _properties(fields: Any, parent: str | None, account: Account) -> tuple[Property, ...]:
    found = []
    for name, field in fields.items() if isinstance(fields, dict) else ():
        with account.part(str(name)):
            found.append(_property(str(name), field, parent, account))
    return tuple(found)


def _property(name: str, field: Any, parent: str | None, account: Account) -> Property:
    if not isinstance(field, dict) or not field.keys() & {"css", "xpath"}:
        raise Unsayable("it has neither css nor xpath")
    css, xpath = text(field, "css").strip(), text(field, "xpath").strip()
    if xpath:
        rule, css = checked(Rule(xpath=_from_root(_with_tbody(xpath), parent is None))), ""
    else:
        rule = parsel_rule(css, parent) if css else Rule(xpath="/*" if parent is None else ".")
    account.omit_unknown(name, field, _KNOWN)
    prop = Property(name=account.name(name), css=rule.css, xpath=rule.xpath, many=flag(field.get("multiple")))
    if field.get("children") is None:
        return _leaf(prop, field)
    children = _properties(field["children"], css, account)
    if not children:
        raise Unsayable("it has no children")
    return replace(prop, children=children)


def _leaf(prop: Property, field: Fields) -> Property:
    kind, attribute = (text(field, "type").strip() or "Text").lower(), text(field, "attribute").strip()
    if kind in ("text", "link") and _GIVES_TEXT.search(prop.xpath or ""):
        return replace(prop, url=kind == "link")
    if kind == "text":  # selectorlib puts a space between all text nodes.
        return replace(prop, block="xpath", block_xpath=".//text()")
    if kind == "link":
        return replace(prop, block="xpath", block_xpath="(descendant-or-self::*/@href)[1]", url=True)
    if kind == "html":
        return replace(prop, block="all")
    if kind == "image":
        return replace(prop, attribute="src", type="image")
    if kind == "attribute" and attribute:
        return replace(prop, attribute=attribute, url=attribute in _ADDRESSES)
    raise Unsayable("it names no attribute" if kind == "attribute" else f"its type {kind[:60]!r} is unknown")


def _with_tbody(xpath: str) -> str:
    """selectorlib's parser adds no tbody to a table, and a browser's does."""
    return re.sub(r"(\btable(?:\[[^\]]*\])*/)(?=tr\b)", r"\1tbody/", xpath)


def _from_root(xpath: str, top: bool) -> str:
    """At the top, selectorlib starts from the html element."""
    return f"/*/{xpath}" if top and re.match(r"(?:\./)?(?:body|head)\b", xpath) else xpath
