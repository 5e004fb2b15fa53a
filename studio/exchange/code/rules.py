"""A wrapper as the Python expression that builds its rules in an exported file."""

import re
import warnings
from dataclasses import dataclass, field
from typing import Any

from studio.exchange.code.inlining import Inliner, Name
from studio.exchange.css import css_to_condition
from studio.exchange.omissions import PLAIN_FIELDS, Omission, Unsayable, refuse_unknown
from studio.exchange.xpaths import from_root, portable, xpath_of
from studio.extract.columns import has_fallback, is_empty_list
from studio.extract.layouts import other_layouts
from studio.extract.locating import OUTWARD
from studio.model import Property, Step, Trail
from studio.stylesheet.xml_names import xml_name

STANDALONE = "studio.exchange.standalone"
_WIDTH = 120
_CLASS_TEST = re.compile(r"contains\(concat\(' ', normalize-space\(@class\), ' '\), ' ([\w-]+) '\)")


@dataclass
class Call:
    """A call of a definition in the standalone package, given as `module.name`."""

    function: str
    arguments: tuple[Any, ...] = ()
    named: dict[str, Any] = field(default_factory=dict)


def short(xpath: str) -> str:
    """As the exported code's `compiled` spells it out again."""
    return _CLASS_TEST.sub(r"has-class('\1')", xpath)


def call(function: str, *arguments: Any, **named: Any) -> Call:
    """Named arguments that are None, False or empty are left to their defaults."""
    return Call(function, arguments, {name: value for name, value in named.items() if value})


def spelt(value: Any, inliner: Inliner, indent: str = "", lead: int = 0) -> str:
    """On one line if that fits, else with each part on its own. Texts go through repr, so none becomes code."""
    if isinstance(value, Call):
        home, name = value.function.split(".")
        opening, closing = inliner.add(Name(f"{STANDALONE}.{home}", name)) + "(", ")"
        parts = [*(("", one) for one in value.arguments), *((f"{name}=", one) for name, one in value.named.items())]
    elif isinstance(value, list):
        opening, closing, parts = "[", "]", [("", one) for one in value]
    else:
        text = repr(value)
        return f'"{text[1:-1]}"' if isinstance(value, str) and '"' not in value else text
    inner = [label + spelt(one, inliner, indent + "    ", len(label)) for label, one in parts]
    line = opening + ", ".join(inner) + closing
    if "\n" not in line and len(indent) + lead + len(line) < _WIDTH:
        return line
    return opening + "".join(f"\n{indent}    {part}," for part in inner) + f"\n{indent}{closing}"


class Rules:
    def __init__(self) -> None:
        self.omitted: list[Omission] = []

    def properties(self, properties: tuple[Property, ...], above: Trail, top: bool, in_run: bool = False) -> list[Call]:
        found = []
        for prop in properties:
            try:
                found.append(self._property(prop, (*above, prop.name), top, in_run))
            except Unsayable as error:
                kept = "; records that lack this key are kept" if prop.key and above else ""
                self.omitted.append(Omission("/".join((*above, prop.name)), f"it {error}{kept}"))
        return found

    def _property(self, prop: Property, trail: Trail, top: bool, in_run: bool) -> Call:
        refuse_unknown(prop, PLAIN_FIELDS | {"json"})
        xpath = xpath_of(prop, top)
        children = self.properties(prop.children, trail, top and xpath == ".", in_run or bool(prop.run))
        if prop.children and not children:
            raise Unsayable("has no property left")
        if prop.click and prop.follow:
            self.omitted.append(Omission("/".join(trail), "its page is opened by its address, not by a click"))
        every = bool(prop.many or (not prop.children and (prop.join or prop.json)))
        made = call(
            "extraction.Property",
            prop.file_name,
            *([] if xpath == "." else [short(from_root(xpath) if top and not prop.column else xpath)]),
            many=prop.is_list,
            key=prop.key and not is_empty_list(prop),
            fallback=has_fallback(prop),
            start=_start(prop, in_run),
            stretch=_stretch(prop),
            **(
                {}
                if prop.children
                else {"read": _reader(prop), "steps": list(map(_step, prop.steps)), "type": _type(prop)}
            ),
            children=children,
            follow=self.properties(prop.follow, trail, top=True),
            otherwise=[self._property(layout, trail, top, in_run) for layout in other_layouts(prop)],
        )
        made.named |= {} if every == prop.is_list else {"every": every}
        return made


def _start(prop: Property, in_run: bool) -> Call | None:
    if prop.column:
        return call("places.column", prop.column)
    return call("places.outside") if in_run and OUTWARD.match(prop.xpath or "") else None


def _stretch(prop: Property) -> Call | None:
    if not (run := prop.run):
        return None
    refuse_unknown(run, {"until", "size", "between"})
    return call(
        "places.runs", until=run.until and short(css_to_condition(run.until)), size=run.size, between=run.between
    )


def _reader(prop: Property) -> Call | None:
    name, kind = prop.attribute and xml_name(prop.attribute.lower()), prop.value_type
    if prop.join:
        return call("readers.joined", lines=prop.lines)
    if prop.block == "xpath":
        return call("readers.inside", portable(prop.block_xpath or "."), lines=prop.lines)
    if prop.block in ("image", "all"):
        return call("readers.images" if prop.block == "image" else "readers.markup")
    if name and kind in ("link", "image"):
        return call("readers.address", name)
    if prop.json:
        return call("readers.in_json", prop.json, name=name)
    if name:
        return call("readers.attribute", name, lines=prop.lines)
    if kind == "image" or (kind == "link" and not prop.block):
        return call(f"readers.{kind}")
    return call("readers.text", lines=True) if prop.lines else None


def _step(step: Step) -> Call:
    refuse_unknown(step, {"do", "pattern", "text"})
    if step.do in ("default", "constant"):
        return call(f"steps.{step.do}", step.text)
    try:
        with warnings.catch_warnings(action="error"):  # `re` only warns of the nested sets that it reads otherwise.
            re.compile(step.pattern)
    except (re.error, FutureWarning, OverflowError) as error:
        raise Unsayable(f'has the pattern "{step.pattern}", which the module re does not take ({error})') from None
    return call(f"steps.{step.do}", step.pattern, *([step.text] if step.do == "replace" else []))


def _type(prop: Property) -> Call | None:
    kind = prop.value_type
    if kind == "date":
        return call("types.dates", order=prop.date_order, language=prop.language)
    if kind in ("integer", "number", "money"):
        return call("types.numbers", decimal=prop.decimal, language=prop.language, whole=kind == "integer")
    return None if kind == "text" else call("types.links")
