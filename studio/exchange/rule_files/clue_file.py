"""The rule file that lists a wrapper's clues."""

import re
from string import ascii_lowercase, ascii_uppercase

from lxml import etree
from lxml.builder import E

from studio.exchange.omissions import Omission, Unsayable, refuse_unknown
from studio.exchange.rule_files.descriptors import lines_of, theme_of
from studio.exchange.xpaths import alternatives, from_root, portable, xpath_of
from studio.model import Clue, Property, Wrapper, walk
from studio.page import tidy, xpath_literal

_ORNAMENTS = " \xa0<>«»‹›←→.…:|-"
_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


def clue_scopes(wrapper: Wrapper, theme: str) -> tuple[etree._Element, list[Omission]]:
    root, omitted = E("spider-clue-extraction", E.theme(theme_of(wrapper))), []
    lines = {line[-1].name: line for line in reversed(list(lines_of(wrapper.buckets)))}
    named = {clue.property for clue in (wrapper.next, *wrapper.clues) if clue}
    links = [prop for _, prop in walk(wrapper.buckets) if (prop.clue or prop.follow) and prop.name in lines]
    own = [
        Clue(kind="info", property=p.name, wrapper=f"{wrapper.name}_{p.file_name}")
        for p in links
        if p.name not in named
    ]
    for number, clue in enumerate(filter(None, (wrapper.next, *wrapper.clues, *own)), 1):
        try:
            path = _links(lines.get(clue.property or "", ())) if clue.kind == "info" else _path(clue)
            kind, target = "newthread" if clue.wrapper else "inthread", clue.wrapper or theme_of(wrapper)
            root.append(E.scope(E.path(path), E("clue-type", kind), E("target-theme", target)))
        except (Unsayable, ValueError) as error:
            name = "next" if clue is wrapper.next else clue.property or f"clue {number}"
            omitted.append(Omission(name, f"is not in {theme}.sce.xml: it {error}"))
    for link in links:
        if link.next or link.paging:
            omitted.append(Omission(link.name, f"the paging of its page is not in {theme}.sce.xml"))
    return root, omitted


def _links(line: tuple[Property, ...]) -> str:
    """The nodes that hold a property's links, in all the records of a page."""
    if not line or any(prop.column or prop.run or prop.json or prop.grammar for prop in line):
        raise Unsayable("is not found by one XPath")
    paths = [""]
    for prop in line:
        steps = alternatives(xpath_of(prop, paths == [""]))
        first = "" if prop.many or len(steps) > 1 else "[1]"
        paths = [_below(path, step, first) for path in paths for step in steps]
    return portable(" | ".join(paths))


def _below(path: str, step: str, first: str) -> str:
    if step == ".":
        return path
    if step.startswith("(") and path:
        raise Unsayable("is not found by one XPath")
    return (step if step.startswith(("/", "(")) else f"{path}/{step}") + (first if step != ".." else "")


def _path(clue: Clue) -> str:
    """The links of a clue that is no property's own."""
    refuse_unknown(clue, {"css", "xpath", "kind", "text", "prefix", "wrapper"})
    if clue.kind == "auto":
        raise Unsayable("is found anew on each page, with no rule")
    scope = f"({from_root(xpath_of(clue, top=True))})" if clue.expression else "(/)"
    if clue.kind == "single":
        return f"{scope}[1]"
    links = f"{scope}/descendant-or-self::a[@href]"
    if clue.kind == "marker":  # "Next" also finds "next »".
        words = "".join(one for one in tidy(clue.text or "") if one not in _ORNAMENTS)
        loose = f"translate(normalize-space(), '{ascii_uppercase}{_ORNAMENTS}', '{ascii_lowercase}')"
        exact = f"normalize-space() = {xpath_literal(tidy(clue.text or ''))}"
        return f"({links}[{f'{loose} = {xpath_literal(words.translate(_LOWER))}' if words else exact}])[1]"
    prefixes = dict.fromkeys([clue.prefix or "", re.sub(r"^https?://[^/]*(?=/)", "", clue.prefix or "")])
    return f"{links}[{' or '.join(f'starts-with(@href, {xpath_literal(prefix)})' for prefix in prefixes)}]"
