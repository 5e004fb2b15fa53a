"""How a property of an existing wrapper works on the sample pages: where it looks, and what it finds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from studio.errors import StudioError
from studio.features import is_blank
from studio.learn.assembly.finishing import kept
from studio.learn.locations import ValueLocation, node_of
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Property, Trail, Wrapper
from studio.model.edits import get
from studio.model.masks import unmasked
from studio.page import Document, Element, Node, Page


class WrapperMatches:
    """The first page is the one that was clicked. Below a followed link, the pages are those that it leads to."""

    def __init__(self, wrapper: Wrapper, pages: Sequence[Page]) -> None:
        self.wrapper = wrapper
        self.pages = list(dict.fromkeys(pages))
        self.page = self.pages[0]
        self.tester = RuleTester(self.page)
        self.known: dict[Trail, list[Node]] = {(): [page.document for page in self.pages]}

    def records(self, trail: Trail) -> list[Node]:
        """The nodes to which the rules of the properties under this trail are relative."""
        if trail not in self.known:
            prop = get(self.wrapper, trail)
            if prop.grammar:
                raise StudioError(f"{prop.name!r} is read by a marked-up sample; change it in the markup editor")
            self.known[trail] = (
                self.under(prop, self.records(trail[:-1])) if is_container(prop, trail) else self.known[()]
            )
        return self.known[trail]

    def under(self, container: Property, contexts: Sequence[Node]) -> list[Node]:
        if container.many:
            return self.tester.records(container, contexts)
        found = self.tester.locator.first(container, contexts) if container.expression or container.column else contexts
        return [match for match in found if isinstance(match, Node)]

    def record_of(self, records: Sequence[Node], node: Node) -> Node | None:
        """The innermost of them that holds the node."""
        owners = {self.tester.runs.original(one): record for record in records for one in self.tester.members(record)}
        return next((owners[step] for step in (node, *node.ancestors) if step in owners), None)

    def page_of(self, record: Node) -> Page:
        top = [self.tester.runs.original(record), *self.tester.runs.original(record).ancestors][-1]
        return next((page for page in self.pages if page.document == top), self.page)

    def key(self, record: Node) -> str:
        """By which the wrapper remembers a record."""
        if isinstance(record, Document):
            return kept([self.page_of(record).url or self.page_of(record).title or record.text[-2000:]])[0]
        return self.tester.key(record)

    def places(self, leaf: Property, record: Node) -> list[ValueLocation]:
        """Where the leaf reads in this record, before its clean-up steps."""
        for layout in (leaf, *leaf.otherwise):
            if not self.tester.values(replace(layout, name=leaf.name, many=leaf.many, otherwise=()), [record])[0]:
                continue
            matches = self.tester.locator.every(layout, [record])[0][: None if leaf.many or layout.join else 1]
            nodes = [node for match in matches if (node := self._node(match, record)) and not is_blank(node)]
            if layout.join and len(nodes) > 1 and nodes[0].parent == nodes[-1].parent:
                return [
                    ValueLocation(
                        nodes[0], last=nodes[-1], own=layout.xpath is not None and layout.xpath.endswith("text()")
                    )
                ]
            if leaf.value_type == "image" and not layout.attribute:
                nodes = [node.select_one("img") or node if isinstance(node, Element) else node for node in nodes]
            linked = leaf.value_type == "link" and all(isinstance(one, Element) and one.attr("href") for one in nodes)
            return [
                ValueLocation(node, layout.attribute or ("href" if linked else None), json=layout.json)
                for node in nodes
            ]
        return []

    def _node(self, match: Node | str, record: Node) -> Node | None:
        return node_of(match, record) or node_of(match, self.page_of(record).document)

    def cells(self, leaf: Property, records: Sequence[Node], at_least: int = 1) -> list[ExpectedValue]:
        """What the user has said of the leaf so far; of one that was written by hand, its first value."""
        memory = leaf.memory
        values = self.tester.values(leaf, records)
        filled = [(record, texts) for record, texts in zip(records, values, strict=True) if texts]
        shown = {kept(texts[:1])[0]: record for record, texts in filled[::-1]}
        examples = [shown[value] for value in unmasked(memory.values if memory else (), shown) if value in shown]
        placed = ((record, self.places(leaf, record)) for record in examples or [record for record, _ in filled])
        found = (ExpectedValue(record, (tuple(places),)) for record, places in placed if places)
        cells = list(islice(found, None if examples else at_least))
        excluded = set(unmasked(memory.excluded, map(self.key, records))) if memory else set()
        return cells + [ExpectedValue(record) for record in records if excluded and self.key(record) in excluded]


def is_container(prop: Property, trail: Trail) -> bool:
    """A bucket that reads nothing itself is one, also before it has children."""
    return bool(prop.children) or (len(trail) == 1 and not (prop.attribute or prop.block or prop.follow))


def relocated(old: Property, new: Property) -> Property:
    """The old property at the new one's places, with its own name, type and clean-up."""
    if old.json or new.json or old.block in ("all", "image", "xpath"):
        new = replace(new, block=old.block if old.block != "text" else new.block)
    steps = new.steps + old.steps
    layouts = tuple(replace(layout, steps=layout.steps + old.steps) for layout in new.otherwise)
    where = {
        name: getattr(new, name) for name in ("css", "xpath", "column", "join", "block", "attribute", "json", "run")
    }
    reading = {name: getattr(old, name) or getattr(new, name) for name in ("lines", "hidden", "struck")}
    return replace(old, **where, **reading, steps=steps, otherwise=layouts, mark=None)
