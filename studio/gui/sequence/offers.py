"""Notices that the user signed in, or that scrolling brought rows, and offers the same to runs."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from studio.extract import extract
from studio.gui.parts import Studio
from studio.gui.sequence.choices import browsing_of, use_scrolling
from studio.model import Wrapper
from studio.page import Page

_AFTER_SCROLL_SECONDS = 5.0  # Within which new rows count as brought by the scrolling.


class Offers(QObject):
    def __init__(self, studio: Studio, keep_sign_in: Callable[[], object]) -> None:
        super().__init__(studio.shell)
        self._studio, self._keep_sign_in = studio, keep_sign_in
        self._typed_password = False
        self._first: Page | None = None  # The open page before it was scrolled.
        self._grown: Page | None = None  # And after it, which counts too if the list is mapped only then.
        self._scrolled: float | None = None
        self._offered = False
        studio.browser.on("password", lambda _: self._note_password())
        studio.browser.on("step", lambda _: self._note_password(False))
        studio.browser.on("typed", lambda _: self._note_password(False))
        studio.browser.on("scrolled", lambda _: self._note_scroll())
        studio.pages.arrived.connect(self._arrived)
        studio.pages.changed.connect(self._changed)
        studio.document.changed.connect(self._compare)

    def _note_password(self, typed: bool = True) -> None:
        self._typed_password = typed and "recording" not in self._studio.shell.banners.shown

    def _note_scroll(self) -> None:
        self._scrolled = time.monotonic()
        self._changed()

    def _arrived(self) -> None:
        self._first, self._grown, self._scrolled, self._offered = self._studio.pages.rendered, None, None, False

    def _changed(self) -> None:
        studio, page, wrapper = self._studio, self._studio.pages.rendered, self._studio.document.wrapper
        if page and self._typed_password and not page.document.select_one("input[type=password]"):
            self._typed_password = False
            if not browsing_of(wrapper).login:
                studio.shell.banner("sign-in", "You have signed in.", ("Let runs use this sign-in", self._keep_sign_in))
        if self._scrolled is None or not self._first:
            self._first = page
        elif page and page is not self._first and time.monotonic() - self._scrolled < _AFTER_SCROLL_SECONDS:
            self._grown = page
            self._compare()

    def _compare(self) -> None:
        wrapper = self._studio.document.wrapper
        settled = self._offered or browsing_of(wrapper).paging or self._studio.pages.context
        if wrapper.buckets and self._first and self._grown and not settled:
            job = partial(_brings_rows, wrapper, self._first, self._grown)
            self._studio.work.run("scrolling", job, self._offer_scrolling)

    def _offer_scrolling(self, brings_rows: bool) -> None:
        if brings_rows and not self._offered:
            self._offered = True
            self._studio.shell.dismiss("browser")
            accept = ("Scroll in runs too", partial(use_scrolling, self._studio))
            self._studio.shell.banner("scrolling", "More rows appear as you scroll.", accept)


def _brings_rows(wrapper: Wrapper, before: Page, after: Page) -> bool:
    """Told by the first value, since others may only have been filled in."""
    old, new = ({repr([*one.values()][:1]) for one in extract(wrapper, page, True).records} for page in (before, after))
    return bool(old and new - old)
