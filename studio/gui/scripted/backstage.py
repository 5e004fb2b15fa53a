"""A second view of the window's browser that is never shown, in which a list's pages are turned."""

import threading
from functools import partial

from PySide6.QtCore import Qt, QUrl

from studio.crawl.browsing import Player
from studio.fetch import DataRequest, LocalSecrets
from studio.gui.parts import Studio
from studio.gui.scripted.traffic import TRAFFIC, ask_page, requests_in
from studio.gui.sequence.window_tab import WindowTab
from studio.gui.viewer.browser import Browser
from studio.model import Wrapper
from studio.scripted import Recording, record

_SIZE = (1280, 900)


class Backstage(WindowTab):
    """Made on the UI thread, and used on others. It has the cookies of the page that the user sees."""

    def __init__(self, studio: Studio) -> None:
        browser = Browser(studio.browser, studio.browser.profile)
        browser.picking = False
        browser.page.setAudioMuted(True)
        browser.view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        browser.view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        browser.view.resize(*_SIZE)
        browser.view.show()  # Otherwise the page draws nothing, and a grid has no rows.
        super().__init__(studio, browser)
        self._lock = threading.Lock()

    def recorded(self, wrapper: Wrapper, address: str) -> Recording:
        """Open the address, play the wrapper's steps, and record its list."""
        with self._lock:
            try:
                self.go(address)
                player = Player(self, LocalSecrets(), {}, keeps_screenshots=False)
                player.rest()
                player.play(wrapper.sequence)
                return record(self, wrapper, address)
            finally:
                self._studio.work.post(partial(self._browser.page.load, QUrl("about:blank")))

    def is_loading(self) -> bool:
        return super().is_loading() or self._text(f"String({TRAFFIC}.pending)") not in ("0", "")

    def take_requests(self) -> list[DataRequest]:
        return requests_in(self._text(f"JSON.stringify({TRAFFIC}.answers.splice(0))"))

    def html(self) -> str:
        return self._text("document.documentElement.outerHTML")

    def cookies(self) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in self._text("document.cookie").split("; "))
        return {name: value for name, _, value in pairs}

    def _text(self, expression: str) -> str:
        return str(self._ask(partial(ask_page, self._browser.page, expression)))
