"""One template for each property, which gives the content of its element in the result."""

import re
from functools import partial

from lxml import etree

from studio.exchange.omissions import PLAIN_FIELDS, Omission, Unsayable, refuse_unknown
from studio.exchange.xslt.cleaning import cleaned
from studio.exchange.xslt.locating import Scope, Visit, at_matches, in_column, is_computed
from studio.exchange.xslt.reading import present, texts
from studio.exchange.xslt.sheet import Code, Sheet, Use, call, literal, value, variable, when, xsl
from studio.extract import Evaluator, has_fallback, is_empty_list, other_layouts
from studio.model import Property, Trail, Wrapper
from studio.page import Page, xpath_literal
from studio.wording import printable

_END = "\ufdd0"  # A noncharacter, which ends the first of several texts.


def stylesheet(wrapper: Wrapper) -> tuple[etree._Element, list[Omission]]:
    """It gives the first bucket, or the one that its parameter `bucket` names."""
    maker = Templates()
    results = {
        bucket.file_name: literal(bucket.file_name, maker.called(bucket, (bucket.name,), Scope.PAGE))
        for bucket in wrapper.buckets
    }
    omitted = [Omission(name, cause) for name, cause in maker.omitted.items()]
    head: Code = [etree.Comment(_commented(f"Left out: {omission}")) for omission in omitted]
    code = list(results.values())
    if len(results) > 1:
        head.append(xsl.param(name="bucket", select=xpath_literal(next(iter(results)))))
        code = [when(f"$bucket = {xpath_literal(name)}", [result]) for name, result in results.items()]
    return maker.sheet.finished([*head, xsl.template(*code, match="/")]), omitted


_DATA_ROOT = re.compile(r"/*(?:json|rss|feed|rdf\\:RDF)(?:[ />]|$)")


class Templates:
    def __init__(self) -> None:
        self.sheet = Sheet()
        self.omitted: dict[str, str] = {}

    def called(self, prop: Property, trail: Trail, scope: Scope) -> Code:
        """The call of a new template for the property; nothing where XSLT cannot say it."""
        made, name = len(self.sheet.templates), self.sheet.name(prop.file_name)
        shared = {"run": "$run"} if scope in (Scope.RUN, Scope.IN_RUN) else {}
        for followed in prop.follow:
            self.omitted["/".join((*trail, followed.name))] = "is read on another page"
        try:
            self.sheet.template(name, self._layouts(prop, trail, scope, prop.is_list), *shared)
        except (Unsayable, ValueError) as error:
            del self.sheet.templates[made:]
            cause = str(error) if isinstance(error, Unsayable) else "holds a character that XML cannot"
            kept = prop.key and len(trail) > 1
            self.omitted["/".join(trail)] = cause + ("; records that lack this key are kept" if kept else "")
            return []
        return [call(name, **shared)]

    def _layouts(self, prop: Property, trail: Trail, scope: Scope, as_list: bool) -> Code:
        """What the first layout gives that gives anything."""
        if prop.embedded or prop.html or (len(trail) == 1 and _DATA_ROOT.match(prop.expression)):
            raise Unsayable("is read from JSON, a feed or embedded data, and the stylesheet reads only HTML")
        refuse_unknown(prop, PLAIN_FIELDS)
        code = (self._container if prop.children else self._leaf)(prop, trail, scope, as_list)
        for layout in other_layouts(prop):
            name, other = self.sheet.name("layout"), self._layouts(layout, trail, scope, as_list)
            code = [variable(name, code), when(f"string(${name})", [xsl("copy-of", select=f"${name}")], other)]
        return code

    def _leaf(self, prop: Property, trail: Trail, scope: Scope, as_list: bool) -> Code:
        def each_text(use: Use) -> Code:
            one_line = not (prop.lines or prop.block in ("all", "image") or prop.value_type in ("link", "image"))
            return cleaned(self.sheet, partial(texts, self.sheet, prop, scope), prop.steps, use, one_line)

        def shaped(text: str) -> Code:
            if len(trail) == 1:  # A bucket with no children gives records that hold its own value.
                return [literal("item", [literal(prop.file_name, [value(text)])])]
            return [literal("item", [value(text)])] if as_list else [value(text)]

        if as_list or not prop.is_list:
            return each_text(shaped)
        ended = each_text(lambda text: [value(f"concat({text}, '{_END}')")])
        return self.sheet.held(ended, lambda whole: present(self.sheet, f"substring-before({whole}, '{_END}')", shaped))

    def _container(self, prop: Property, trail: Trail, scope: Scope, as_list: bool) -> Code:
        if is_computed(prop) or (prop.many and not as_list):
            raise Unsayable("has a rule or a layout that does not give its kind of record")

        def visited(visit: Visit, at_text: Code | None = None) -> Code:
            return in_column(self.sheet, prop, scope, lambda start: at_matches(self.sheet, prop, start, visit, at_text))

        record = partial(self._record, prop, trail, as_list or len(trail) == 1)
        if not _stands_alone(prop):
            return visited(record)
        if prop.many:
            return visited(record, record(Scope.ABSENT) if prop.xpath else None)
        found = visited(lambda _: [value("1")])
        return self.sheet.held(
            found, lambda any_: [when(f"not(string({any_}))", record(Scope.ABSENT), visited(record))]
        )

    def _record(self, prop: Property, trail: Trail, as_item: bool, scope: Scope) -> Code:
        """The children's elements, unless the record is blank or lacks a key."""
        calls = ((child, self.called(child, (*trail, child.name), scope)) for child in prop.children)
        said = [(child, self.sheet.name(child.file_name), code) for child, code in calls if code]
        all_fixed = all(map(has_fallback, prop.children))
        telling = [f"string(${name})" for child, name, _ in said if all_fixed or not has_fallback(child)]
        keys = [f"string(${name})" for child, name, _ in said if child.key and not is_empty_list(child)]
        fields = [_field(child, f"${name}") for child, name, _ in said]
        test = " and ".join([f"({' or '.join(telling) or 'false()'})", *keys])
        held = [variable(name, code) for _, name, code in said]
        return [*held, when(test, [literal("item", fields)] if as_item else fields)]


def _stands_alone(prop: Property) -> bool:
    """Whether defaults and constants make a record where the container's rule matches nothing."""
    return Evaluator(Page(""), raw=True).records(prop, [None])[0] is not None


def _field(prop: Property, content: str) -> etree._Element:
    element = literal(prop.file_name, [xsl("copy-of", select=content)])
    return element if prop.is_list else when(f"string({content})", [element])


def _commented(text: str) -> str:
    return " " + printable(text).replace("--", "- -").replace("--", "- -") + " "
