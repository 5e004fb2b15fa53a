"""Records that are only text between rules or breaks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from studio.extract.sibling_ranges import Runs
from studio.features import child_towards, common_ancestor, elements, is_blank, line_to
from studio.learn.examples.placement import Marked
from studio.learn.records.containers import Selection, as_container
from studio.learn.selectors.marks import tag_test
from studio.learn.selectors.paths import Selector
from studio.model import Property, Run
from studio.page import Element, Node, Page, Text, xpath_finder

_BETWEEN = Run(between=True)
_DOUBLE_BREAK = "br[preceding-sibling::node()[self::* or normalize-space()][1]/self::br]"


class Separated(NamedTuple):
    holders: list[Element]
    step: str  # An XPath step from a holder to its separators.
    records: list[list[Node]]  # Those of the examples.
    score: float
    by_text: bool  # Some example starts with bare text, so no element can start it.


def separated(examples: Sequence[Marked]) -> Separated | None:
    """By the coarsest separator that keeps each example whole and the examples apart."""
    nodes = [
        [node for places in example.values() for place in places for node in (place.node, place.last) if node]
        for example in examples
    ]
    for height in range(3):
        holders = [line[-1 - height] for own in nodes if len(line := line_to(common_ancestor(own), None)) > height]
        for step in _steps(holders[0]) if len(holders) == len(examples) else ():
            if found := _split(holders, step, nodes):
                return found
    return None


def _steps(holder: Element) -> Iterator[str]:
    empty = dict.fromkeys(child.tag for child in islice(elements(holder), 200) if not len(child))
    yield from ["hr"] * ("hr" in empty)
    yield from (f"{tag}[not(node())]" for tag in ("p", "div") if tag in empty)
    yield from [_DOUBLE_BREAK, "br"] * ("br" in empty)


def _split(holders: list[Element], step: str, examples: list[list[Node]]) -> Separated | None:
    runs = Runs()
    for holder in dict.fromkeys(holders):
        runs.stretch(_BETWEEN, xpath_finder(step).every(holder), many=True)
    records = [
        members for members in runs.members.values() if any(node.text.strip() for node in members if not is_blank(node))
    ]
    owner = {node: at for at, members in enumerate(records) for node in members}
    owners = [
        {owner.get(child_towards(holder, node) or node) for node in nodes}
        for holder, nodes in zip(holders, examples, strict=True)
    ]
    places = [at for found in owners if len(found) == 1 for at in found if at is not None]
    if len(set(places)) < len(examples) or len(records) < 2:
        return None
    own = [records[at] for at in places]
    score = sum(is_alike(members, own) for members in records)
    tops = [{child_towards(holder, node) for node in nodes} for holder, nodes in zip(holders, examples, strict=True)]
    by_text = any(
        isinstance(next((node for node in members if node in top), None), Text)
        for members, top in zip(own, tops, strict=True)
    )
    return Separated(list(dict.fromkeys(holders)), step, own, score, by_text)


def is_alike(members: Sequence[Node], examples: Sequence[Sequence[Node]]) -> bool:
    return any(_alike(_build(members), _build(example)) >= 0.5 for example in examples)


def with_lone_record(container: Property) -> Property:
    """A page with one record has no separator, so its holder is that record."""
    if not (container.run and container.run.between):
        return container
    css, xpath = (container.css or "").rpartition(" > ")[0], (container.xpath or "").partition(")/")[0]
    children = tuple(replace(child, memory=None) for child in container.children)
    lone = Property(css=css or None, xpath=None if css else f"{xpath})", many=True, children=children)
    return replace(container, otherwise=(lone,)) if "." in css or "#" in css or "@" in xpath else container


def _build(members: Sequence[Node]) -> set[str]:
    return {node.tag if isinstance(node, Element) else "" for node in members if not is_blank(node)} - {"br"}


def _alike(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(len(one | other), 1)


def separated_container(page: Page, contexts: Sequence[Node], found: Separated) -> Property:
    plain = found.step if found.step == tag_test(found.step).xpath else ""
    if found.holders[0] in contexts:
        return as_container(Selector(0, plain and f"> {plain}", found.step), _BETWEEN)
    alike = {
        one: 0.2
        for one in elements(found.holders[0].parent or ())
        if one.tag == found.holders[0].tag and one.attr("class") == found.holders[0].attr("class") and one.attr("class")
    }
    route = Selection(page, contexts, alike | dict.fromkeys(found.holders, 1.0)).ranked()[0]
    css = f"{route.css} > {plain}" if plain and route.css and "," not in route.css else ""
    return as_container(Selector(0, css, f"({route.xpath})/{found.step}"), _BETWEEN)
