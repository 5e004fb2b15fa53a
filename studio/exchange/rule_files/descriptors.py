"""Two of the XML files beside the stylesheet: the data structure, and recognition."""

from collections.abc import Iterator
from contextlib import suppress

from lxml import etree
from lxml.builder import E

from studio.exchange.omissions import Omission, Unsayable, refuse_column
from studio.exchange.xpaths import attribute_step, finds_nodes, from_root, xpath_of
from studio.extract import other_layouts
from studio.model import Property, Wrapper


def structure(wrapper: Wrapper, theme: str) -> etree._Element:
    transform = E.transform(E.template(f"{theme}.map.xslt"))
    return E("geometa-extraction-mapping", E.theme(theme_of(wrapper)), transform, *map(_bean, wrapper.buckets))


def _bean(container: Property) -> etree._Element:
    return E.bean(*map(_property, container.fields or [container]), name=container.file_name)


def _property(prop: Property) -> etree._Element:
    kind = (
        "bean" if prop.children else "link" if prop.url else "string" if prop.value_type == "text" else prop.value_type
    )
    flags = {name: "true" for name, is_set in {"key": prop.key, "many": prop.is_list}.items() if is_set}
    return E.property(*([_bean(prop)] if prop.children else []), name=prop.file_name, type=kind, **flags)


def recognition(wrapper: Wrapper, theme: str) -> tuple[etree._Element, list[Omission]]:
    root = E("geometa-data-schema", E.theme(theme_of(wrapper)), E.gem(f"{theme}.gem.xml"), E.sce(f"{theme}.sce.xml"))
    omitted = []
    for line in lines_of(wrapper.buckets):
        if line[-1].key:
            try:
                root.append(E.exist(E.path(f"boolean({_exists(line, top=True)})"), property=line[-1].file_name))
            except (Unsayable, ValueError) as error:
                omitted.append(Omission(_name(line), f"has no test in {theme}.dsd.xml: it {error}"))
    for bucket in wrapper.buckets[:1]:
        with suppress(Unsayable, ValueError):  # Signs only add to what the keys show.
            signs = [f"boolean({from_root(xpath_of(sign, top=True))})" for sign in bucket.signs or ()]
            root.extend([E.signs(*map(E.sign, signs))] if signs else [])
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
    refuse_column(prop.column)
    if prop.column:  # One XPath cannot lay out a table or bound a run, so these tests take in a little more.
        return "ancestor-or-self::tr"
    path = xpath_of(prop, top)
    is_page = top and path == "."
    path = "/" if is_page else from_root(path) if top else path
    if not finds_nodes(path):
        return f"normalize-space({path})"
    found = f"({path})" if prop.many or prop.join or prop.json or prop.run else f"({path})[1]"
    if prop.run:
        return found
    if below:
        return f"{found}[{_exists(below, is_page)}]"
    if prop.attribute and not prop.block:
        return f"{found}[normalize-space({attribute_step(prop.attribute)})]"
    is_text = not prop.children and prop.value_type not in ("link", "image", "boolean") and prop.block in (None, "text")
    return f"{found}[normalize-space()]" if is_text else found


def lines_of(properties: tuple[Property, ...], above: tuple[Property, ...] = ()) -> Iterator[tuple[Property, ...]]:
    """Each property of this page, after its containers."""
    for prop in properties:
        yield (*above, prop)
        yield from lines_of(prop.children, (*above, prop))


def _name(line: tuple[Property, ...]) -> str:
    return "/".join(prop.name for prop in line)


def theme_of(wrapper: Wrapper) -> str:
    return "".join(filter(str.isprintable, wrapper.name))
