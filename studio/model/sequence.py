"""What a browser does on a site before its pages are read."""

from dataclasses import dataclass
from typing import Literal

from studio.model.rule import Rule


@dataclass(frozen=True, kw_only=True)
class Action(Rule):
    """One step of a recorded sequence. The rule is its target."""

    do: Literal["go", "click", "type", "choose", "submit", "hover", "scroll", "wait"]
    text: str | None = None
    keyword: str | None = None
    secret: str | None = None  # The name under which the keyring or the environment holds the text.
    optional: bool = False


@dataclass(frozen=True, kw_only=True)
class Browsing:
    """How a browser is used for this site."""

    login: tuple[Action, ...] = ()
