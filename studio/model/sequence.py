"""What a browser does on a site: the steps before a page is read, the login, and how a list goes on."""

from dataclasses import dataclass
from typing import Literal

from studio.model.rule import Rule

Verb = Literal["go", "click", "type", "choose", "submit", "hover", "scroll", "wait"]


@dataclass(frozen=True, kw_only=True)
class Action(Rule):
    """One step of a recorded sequence. The rule is its target.

    go: open the address `text`.
    type, choose: put `text`, or the value of `keyword` or `secret`, into a field or a drop-down.
    submit: press Enter in a field, or send a form.
    scroll: bring the target into view; with no target, go to the end of the page.
    wait: until the target, or else `text`, is on the page; with neither, for `seconds`.
    """

    do: Verb
    text: str | None = None
    keyword: str | None = None  # Its value comes from `--set`; `text` is then the default.
    secret: str | None = None  # The name under which the keyring or the environment holds the text.
    optional: bool = False
    seconds: float | None = None  # How long to wait for the target.
    label: str | None = None  # What the target is called on the page, for people.

    @property
    def summary(self) -> str:
        """The step in words."""
        target = f"“{self.label}”" if self.label else self.expression
        given = self.secret or self.keyword
        text = f"the {'secret' if self.secret else 'keyword'} “{given}”" if given else f"“{self.text or ''}”"
        awaited = target or (text if self.text else f"{self.seconds or 1:g} s")
        return {
            "go": f"go to {self.text or ''}",
            "type": f"type {text} into {target}",
            "choose": f"choose {text} in {target}",
            "hover": f"hover over {target}",
            "scroll": f"scroll to {target or 'the end'}",
            "wait": f"wait for {awaited}",
        }.get(self.do, f"{self.do} {target}")


@dataclass(frozen=True, kw_only=True)
class Paging(Rule):
    """How a list goes on where no address leads on.

    next: a click on the rule's node replaces the records.
    more: a click on it adds records.
    scroll: scrolling adds records, or recycles the rows.
    """

    do: Literal["next", "more", "scroll"]
    seconds: float | None = None  # How long an idle page may take to give more.


@dataclass(frozen=True, kw_only=True)
class Browsing:
    """How a browser is used for this site."""

    login: tuple[Action, ...] = ()  # Starts with a `go`. Runs once, and again when the session has expired.
    cookies: bool = False  # Start from the session in which the user signed in by hand.
    paging: Paging | None = None
    plain: tuple[str, ...] = ()  # The link properties whose pages need no browser, though the list does.
    media: bool = False  # Load images, fonts, sound and video.
    seconds: float | None = None  # How long to wait for a page's keys.
    pinned: bool = False  # The user chose `browser`, so the studio leaves it as it is.
