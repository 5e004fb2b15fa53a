"""Crawl4AI's CSS and XPath extraction schemas."""

from dataclasses import replace
from typing import Any

from studio.errors import WrapperError
from studio.exchange.importers.loose_fields import Account, Fields, listed, text
from studio.exchange.importers.patterns import group_cut
from studio.exchange.importers.selectors import below, checked, soup_rule
from studio.exchange.omissions import Unsayable
from studio.model import Property, Rule, Step, Wrapper, unique_name
from studio.page import xpath_literal

_KNOWN = {"name", "selector", "type", "attribute", "pattern", "group", "default", "source", "fields", "description"}


def is_schema(data: Any) -> bool:
    return isinstance(data, dict) and "baseSelector" in data


def from_schema(schema: Fields, name: str, account: Account) -> Wrapper:
    base = text(schema, "baseSelector").strip()
    reader = _Fields(account, is_xpath=base.startswith(("/", "./", "(")))
    try:
        rule = checked(Rule(xpath=base)) if reader.is_xpath else soup_rule(base, top=True)
    except Unsayable as error:
        raise WrapperError(f"its baseSelector cannot be used: {error}") from None
    account.omit_unknown("the schema", schema, {"name", "baseSelector", "baseFields", "fields", "description"})
    children = reader.properties([*listed(schema.get("baseFields")), *listed(schema.get("fields"))])
    name = text(schema, "name").strip() or name
    bucket = Property(name=unique_name(name), css=rule.css, xpath=rule.xpath, many=True, children=children)
    return Wrapper(name=name, buckets=(bucket,) if children else ())


class _Fields:
    def __init__(self, account: Account, is_xpath: bool) -> None:
        self.account, self.is_xpath = account, is_xpath

    def properties(self, fields: list[Any]) -> tuple[Property, ...]:
        found = []
        for number, field in enumerate(fields, 1):
            name = str((isinstance(field, dict) and field.get("name")) or f"field {number}")
            with self.account.part(name):
                if not isinstance(field, dict):
                    raise Unsayable("it is not an object")
                found.append(self._property(field, name))
        return tuple(found)

    def _property(self, field: Fields, name: str) -> Property:
        kinds = [str(kind).strip().lower() for kind in listed(field.get("type"))] or ["text"]
        if "computed" in kinds:
            raise Unsayable("it is computed, and a wrapper holds no code")
        rule = self._rule(field)
        prop = Property(name=self.account.name(name), css=rule.css, xpath=rule.xpath)
        self.account.omit_unknown(name, field, _KNOWN | ({"transform"} if field.get("transform") == "strip" else set()))
        if kinds[0] not in ("nested", "list", "nested_list"):
            return _leaf(prop, field, kinds)
        children = self.properties(listed(field.get("fields")))
        if not children:
            raise Unsayable("it has no fields")
        return replace(prop, many=kinds[0] != "nested", children=children)

    def _rule(self, field: Fields) -> Rule:
        selector, source = text(field, "selector").strip(), text(field, "source").strip()
        if not selector:
            return checked(Rule(xpath=f"{_siblings(source)}[1]")) if source else Rule(xpath=".")
        rule = checked(Rule(xpath=_relative(selector))) if self.is_xpath else soup_rule(selector, top=False)
        return below(checked(Rule(xpath=_siblings(source))), rule, every=False, top=False) if source else rule


def _relative(selector: str) -> str:
    """Crawl4AI reads a selector with no slash as simple CSS, and every path as relative."""
    if "/" not in selector:
        selector = "//" + selector.replace(" > ", "/").replace(" ", "//")
    return selector if selector.startswith(".") else f".{selector}" if selector.startswith("/") else f"./{selector}"


def _siblings(source: str) -> str:
    """`+ tr.note` is the next sibling that matches, however far on."""
    if not source.startswith("+"):
        raise Unsayable(f"its source {source!r} does not start with '+'")
    tag, *classes = (part.strip() for part in source[1:].split("."))
    tests = (f"[contains(concat(' ', normalize-space(@class), ' '), {xpath_literal(f' {one} ')})]" for one in classes)
    return f"following-sibling::{tag or '*'}{''.join(tests)}"


def _leaf(prop: Property, field: Fields, kinds: list[str]) -> Property:
    steps = []
    for kind in kinds:
        if kind == "attribute":
            if not text(field, "attribute").strip():
                raise Unsayable("it names no attribute")
            prop = replace(prop, attribute=text(field, "attribute").strip())
        elif kind == "html":
            prop = replace(prop, block="all")
        elif kind == "regex":
            group = text(field, "group").removesuffix(".0") or "1"
            if not group.isdecimal():
                raise Unsayable(f"its group {group!r} is not a number")
            steps += [group_cut(text(field, "pattern"), int(group))] if text(field, "pattern") else []
        elif kind != "text":
            raise Unsayable(f"its type {kind[:60]!r} is unknown")
    keeps_lines = bool(steps) and prop.block is None  # A pattern's dot must stop at a line break.
    if field.get("default") not in (None, "", [], {}):
        steps.append(Step(do="default", text=text(field, "default")))
    return replace(prop, steps=tuple(steps), lines=keeps_lines)
