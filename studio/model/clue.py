"""Links to follow, besides those whose property has `follow`."""

from dataclasses import dataclass
from typing import Literal

from studio.model.rule import Rule

ClueKind = Literal["single", "marker", "pattern", "info", "auto"]


@dataclass(frozen=True, kw_only=True)
class Clue(Rule):
    """The rule gives the link (single), or the scope in which links are sought (marker, pattern).

    An info clue is the link of a property, and an auto clue is whatever `next_link` finds.
    """

    kind: ClueKind = "single"
    text: str | None = None  # Of a marker: the link's text.
    prefix: str | None = None  # Of a pattern: how the addresses start.
    property: str | None = None  # Of an info clue: the name of the property that holds the link.
    wrapper: str | None = None  # The wrapper that reads the page; without it, the page continues this list.
