"""How nodes are located."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A CSS selector or an XPath 1.0 expression, relative to the parent's node (at the top, to the document)."""

    css: str | None = None
    xpath: str | None = None

    @property
    def expression(self) -> str:
        return self.css or self.xpath or ""


@dataclass(frozen=True, kw_only=True)
class SiblingRangeRule:
    """Stretches each match over the siblings after it, for a record or a value with no element of its own.

    A range ends before the next match, before a sibling that the CSS selector `until` finds, or after `size` elements.
    With `between`, the matches only separate: the ranges are what lies before, between and after them.
    """

    until: str | None = None
    size: int | None = None
    between: bool = False


@dataclass(frozen=True, kw_only=True)
class Twin(Rule):
    """Pairs a shown record with the record of the embedded data that has the same value, such as its title.

    The rule and `attribute` lead to that value in the shown record. The CSS `records` finds the data's records, and
    `key` the value in each of them.
    """

    attribute: str | None = None
    records: str
    key: str


@dataclass(frozen=True, kw_only=True)
class Parallel:
    """A list beside the records' own. The XPath leads from their parent to its items; each takes that at its place."""

    parallel: str

    def __repr__(self) -> str:
        return f"parallel to {self.parallel}"


@dataclass(frozen=True, kw_only=True)
class GridColumn:
    """A column of an ARIA grid or of a table made of `div`s, whose rows are the records."""

    heading: str

    def __repr__(self) -> str:
        return repr(self.heading)
