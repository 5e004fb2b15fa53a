"""The window's browser as a tab that a sequence can be played in, from another thread."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

from PySide6.QtCore import QBuffer, QEvent, QIODevice, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from studio.crawl.browsing.waiting import polls
from studio.errors import StudioError
from studio.fetch import TIMEOUT_SECONDS, View, split_address
from studio.gui.parts import Studio
from studio.gui.viewer.browser import Browser

_SHOT = """document.readyState === "loading" ? null :
  { ...wrapperStudio.snapshot(wrapperStudio.idOf), frame: wrapperStudio.idOf(document).split(".")[0] }"""
Answer = Callable[[Any], object]


class WindowTab:
    def __init__(self, studio: Studio, browser: Browser | None = None) -> None:
        self._studio, self._browser = studio, browser or studio.browser
        self._last: View | None = None

    def go(self, url: str) -> None:
        split_address(url)
        self._ask(lambda answer: answer(self._open(url)))
        if not any(not self.is_loading() for spent in polls(TIMEOUT_SECONDS) if spent > 0.1):
            raise StudioError(f"took longer than the limit of {TIMEOUT_SECONDS:g} s")

    def look(self) -> View:
        for _ in polls(TIMEOUT_SECONDS):
            texts = self._ask(lambda answer: self._browser.page.evaluate(f"({_SHOT})", answer))
            if (shots := list(map(json.loads, texts))) and shots[0]:
                self._last = View(list(filter(None, shots)))
                return self._last
        raise StudioError("the page does not answer")

    def call(self, stamp: str | None, function: str, *arguments: Any) -> Any:
        """Only the frame that holds the element can give a true answer."""
        answers = self._ask(lambda answer: self._browser.call(function, *arguments, done=answer))
        return next(filter(None, answers), None)

    def act(self, stamp: str, verb: str, text: str = "") -> bool:
        done = bool(self.call(stamp, "perform", stamp, verb, text))
        if verb == "hover" and (centre := self.call(stamp, "centreOf", stamp)):
            self._ask(lambda answer: answer(self._point_at(QPointF(*centre))))
        return done or (verb in ("click", "submit") and self.is_loading())

    def site_of(self, stamp: str) -> str:
        shots = self._last.shots if self._last else ()
        return next((urlsplit(one["url"]).hostname or "" for one in shots if stamp.startswith(f"{one['frame']}.")), "")

    def is_loading(self) -> bool:
        return bool(self._ask(lambda answer: answer(self._browser.page.isLoading())))

    def screenshot(self) -> bytes:
        self.call(None, "hideTyped", True)
        try:
            any(spent > 0.2 for spent in polls(0.3))  # Until it is drawn.
            return bytes(self._ask(lambda answer: answer(self._grab())))
        finally:
            self.call(None, "hideTyped", False)

    def _open(self, url: str) -> bool:
        self._browser.open(url)
        return True

    def _grab(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self._browser.view.grab().save(buffer, "PNG")
        return bytes(buffer.data().data())

    def _point_at(self, point: QPointF) -> bool:
        """A style sheet's `:hover` needs the real pointer."""
        view, nothing = self._browser.view, Qt.MouseButton.NoButton
        at = point * view.zoomFactor()
        move = QMouseEvent(QEvent.Type.MouseMove, at, view.mapToGlobal(at), nothing, nothing, Qt.KeyboardModifier(0))
        return QApplication.sendEvent(view.focusProxy() or view, move)

    def _ask(self, question: Callable[[Answer], object]) -> Any:
        future: Future[Any] = Future()
        self._studio.work.post(lambda: question(future.set_result))
        try:
            return future.result(TIMEOUT_SECONDS)
        except TimeoutError:
            raise StudioError("the page does not answer") from None
