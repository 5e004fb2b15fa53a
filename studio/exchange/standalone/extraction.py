"""Properties, and the records that they give on a page."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from studio.exchange.standalone.pages import Element, Match, Page, select
from studio.exchange.standalone.places import Start, Stretch
from studio.exchange.standalone.readers import Reader, elements, text
from studio.exchange.standalone.steps import Step
from studio.exchange.standalone.types import Type

Record = dict[str, Any]
log = logging.getLogger("wrapper")


@dataclass
class Property:
    """One named value, or a container of further properties. `xpath` is relative to the parent's node."""

    name: str
    xpath: str = "."
    many: bool = False  # A record holds a list under this name.
    every: bool | None = None  # Every match counts, not only the first. By default, where `many` is set.
    key: bool = False  # A record that lacks it is dropped.
    fallback: bool = False  # It has a value on any page, so it does not show that a record is there.
    start: Start | None = None
    stretch: Stretch | None = None
    read: Reader = field(default_factory=text)
    steps: Sequence[Step] = ()
    type: Type | None = None
    children: Sequence["Property"] = ()
    follow: Sequence["Property"] = ()  # Read on the page that this link leads to.
    otherwise: Sequence["Property"] = ()  # Other layouts, tried in turn where this one gives nothing.


def extract(bucket: Property, page: Page, raw: bool = False) -> list[Record]:
    """The page's records. `raw` skips typing and the resolving of links."""
    found = values(bucket, [page.root], page, raw)[0]
    return found if bucket.children else [{bucket.name: value} for value in found]


def values(prop: Property, parents: Sequence[Element | None], page: Page, raw: bool) -> list[list[Any]]:
    """What the property has in each parent. It works by column, so that a number's format is chosen once."""
    groups = [matches(prop, parent, page) for parent in parents]
    found = (records if prop.children else leaves)(prop, groups, page, raw)
    for layout in prop.otherwise:
        gaps = [at for at, own in enumerate(found) if not own]
        for at, other in zip(gaps, values(layout, [parents[at] for at in gaps], page, raw), strict=True):
            found[at] = other if prop.many else other[:1]
    return found


def matches(prop: Property, parent: Element | None, page: Page) -> list[Match]:
    node = prop.start(parent, page) if prop.start and parent is not None else parent
    found = select(prop.xpath, node) if node is not None and isinstance(node.tag, str) else []
    stretched = prop.stretch(elements(found), page) if prop.stretch else found
    return list(islice(stretched, None if (prop.many if prop.every is None else prop.every) else 1))


def leaves(prop: Property, groups: list[list[Match]], page: Page, raw: bool) -> list[list[Any]]:
    texts = [list(filter(None, prop.read(group))) for group in groups]
    for step in prop.steps:
        texts = [list(filter(None, map(str.strip, step(own)))) for own in texts]
    texts = [own if prop.many else own[:1] for own in texts]
    if raw or not prop.type:
        return texts
    flat = [one for own in texts for one in own]
    typed = prop.type(flat, page)
    for written in (one for one, value in zip(flat, typed, strict=True) if value is None):
        log.warning("%s, %s: cannot read %r", page.url or "page", prop.name, written[:60])
    return regrouped(typed, texts)


def records(prop: Property, groups: list[list[Match]], page: Page, raw: bool) -> list[list[Any]]:
    """Less those that are blank or lack a key."""
    filled = [group or ([] if prop.many else [""]) for group in groups]  # Defaults apply even with no match.
    nodes = [None if isinstance(match, str) else match for group in filled for match in group]
    columns = [values(child, nodes, page, raw) for child in prop.children]
    all_fixed = all(child.fallback for child in prop.children)
    found: list[Record | None] = []
    for row in zip(*columns, strict=True):
        fields = list(zip(prop.children, row, strict=True))
        shows = any(own for child, own in fields if all_fixed or not child.fallback)
        whole = shows and all(own for child, own in fields if child.key)
        found.append(
            {child.name: own if child.many else next(iter(own), None) for child, own in fields} if whole else None
        )
    return regrouped(found, filled)


def regrouped(flat: list[Any], groups: Sequence[Sequence[Any]]) -> list[list[Any]]:
    rest = iter(flat)
    return [[value for value in islice(rest, len(group)) if value is not None] for group in groups]
