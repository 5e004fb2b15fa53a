"""What a sequence needs of a browser, be it the pool's or the window's."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Protocol

from studio.fetch.browser.snapshot import STAMP, Shot, assemble
from studio.page import Element, Page

_STAMPS = re.compile(f' {STAMP}="[^"]*"')


class View:
    """The page at one moment. A stamp names one of its elements to the tab."""

    def __init__(self, shots: Sequence[Shot], fetched_at: datetime | None = None) -> None:
        self.shots = shots
        self.stamped = assemble(shots)
        self.url: str = shots[0]["url"]
        fetched_at = fetched_at or datetime.now(UTC)
        self.page = Page(_STAMPS.sub("", self.stamped), self.url, "text/html; charset=utf-8", fetched_at)

    def stamp_of(self, element: Element) -> str | None:
        return self._stamps.get(element)

    def element_of(self, stamp: str | None) -> Element | None:
        return next((element for element, own in self._stamps.items() if stamp and own == stamp), None)

    @cached_property
    def _stamps(self) -> dict[Element, str | None]:
        stamps = (element.attr(STAMP) for element in Page(self.stamped).document.iter_elements())
        return dict(zip(self.page.document.iter_elements(), stamps, strict=False))


class Tab(Protocol):
    """A browser tab. Every call blocks, and ends in time or raises a FetchError."""

    def go(self, url: str) -> None: ...

    def look(self) -> View:
        """Return the current view: the same object as before, if nothing has changed."""

    def call(self, stamp: str | None, function: str, *arguments: Any) -> Any:
        """Call a function of acting.js in the frame of the stamp's element. Returns None while a page is left."""

    def act(self, stamp: str, verb: str, text: str = "") -> bool:
        """Act on an element, and return whether it was still there and took the action."""

    def site_of(self, stamp: str) -> str:
        """Return the host of the element's frame."""

    def is_loading(self) -> bool: ...

    def screenshot(self) -> bytes:
        """Return a PNG in which what was typed cannot be read."""
