"""What the search for records needs to know of the user's examples."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from studio.features import holds, position
from studio.page import Element, Node
from studio.segment.segmentation import Segmentation

LIST_SUPPORT = 1.4  # The support from which something repeats: the example, and a fair likeness of it.
SURE_LIST_SUPPORT = 3  # From this support on, even doubtful records are taken for a list.


class Value(Protocol):
    """Where one value of an example is. Learning's `ValueLocation` is one."""

    @property
    def node(self) -> Node: ...
    @property
    def last(self) -> Node | None: ...
    @property
    def element(self) -> Element: ...
    @property
    def attribute(self) -> str | None: ...
    @property
    def is_image(self) -> bool: ...


Example = Mapping[str, Sequence[Value]]  # One record's values by name. A list has several.


def first_value(example: Example) -> Value:
    """Return the example's value that comes first on the page."""
    return min((values[0] for values in example.values()), key=lambda value: position(value.node))


class Seed(NamedTuple):
    """An example record as one candidate bounds it. The candidate's other records are those that resemble it."""

    start: Element
    members: tuple[Node, ...]  # The start, and its siblings up to the last value.
    values: tuple[Value, ...]  # Those inside the record, beginning with the one that the start holds.
    names: tuple[str, ...] = ()

    @property
    def has_several_values(self) -> bool:
        """Whether the values lie in separate nodes. A link's text and its address count as one."""
        first = self.values[0].node
        return any(not holds(first, value.node) and not holds(value.node, first) for value in self.values[1:])


class ExampleSegmentation(Segmentation):
    """A segmentation in which each example lies in a record of its own."""

    support: float  # How many records it has, where a doubtful one counts as a fraction.
    sure_count: int  # How many it has beyond doubt.
    starts: Sequence[Node]  # The first node of each example's record.
    shared: frozenset[str] = frozenset()  # The names whose values lie outside the record, as a group's heading does.

    @property
    def repeats(self) -> bool:
        """Whether it has more than one record."""
        return self.support >= LIST_SUPPORT

    @property
    def is_list(self) -> bool:
        """Whether one example is enough to take the page for a list."""
        return self.support >= SURE_LIST_SUPPORT

    @property
    def start_elements(self) -> list[Element]:
        """The element that begins each example's record; none where separators bound the records."""
        return []

    @abstractmethod
    def is_junk(self, members: Sequence[Node]) -> bool:
        """Return whether a record that the finished rule matches is unlike the examples."""
