"""How the properties of an existing wrapper work on the sample pages: where they look, and what they find."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from studio.errors import StudioError
from studio.features import is_blank
from studio.learn.assembly.finishing import kept
from studio.learn.locations import ValueLocation, node_of
from studio.learn.ranking.layouts import learn_leaf
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Memory, Property, Trail, Wrapper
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
        self._records: dict[Trail, list[Node]] = {(): [page.document for page in self.pages]}

    def records(self, trail: Trail) -> list[Node]:
        """Return the nodes to which the rules of the properties under this trail are relative."""
        if trail not in self._records:
            prop = get(self.wrapper, trail)
            if prop.grammar:
                raise StudioError(f"{prop.name!r} is read by a marked-up sample; change it in the markup editor")
            if is_container(prop, trail):
                self._records[trail] = self.under(prop, self.records(trail[:-1]))
            else:
                self._records[trail] = self._records[()]
        return self._records[trail]

    def under(self, container: Property, contexts: Sequence[Node]) -> list[Node]:
        """Return the records of any container in these contexts."""
        if container.many:
            return self.tester.records(container, contexts)
        found = self.tester.locator.first(container, contexts) if container.expression or container.column else contexts
        return [match for match in found if isinstance(match, Node)]

    def record_of(self, records: Sequence[Node], node: Node) -> Node | None:
        """Return the innermost of the records that holds the node."""
        return self.records_of(records, [node])[0]

    def records_of(self, records: Sequence[Node], nodes: Sequence[Node]) -> list[Node | None]:
        """Return `record_of` for each of the nodes, in one pass over the records."""
        owners = {self.tester.ranges.original(one): record for record in records for one in self.tester.members(record)}
        return [next((owners[step] for step in (node, *node.ancestors) if step in owners), None) for node in nodes]

    def page_of(self, record: Node) -> Page:
        original = self.tester.ranges.original(record)
        root = [original, *original.ancestors][-1]
        return next((page for page in self.pages if page.document == root), self.page)

    def key(self, record: Node) -> str:
        """Return the text by which the wrapper remembers a record, or a page."""
        if isinstance(record, Document):
            return kept([self.page_of(record).url or self.page_of(record).title or record.text[-2000:]])[0]
        return self.tester.key(record)

    def locations(self, leaf: Property, record: Node) -> list[ValueLocation]:
        """Return where the leaf reads in this record, before its clean-up steps."""
        for layout in (leaf, *leaf.otherwise):
            if self.tester.texts(replace(layout, name=leaf.name, many=leaf.many, otherwise=()), [record]):
                return self._layout_locations(leaf, layout, record)
        return []

    def _layout_locations(self, leaf: Property, layout: Property, record: Node) -> list[ValueLocation]:
        if layout.html:
            strings = self.tester.locator.first(Property(css=layout.html), [record])
            return [
                ValueLocation(one, layout.attribute, html=layout.css or "body")
                for one in strings
                if isinstance(one, Node)
            ]
        [matches] = self.tester.locator.every(layout, [record])
        if not (leaf.many or layout.join):
            matches = matches[:1]
        found = (node_of(match, record) or node_of(match, self.page_of(record).document) for match in matches)
        nodes = [node for node in found if node and not is_blank(node)]
        if layout.join and len(nodes) > 1 and nodes[0].parent == nodes[-1].parent:
            return [ValueLocation(nodes[0], last=nodes[-1], own=(layout.xpath or "").endswith("text()"))]
        attribute = layout.attribute
        if leaf.value_type == "image" and not attribute:
            nodes = [node.select_one("img") or node if isinstance(node, Element) else node for node in nodes]
        if leaf.value_type == "link" and all(isinstance(node, Element) and node.attr("href") for node in nodes):
            attribute = attribute or "href"
        return [ValueLocation(node, attribute, json=layout.json) for node in nodes]

    def examples(self, leaf: Property, records: Sequence[Node], at_least: int = 1) -> list[ExpectedValue]:
        """Return what the user has said of the leaf so far. If it remembers no example, `at_least` values stand in."""
        memory = leaf.memory or Memory()
        values = self.tester.values(leaf, records)
        filled = {record: kept(texts[:1])[0] for record, texts in zip(records, values, strict=True) if texts}
        first_with = {value: record for record, value in reversed(filled.items())}
        remembered = [first_with[value] for value in unmasked(memory.values, first_with) if value in first_with]
        expected = (ExpectedValue.at(record, self.locations(leaf, record)) for record in remembered or filled)
        found = list(islice((one for one in expected if one.options), None if remembered else at_least))
        if memory.excluded:
            excluded = set(unmasked(memory.excluded, map(self.key, records)))
            found += [ExpectedValue(record) for record in records if self.key(record) in excluded]
        return found

    def learn(self, leaf: Property, examples: Sequence[ExpectedValue], records: Sequence[Node]) -> Property | None:
        """Return a new rule for the leaf, learnt from these examples and checked on the rest of the records."""
        known = {example.context for example in examples}
        return learn_leaf(self.tester, leaf.name, examples, [one for one in records if one not in known], leaf.many)


def is_container(prop: Property, trail: Trail) -> bool:
    """Whether the property holds others. A bucket that reads nothing itself does, also before it has children."""
    return bool(prop.children) or (len(trail) == 1 and not (prop.attribute or prop.block or prop.follow))


def leaves_of(container: Property) -> list[Property]:
    return [child for child in container.children if not child.children]


def relocated(old: Property, new: Property) -> Property:
    """Return the old property with the new one's rules. It keeps its name, type and clean-up."""
    if (old.json or new.json or old.block in ("all", "image", "xpath", "article")) and old.block != "text":
        new = replace(new, block=old.block)
    layouts = tuple(replace(layout, steps=layout.steps + old.steps) for layout in new.otherwise)
    rule = {
        name: getattr(new, name) for name in ("css", "xpath", "column", "join", "block", "attribute", "json", "run")
    }
    rule |= {name: getattr(new, name) for name in ("embedded", "twin", "html")}
    reading = {name: getattr(old, name) or getattr(new, name) for name in ("lines", "hidden", "struck")}
    return replace(old, **rule, **reading, steps=new.steps + old.steps, otherwise=layouts, mark=None)


def with_records_of(old: Property, new: Property) -> Property:
    """Return the old container with the new one's rule for its records."""
    return replace(old, css=new.css, xpath=new.xpath, run=new.run, holder=new.holder, mark=None)
