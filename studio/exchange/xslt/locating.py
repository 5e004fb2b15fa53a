"""The code that visits a property's matches."""

from collections.abc import Callable
from enum import Enum, auto

from studio.exchange.css import css_to_condition
from studio.exchange.omissions import Unsayable, refuse_unknown
from studio.exchange.xpaths import finds_nodes, from_run, within_run, xpath_of
from studio.exchange.xslt.sheet import Code, Sheet, call, each, variable, when
from studio.extract import OUTWARD
from studio.model import Property, SiblingRangeRule
from studio.page import xpath_literal


class Scope(Enum):
    """What a rule is relative to."""

    PAGE = auto()
    NODE = auto()
    RUN = auto()  # The siblings in $run. The current node is their first element.
    IN_RUN = auto()  # A node in or below those siblings.
    ABSENT = auto()  # The parent matched nothing, so only defaults and constants give values.


Visit = Callable[[Scope], Code]
HAS_MARKUP = "self::* or self::comment() or not(..)"  # Not a text node or an attribute.


def in_column(sheet: Sheet, prop: Property, scope: Scope, visit: Visit) -> Code:
    """Go to where the rule starts: the cell in the property's column, if it has one."""
    if scope is Scope.ABSENT:
        return []
    if not prop.column:
        return visit(Scope.NODE if scope is not Scope.PAGE and OUTWARD.match(prop.xpath or "") else scope)

    def at(place: str) -> Code:
        found = [call("cell", place=place)]
        return sheet.held(found, lambda cell: [each(f"key('table-part', string({cell}))", visit(Scope.NODE))], "cell")

    code = (
        at(str(prop.column)) if isinstance(prop.column, int) else sheet.held(_place_of(str(prop.column)), at, "place")
    )
    return [each("self::*/ancestor-or-self::tr[1]", code)]


def is_computed(prop: Property) -> bool:
    """Whether the rule gives a text, a number or a boolean."""
    return bool(prop.xpath) and not finds_nodes(xpath_of(prop))


def selection(xpath: str, scope: Scope) -> str:
    if scope is Scope.RUN:
        return from_run(within_run(xpath))
    return within_run(xpath) if scope is Scope.IN_RUN else xpath


def at_matches(sheet: Sheet, prop: Property, scope: Scope, visit: Visit, at_text: Code | None = None) -> Code:
    """Visit every match if the property repeats, else the first. A container's match that is text gets `at_text`."""
    xpath = xpath_of(prop, scope is Scope.PAGE)
    if xpath == "." and not prop.run:
        return visit(scope)
    if prop.run:
        if scope in (Scope.RUN, Scope.IN_RUN):
            raise Unsayable("is a run of siblings inside another")
        return sheet.held(f"({xpath})[self::*]", lambda stops: _runs(sheet, prop, stops, visit(Scope.RUN)), "stops")
    nodes = f"({selection(xpath, scope)})" + ("" if prop.many else "[1]")
    code = visit(Scope.IN_RUN if scope in (Scope.RUN, Scope.IN_RUN) else Scope.NODE)
    return [each(nodes, [when(HAS_MARKUP, code, at_text)] if prop.children and prop.xpath else code)]


def _runs(sheet: Sheet, prop: Property, stops: str, code: Code) -> Code:
    run = prop.run or SiblingRangeRule()
    refuse_unknown(run, {"until", "size", "between"})
    is_stop = f"count(. | {stops}) = count({stops})"
    ends = f"{is_stop} or {css_to_condition(run.until)}" if run.until else is_stop
    first, end, members = sheet.name("first"), sheet.name("end"), sheet.name("members")
    too_many = f" or position() + count(${first}) > {run.size}" if run.size else ""
    taken = f"count(following-sibling::node()) - count(${end}) - count(${end}/following-sibling::node())"
    template = sheet.name("run")
    sheet.template(template, code, "run")
    found = [
        variable(first, "self::*"),
        variable(end, f"following-sibling::*[{ends}{too_many}][1]"),
        variable(members, taken),
        *sheet.held(
            f". | following-sibling::node()[position() <= ${members}]",
            lambda nodes: [
                each(f"({nodes}[self::*] | {nodes}[not({nodes}[self::*])])[1]", [call(template, run=nodes)])
            ],
            "siblings",
        ),
    ]
    if not run.between:
        return [each(stops if prop.many else f"{stops}[1]", found)]
    filled = "self::* or self::text()[translate(., $white, '')]"
    firsts = f"(self::*[not(preceding-sibling::*[{is_stop}][1])]/../node()[1] | following-sibling::node()[1])"
    firsts += f"[not({is_stop})][{filled} or following-sibling::node()[{filled}][1][self::text() or not({ends})]]"
    return [
        each(stops, [each(firsts, found)])
        if prop.many
        else each(f"{stops}[{firsts}][1]", [each(f"{firsts}[1]", found)])
    ]


def _place_of(heading: str) -> Code:
    wanted = heading.lower()
    pairs = {one.upper(): one for one in wanted if len(one.upper()) == 1 and one.upper() != one}
    given = {"heading": wanted, "capitals": "".join(pairs), "small": "".join(pairs.values())}
    return [call("place-of", **{name: xpath_literal(text) for name, text in given.items()})]
