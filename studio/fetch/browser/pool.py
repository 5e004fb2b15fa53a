"""At most so many browsers, started on first use and replaced when they crash, hang or grow."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

from studio.fetch.browser.chromium import Chromium
from studio.fetch.browser.limits import BROWSER_BYTES, BROWSERS, TABS, WEIGHING_PAGES
from studio.fetch.errors import FetchError


class PoolStatistics(NamedTuple):
    size: int
    browsers: int
    busy: int  # Tabs.
    pages: int
    replaced: int
    memory: int  # Bytes.


class BrowserPool:
    """Browsers that any threads and runs may share. `memory` is the most that one may take, in bytes."""

    def __init__(self, size: int = BROWSERS, memory: int = BROWSER_BYTES) -> None:
        self.size, self._memory = max(size, 1), memory
        self.browsers: list[Chromium] = []
        self._pages = self._replaced = 0
        self._closed = False
        self._changed = threading.Condition()

    @contextmanager
    def lease(self, media: bool = False) -> Iterator[Chromium]:
        """Wait for a browser with room for one more tab, and yield it."""
        with self._changed:
            while not (browser := self._choose(media)):
                self._changed.wait(0.5)
            browser.busy += 1
        try:
            browser.start()
            yield browser
        finally:
            self._release(browser)

    def statistics(self) -> PoolStatistics:
        browsers = list(self.browsers)
        busy, memory = sum(one.busy for one in browsers), sum(one.memory() for one in browsers)
        return PoolStatistics(self.size, len(browsers), busy, self._pages, self._replaced, memory)

    def close(self) -> None:
        with self._changed:
            self._closed, browsers, self.browsers = True, self.browsers, []
            self._changed.notify_all()
        for browser in browsers:
            browser.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _choose(self, media: bool) -> Chromium | None:
        if self._closed:
            raise FetchError("the run was stopped", retryable=True)
        if len(self.browsers) >= self.size and all(one.media != media for one in self.browsers):
            min(self.browsers, key=lambda one: one.busy).worn = True  # Whether it loads media is set at its start.
        self._retire()
        for browser in self.browsers:
            if browser.media == media and browser.busy < TABS and not browser.worn:
                return browser
        if len(self.browsers) >= self.size:
            return None
        self.browsers.append(Chromium(media))
        return self.browsers[-1]

    def _release(self, browser: Chromium) -> None:
        has_grown = browser.pages % WEIGHING_PAGES == WEIGHING_PAGES - 1 and browser.memory() > self._memory
        with self._changed:
            browser.worn |= has_grown
            browser.busy -= 1
            browser.pages += 1
            self._pages += 1
            self._retire()
            self._changed.notify_all()

    def _retire(self) -> None:
        for browser in [one for one in self.browsers if one.worn and not one.busy]:
            self.browsers.remove(browser)
            self._replaced += 1
            browser.close()
