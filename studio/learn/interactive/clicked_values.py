"""What a clicked value is in its record: one value, an item of a list of values, or part of an inner record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from studio.errors import StudioError
from studio.features import semantic_classes
from studio.learn.assembly.finishing import kept
from studio.learn.assembly.leaves import with_address_type
from studio.learn.assembly.type_inference import typed_in
from studio.learn.data.clicks import clicked_data_leaf, clicked_inner_list
from studio.learn.interactive.matches import WrapperMatches
from studio.learn.locations import ValueLocation
from studio.learn.naming.buckets import bucket_name
from studio.learn.naming.columns import name_for
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.learn.records.container_rules import container_of
from studio.learn.siblings.groups import LikeSiblings, like_siblings
from studio.model import Memory, Property, unique_name
from studio.page import BLOCKS, Element, Node
from studio.segment import segment_by_examples

CLICKED = " "  # Stands for the name of the new column, which no property can have.
_NAMING_RECORDS = 4  # Further records whose values help to name a column.
_OUTER_RECORDS = 200  # In which an inner list is sought.


@dataclass(frozen=True)
class ClickedValue:
    """A click in `record`, which is one of the `records`."""

    matches: WrapperMatches
    records: Sequence[Node]
    record: Node
    location: ValueLocation

    @cached_property
    def _inner(self) -> ValueLocation:
        """The location as the record's rules see it."""
        return self.matches.tester.inside(self.location, self.record) or self.location

    @cached_property
    def _levels(self) -> list[LikeSiblings]:
        """The like siblings of the clicked element and of those above it, from the innermost."""
        if not self._inner.is_whole or self.matches.tester.inside(self.location, self.record) is None:
            return []
        return list(like_siblings(self._inner.element, self.record, self.records))

    @cached_property
    def _bare_levels(self) -> list[LikeSiblings]:
        """The levels at which the siblings are values, and hold nothing else."""
        return [level for level in self._levels if level.holds_only(self._inner.element)]

    @property
    def could_be_list(self) -> bool:
        """Whether the value has like siblings, which the user may want with it."""
        return not self.matches.page.is_data and any(level.look_alike for level in self._bare_levels)

    def leaf(self, taken: Sequence[str], many: bool | None, rivals: Sequence[ValueLocation] = ()) -> Property:
        """Return the leaf for the value, named and typed from its values in all the records.

        `taken` are the names in use, `rivals` the other values of the record. With `many=None` its siblings decide.
        """
        if self.matches.page.is_data:
            return clicked_data_leaf(self.matches, self.records, self.record, self.location, taken, many)
        items = self._list_level(many)
        examples = self._list_examples(items, rivals) if items else [self._single_example(rivals)]
        leaf = self.matches.learn(Property(name="", many=bool(items or many)), examples, self.records)
        if leaf is None:
            raise StudioError("no rule reaches this value from the record; start a new bucket for it")
        leaf = typed_in(self.matches.tester, with_address_type(leaf), self.records)
        memory = Memory(values=kept([examples[-1].options[0][0].text]))
        return replace(leaf, name=unique_name(self._name(leaf, taken), taken), memory=memory)

    def _list_level(self, many: bool | None) -> LikeSiblings | None:
        """Return the siblings that are the items of the value's list, if it is to be one."""
        if many is False:
            return None
        lists = [level for level in self._bare_levels if level.is_list]
        if many:
            lists += [level for level in (*self._bare_levels, *self._levels) if len(level.own) > 1]
        return next(iter(lists), None)

    def _list_examples(self, items: LikeSiblings, rivals: Sequence[ValueLocation]) -> list[ExpectedValue]:
        """Return the clicked record's list. A single item shows no list, so a fuller record's comes before it."""
        own = ExpectedValue(self.record, (tuple(items.values(self._inner, items.own)),), rivals=tuple(rivals))
        if len(items.own) > 1:
            return [own]
        fullest = max(items.others, key=lambda record: len(items.others[record]))
        return [ExpectedValue.at(fullest, items.values(self._inner, items.others[fullest])), own]

    def _single_example(self, rivals: Sequence[ValueLocation]) -> ExpectedValue:
        """Return the clicked value. Siblings that are other columns are rivals: they must not fill its gaps."""
        columns = (level for level in self._levels[:1] if not level.is_list)
        beside = [one for level in columns for one in level.values(self._inner, level.own) if one != self._inner]
        return ExpectedValue(self.record, ((self.location,),), rivals=tuple(dict.fromkeys([*rivals, *beside])))

    def _name(self, leaf: Property, taken: Sequence[str]) -> str:
        matches = self.matches
        others = [other for other in self.records if other != self.record][:_NAMING_RECORDS]
        found = (one for other in others for one in matches.locations(leaf, other)[:1])
        alike = [replace(matches.tester.on_page(one), last=None) for one in found]
        return name_for(matches.page, [self.location, *alike], leaf.value_type, taken)

    def inner_list(self, taken: Sequence[str]) -> Property | None:
        """Return a container for the value if it lies in one of several like blocks of the record that each hold more.

        <article><h2>Oak desk</h2>
          <li><b>Ann</b> Solid and heavy</li>
          <li><b>Tom</b> Came late</li></article>
        """
        if self.matches.page.is_data:
            return clicked_inner_list(self.matches, self.records, self.record, self.location, taken)
        levels = (level for level in self._levels if level not in self._bare_levels and len(level.own) > 1)
        blocks = [level.item for level in levels if _could_be_record(level.item) and level.is_list]
        container = self._container_at(blocks) if blocks else None
        records = self.matches.under(container, self.records) if container else []
        record = self.matches.record_of(records, self.location.node)
        if container is None or record is None:
            return None
        leaf = ClickedValue(self.matches, records, record, self.location).leaf(taken=[], many=None)
        name = bucket_name(blocks[:1], [*taken, leaf.name])
        return replace(container, name=name, children=(qualified(leaf, name, [*taken, name]),))

    def _container_at(self, blocks: Sequence[Element]) -> Property | None:
        """Return the container of the list around the value, if its record there is one of these blocks."""
        page, examples = self.matches.page, [{CLICKED: [self._inner]}]
        found = segment_by_examples(page, [self.record], examples)
        if not (found and found.is_list and found.sure_count > 1) or set(found.start_elements).isdisjoint(blocks):
            return None
        contexts = [self.record, *(other for other in self.records[:_OUTER_RECORDS] if other != self.record)]
        return container_of(page, contexts, segment_by_examples(page, contexts, examples) or found)


def _could_be_record(block: Element) -> bool:
    return block.tag in ("li", "tr", "article") or (block.tag in BLOCKS and bool(semantic_classes(block)))


def qualified(leaf: Property, container: str, taken: Sequence[str]) -> Property:
    """Return an inner leaf named "review title", where the name "title" is taken in the bucket."""
    clashes = unique_name(leaf.name, taken) != leaf.name
    return replace(leaf, name=unique_name(f"{container} {leaf.name}", taken)) if clashes else leaf
