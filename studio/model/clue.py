"""Links to follow that are no property's own."""

from dataclasses import dataclass
from typing import Literal

from studio.model.rule import Rule


@dataclass(frozen=True, kw_only=True)
class Clue(Rule):
    """The rule gives the link (single), or the scope in which links are sought (marker, pattern)."""

    kind: Literal["single", "marker", "pattern"] = "single"
    text: str | None = None  # Of a marker: the link's text.
    prefix: str | None = None  # Of a pattern: how the addresses start.
    wrapper: str | None = None  # The wrapper that reads the page; without it, the page continues this list.
