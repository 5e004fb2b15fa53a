"""The selectors of a Web Scraper sitemap that give values. The columns keep Web Scraper's names."""

from dataclasses import replace

from studio.exchange.importers.loose_fields import Account, Fields, flag, listed, text
from studio.exchange.importers.patterns import javascript_cut
from studio.exchange.importers.selectors import below, checked, jquery_rule
from studio.exchange.omissions import Unsayable
from studio.exchange.xpaths import alternatives, xpath_of
from studio.model import Property, Rule, Step
from studio.page import tidy, xpath_literal

KINDS = ("SelectorText", "SelectorHTML", "SelectorImage", "SelectorElementAttribute", "SelectorGroup", "SelectorTable")
_INNER_HTML = Step(do="cut", pattern=r"(?s)^<[^>]*>(.*)</[^>]*>$")
_ADDRESS_IN_TEXT = Step(do="cut", pattern=r"https?://\S+")


def value(name: str, selector: Fields, top: bool, account: Account) -> tuple[Property, ...]:
    kind = text(selector, "type")
    if kind not in KINDS:
        raise Unsayable(f"its type {kind[:60]!r} has no counterpart")
    rule = jquery_rule(text(selector, "selector"), top)
    if kind == "SelectorTable":
        return (_table(name, selector, rule, top, account),)
    spread = text(selector, "multipleType") in ("multipleColumns", "singleColumnWithSeparator")
    many = flag(selector.get("multiple")) or spread or kind == "SelectorGroup"
    regex, attribute = text(selector, "regex"), text(selector, "extractAttribute").strip()
    prop = Property(css=rule.css, xpath=rule.xpath, many=many, steps=(javascript_cut(regex),) if regex else ())
    if kind == "SelectorGroup" and attribute:
        own = Property(name=account.name(f"{name}-text"), block="text")
        both = (own, Property(name=account.name(f"{name}-{attribute}"), attribute=attribute))
        return (replace(prop, name=account.name(name), children=both),)
    if kind == "SelectorElementAttribute" and not attribute:
        raise Unsayable("it names no attribute")
    read = {
        "SelectorHTML": replace(prop, block="all", steps=(_INNER_HTML, *prop.steps)),
        "SelectorImage": replace(prop, type="image"),
        "SelectorElementAttribute": replace(prop, attribute=attribute, lines=bool(regex)),
    }.get(kind, replace(prop, lines=bool(regex)))
    return (replace(read, name=account.name(f"{name}-src" if kind == "SelectorImage" else name)),)


def link(
    name: str, selector: Fields, rule: Rule, follow: tuple[Property, ...], account: Account
) -> tuple[Property, ...]:
    """Its text and its address. A link that a script opens is clicked."""
    how = "popup" if selector.get("type") == "SelectorPopupLink" else text(selector, "linkType") or "linkFromHref"
    shown = Property(name=account.name(name), block="text")
    address = Property(name=account.name(f"{name}-href"), attribute="href", url=True, clue=bool(follow), follow=follow)
    if how == "linkFromInnerText":
        address = replace(address, attribute=None, block="text", steps=(_ADDRESS_IN_TEXT,))
    elif how != "linkFromHref" and follow:
        address = replace(address, click=True)
    elif how != "linkFromHref":
        account.omit(name, "its address is read from href alone, not from a script or another attribute")
    if flag(selector.get("multiple")):
        both = (shown, address)
        return (Property(name=account.name(f"{name}-list"), css=rule.css, xpath=rule.xpath, many=True, children=both),)
    return tuple(replace(prop, css=rule.css, xpath=rule.xpath) for prop in (shown, address))


def _table(name: str, selector: Fields, table: Rule, top: bool, account: Account) -> Property:
    rows = jquery_rule(text(selector, "tableDataRowSelector").strip() or "tbody tr", top=False)
    rule = below(table, rows, every=flag(selector.get("multiple")), top=top)
    heading = text(selector, "tableHeaderRowSelector").strip()
    wanted = [
        one for one in listed(selector.get("columns")) if isinstance(one, dict) and flag(one.get("extract", True))
    ]
    columns = []
    for column in wanted:
        header = tidy(text(column, "header"))
        with account.part(f"{name}/{header}"):
            cell = _cell(header, heading)
            columns.append(replace(cell, name=account.name(text(column, "name").strip() or header)))
    if not columns:
        raise Unsayable("it has no column to extract")
    return Property(name=account.name(name), css=rule.css, xpath=rule.xpath, many=True, children=tuple(columns))


def _cell(header: str, heading_row: str) -> Property:
    if heading_row in ("", "thead tr") and header:
        return Property(column=header)
    row = " | ".join(
        f"ancestor::table[1]/{step}"
        for step in alternatives(xpath_of(jquery_rule(heading_row or "thead tr", top=False)))
    )
    found = f"(({row})/*[normalize-space(translate(., '\xa0', ' ')) = {xpath_literal(header)}])[1]"
    return Property(xpath=checked(Rule(xpath=f"*[{found}][count({found}/preceding-sibling::*) + 1]")).xpath)
