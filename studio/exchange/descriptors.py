"""The three XML files beside the stylesheet: the data structure, recognition and clues."""

from collections.abc import Iterator
from dataclasses import replace

from lxml import etree
from lxml.builder import E

from studio.exchange.omissions import Omission, Unsayable
from studio.exchange.xpaths import alternatives, attribute_step, clue_path, finds_nodes, portable, xpath_of
from studio.extract.layouts import other_layouts
from studio.model import Clue, Property, Wrapper, walk


def structure(wrapper: Wrapper, theme: str) -> etree._Element:
    transform = E.transform(E.template(f"{theme}.map.xslt"))
    return E("geometa-extraction-mapping", E.theme(_theme(wrapper)), transform, *map(_bean, wrapper.buckets))


def _bean(container: Property) -> etree._Element:
    return E.bean(*map(_property, container.fields or [container]), name=container.file_name)


def _property(prop: Property) -> etree._Element:
    kind = (
        "bean" if prop.children else "link" if prop.url else "string" if prop.value_type == "text" else prop.value_type
    )
    flags = {name: "true" for name, is_set in {"key": prop.key, "many": prop.is_list}.items() if is_set}
    return E.property(*([_bean(prop)] if prop.children else []), name=prop.file_name, type=kind, **flags)


def recognition(wrapper: Wrapper, theme: str) -> tuple[etree._Element, list[Omission]]:
    root = E("geometa-data-schema", E.theme(_theme(wrapper)), E.gem(f"{theme}.gem.xml"), E.sce(f"{theme}.sce.xml"))
    omitted = []
    for line in _lines(wrapper.buckets):
        if line[-1].key:
            try:
                root.append(E.exist(E.path(f"boolean({_exists(line, top=True)})"), property=line[-1].file_name))
            except (Unsayable, ValueError) as error:
                omitted.append(Omission(_name(line), f"has no test in {theme}.dsd.xml: it {error}"))
    return root, omitted


def _exists(line: tuple[Property, ...], top: bool) -> str:
    """True where the last of these properties, each the child of the one before, is on the page."""
    prop, below = line[0], line[1:]
    if any(step.do in ("constant", "default") and step.text.strip() for step in prop.steps):
        return "true()"
    tests = [_own_exists(prop, below, top)]
    for layout in other_layouts(prop):
        tests.append(_exists(_same_line(layout, below), top))
    return " or ".join(tests)


def _same_line(layout: Property, below: tuple[Property, ...]) -> tuple[Property, ...]:
    line = [layout]
    for prop in below:
        line.append(next(child for child in line[-1].children if child.name == prop.name))
    return tuple(line)


def _own_exists(prop: Property, below: tuple[Property, ...], top: bool) -> str:
    if prop.grammar:
        raise Unsayable("is found by a marked-up sample")
    path = xpath_of(prop, top)
    path = _from_root(path) if top and not prop.xpath else path
    if not finds_nodes(path):
        return f"normalize-space({path})"
    found = f"({path})" if prop.many or prop.join or prop.json or prop.run else f"({path})[1]"
    if prop.run:  # One XPath cannot bound a run or lay out a table, so these tests take in a little more.
        return f"{found}[(. | following-sibling::node())[normalize-space()]]"
    if prop.column:
        return f"ancestor-or-self::tr[1]/*[{_own_exists(replace(prop, column=None), below, False)}]"
    if below:
        return f"{found}[{_exists(below, top and path == '/')}]"
    if prop.attribute and not prop.block:
        return f"{found}[normalize-space({attribute_step(prop.attribute)})]"
    is_text = not prop.children and prop.value_type not in ("link", "image") and prop.block != "all"
    return f"{found}[normalize-space()]" if is_text else found


def _from_root(path: str) -> str:
    """So that it holds whichever node a processor starts from."""
    return "/" if path == "." else " | ".join(f"/{one}" for one in alternatives(path))


def clue_scopes(wrapper: Wrapper, theme: str) -> tuple[etree._Element, list[Omission]]:
    root, omitted = E("spider-clue-extraction", E.theme(_theme(wrapper))), []
    lines = {line[-1].name: line for line in reversed(list(_lines(wrapper.buckets)))}
    named = {clue.property for clue in (wrapper.next, *wrapper.clues) if clue}
    links = [prop for _, prop in walk(wrapper.buckets) if (prop.clue or prop.follow) and prop.name in lines]
    own = [
        Clue(kind="info", property=p.name, wrapper=f"{wrapper.name}_{p.file_name}")
        for p in links
        if p.name not in named
    ]
    for number, clue in enumerate(filter(None, (wrapper.next, *wrapper.clues, *own)), 1):
        try:
            path = _links(lines.get(clue.property or "", ())) if clue.kind == "info" else clue_path(clue)
            kind, target = "newthread" if clue.wrapper else "inthread", clue.wrapper or _theme(wrapper)
            root.append(E.scope(E.path(path), E("clue-type", kind), E("target-theme", target)))
        except (Unsayable, ValueError) as error:
            name = "next" if clue is wrapper.next else clue.property or f"clue {number}"
            omitted.append(Omission(name, f"is not in {theme}.sce.xml: it {error}"))
    return root, omitted


def _links(line: tuple[Property, ...]) -> str:
    """The nodes that hold a property's links, in all the records of a page."""
    if not line or any(prop.column or prop.run or prop.json or prop.grammar for prop in line):
        raise Unsayable("is not found by one XPath")
    paths = [""]
    for prop in line:
        steps = alternatives(xpath_of(prop, prop is line[0]))
        first = "" if prop.many or len(steps) > 1 else "[1]"
        paths = [_below(path, step, first) for path in paths for step in steps]
    return portable(" | ".join(paths))


def _below(path: str, step: str, first: str) -> str:
    if step == ".":
        return path
    if step.startswith("(") and path:
        raise Unsayable("is not found by one XPath")
    return (step if step.startswith(("/", "(")) else f"{path}/{step}") + (first if step != ".." else "")


def _lines(properties: tuple[Property, ...], above: tuple[Property, ...] = ()) -> Iterator[tuple[Property, ...]]:
    """Each property of this page, after its containers."""
    for prop in properties:
        yield (*above, prop)
        yield from _lines(prop.children, (*above, prop))


def _name(line: tuple[Property, ...]) -> str:
    return "/".join(prop.name for prop in line)


def _theme(wrapper: Wrapper) -> str:
    return "".join(filter(str.isprintable, wrapper.name))
