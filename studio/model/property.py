"""A property: one named value, or a container of further properties."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from studio.model.clue import Clue
from studio.model.grammar import Grammar
from studio.model.memory import Memory
from studio.model.names import file_name
from studio.model.rule import GridColumn, Parallel, Rule, SiblingRangeRule, Twin
from studio.model.sequence import Paging

ValueType = Literal["text", "integer", "number", "money", "date", "boolean", "link", "image"]
Block = Literal["text", "all", "image", "xpath", "article", "rating", "choice"]
Trail = tuple[str, ...]  # The names from a bucket down to a property.


@dataclass(frozen=True, kw_only=True)
class Step:
    """One clean-up of a text.

    cut: keep what `pattern` matches (its first group, if it has any); no match is a missing value.
    replace: put `text`, taken literally, for every match of `pattern`.
    split: make a list, cutting at every match of `pattern`.
    default: `text` where the value is missing.
    constant: `text`, whatever the page holds.
    join: make one text of all matches, with `text` between them.
    scale: multiply a plain number by `text`.
    number: write a plain number in the format `text`, such as "$#,##0.00".
    date: write an ISO date or a timestamp in the format `text`, such as "MMM d, y", in `zone` and `language`.
    """

    do: Literal["cut", "replace", "split", "default", "constant", "join", "scale", "number", "date"]
    pattern: str = ""
    text: str = ""
    zone: str | None = None
    language: str | None = None


@dataclass(frozen=True, kw_only=True)
class Mark:
    """The id and class that a FreeFormat node has, and which of them the property's rule was written from."""

    id: str | None = None
    class_name: str | None = None
    use: Literal["id", "class"] | None = None


@dataclass(frozen=True, kw_only=True)
class Property(Rule):
    """One of three cases, which `case` names. A bucket is a property with no parent.

    A *value* has no children, and reads a text (with `many`, several). A *record* has children, and gives one dict.
    A *list* has children and `many`, and gives a dict for each match. docs/wrapper-file.md describes every field.
    """

    name: str = ""
    many: bool = False
    key: bool = False
    # Where, besides the rule.
    # In a table row: the cell under this heading, or at this place from 1.
    column: str | int | Parallel | GridColumn | None = None
    embedded: str | None = None  # The rule starts in the page's embedded data of this name, such as "__NEXT_DATA__",
    twin: Twin | None = None  # or in the record of that data which is the shown record's twin.
    html: str | None = None  # The rule starts in the HTML of the string that this CSS finds in data.
    run: SiblingRangeRule | None = None
    holder: Rule | None = None  # Of a list: what is still there when it has no records.
    signs: tuple[Rule, ...] | None = None  # Of a learnt bucket: landmarks of the right page.
    grammar: Grammar | None = None
    mark: Mark | None = None
    # Of a value: what is read there,
    attribute: str | None = None
    block: Block | None = None
    block_xpath: str | None = None
    json: str | None = None  # A dotted path into the JSON that the node holds, such as "@Product.offers.price".
    template: str | None = None  # A text with XPaths in braces, such as "/item/{id}".
    join: bool = False  # All matches make one text.
    lines: bool = False
    hidden: bool = False  # Hidden descendants are read too.
    struck: bool = False  # A number is read even where it is struck out.
    steps: tuple[Step, ...] = ()
    # and what that becomes.
    type: ValueType = "text"
    decimal: Literal[".", ","] | None = None
    date_order: Literal["DMY", "MDY", "YMD"] | None = None
    language: str | None = None
    url: bool = False
    clue: bool = False
    click: bool = False  # The page for `follow` opens by a click on this node, not by its address.
    # What it holds: `children` of a record or a list, `follow` of a value that is a link.
    children: tuple[Property, ...] = ()
    follow: tuple[Property, ...] = ()  # Read on the page that this link leads to, into the same record.
    next: Clue | None = None  # The next page of the page that this link leads to. Its lists continue there.
    paging: Paging | None = None  # How those lists go on in a browser, where no address leads on.
    otherwise: tuple[Property, ...] = ()  # Other layouts, nameless, tried in turn where this one gives nothing.
    response: Property | None = None  # Nameless: its rule and steps in the response to the wrapper's request.
    memory: Memory | None = None

    @property
    def case(self) -> Literal["value", "record", "list"]:
        if not self.children:
            return "value"
        return "list" if self.many else "record"

    @property
    def file_name(self) -> str:
        """The name in rule files and result files."""
        return file_name(self.name)

    @property
    def heading(self) -> str:
        """The heading by which its column is found, if it is."""
        if isinstance(self.column, GridColumn):
            return self.column.heading
        return self.column if isinstance(self.column, str) else ""

    @property
    def value_type(self) -> ValueType:
        """The type of the values, which `url`, `clue` and an image block also set."""
        if self.block == "image" or self.type == "image":
            return "image"
        return "link" if self.url or self.clue or (self.follow and not self.click) else self.type

    @property
    def is_list(self) -> bool:
        """Whether a record holds a list under this name."""
        return self.many or self.block == "image" or any(step.do == "split" for step in self.steps)

    @property
    def fields(self) -> tuple[Property, ...]:
        """What a finished record of this container holds, in order: its children, and what their links lead to."""
        return tuple(_with_followed(self.children))


def _with_followed(properties: Iterable[Property]) -> Iterator[Property]:
    for prop in properties:
        yield prop
        yield from _with_followed(prop.follow)


def walk(properties: Iterable[Property], above: Trail = ()) -> Iterator[tuple[Trail, Property]]:
    """Every property with its trail, parents first, followed ones included."""
    for prop in properties:
        trail = (*above, prop.name)
        yield trail, prop
        yield from walk(prop.children + prop.follow, trail)


def every_property(properties: Iterable[Property]) -> Iterator[Property]:
    """Every property, parents first, with those of followed pages and of other layouts."""
    for prop in properties:
        yield prop
        yield from every_property(prop.children + prop.follow + prop.otherwise)


def map_properties(properties: Iterable[Property], change: Callable[[Property], Property]) -> tuple[Property, ...]:
    """The properties with `change` applied to each one that `every_property` gives."""
    return tuple(
        replace(
            change(prop),
            children=map_properties(prop.children, change),
            follow=map_properties(prop.follow, change),
            otherwise=map_properties(prop.otherwise, change),
        )
        for prop in properties
    )
