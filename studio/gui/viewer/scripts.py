"""A browser page that runs the studio's scripts in every frame, and hears from them."""

import json
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib.resources import files
from typing import Any

from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtWebEngineCore import QWebEngineFrame, QWebEnginePage, QWebEngineProfile, QWebEngineScript

from studio.gui.work import guarded

Message = dict[str, Any]
_WORLD = QWebEngineScript.ScriptWorldId.ApplicationWorld
_FRAME_MS = 2000  # How long inner frames may answer later than the main frame: a busy advert must not hold it up.


class ScriptedPage(QWebEnginePage):
    alerted = Signal(str)
    painted = Signal(str, str, str, bool)

    def __init__(self, profile: QWebEngineProfile, parent: QObject) -> None:
        super().__init__(profile, parent)
        self._token = secrets.token_hex(16)
        self._listeners: dict[str, list[Callable[[Message], object]]] = defaultdict(list)
        self._sources = [f"globalThis.wrapperStudio = {{token: {json.dumps(self._token)}}};"]
        for name in ("snapshot.js", "bridge.js", "acting.js", "consent_words.js", "consent.js"):
            self.add_script(name)

    def add_script(self, name: str) -> None:
        """All are one script, since Qt promises no order among several."""
        source = (files("studio.resources") / "scripts" / name).read_text("utf-8")
        if source in self._sources:
            return
        self._sources.append(source)
        script = QWebEngineScript()
        script.setSourceCode("\n".join(self._sources))
        script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
        script.setWorldId(_WORLD)
        script.setRunsOnSubFrames(True)
        self.scripts().clear()
        self.scripts().insert(script)
        if not self.url().isEmpty():
            self.evaluate(f"(() => {{\n{source}\n}})()")

    def on(self, kind: str, listener: Callable[[Message], object]) -> None:
        self._listeners[kind].append(listener)

    def call(self, function: str, *arguments: Any, done: Callable[[list[Any]], object] | None = None) -> None:
        """Call `wrapperStudio.function` in every frame. `done` gets the results, the main frame's first."""
        parsed = (lambda texts: done([json.loads(text) for text in texts])) if done else None
        self.evaluate(f"wrapperStudio.{function}(...{json.dumps(arguments)})", parsed)

    def paint(self, layer: str, ids: str, colour: str, is_value: bool) -> None:
        """Tint the elements with these ids, in place of those that the layer had."""
        self.call("paint", layer, ids, colour, is_value)
        self.painted.emit(layer, ids, colour, is_value)

    def evaluate(self, expression: str, done: Callable[[list[str]], object] | None = None) -> None:
        """`done` gets each answering frame's result as JSON text; none at all if the main frame gave no answer."""
        frames = list(frames_of(self.mainFrame()))
        answers = _Answers(len(frames), done, self)
        for at, frame in enumerate(frames):
            source = f"globalThis.wrapperStudio && JSON.stringify({expression} ?? null)"
            frame.runJavaScript(source, _WORLD.value, partial(answers.take, at))

    def javaScriptConsoleMessage(self, level: Any, text: str, line: int, source: str) -> None:
        if text.startswith(self._token):
            message = json.loads(text.removeprefix(self._token))
            for listener in self._listeners[message["kind"]]:
                # Not inside Chromium's own call, where a listener could not open a dialog or navigate.
                QTimer.singleShot(0, self, guarded(partial(listener, message)))

    def javaScriptAlert(self, origin: QUrl | str, text: str) -> None:
        self.alerted.emit(text)


def frames_of(frame: QWebEngineFrame) -> Iterator[QWebEngineFrame]:
    if frame.isValid():
        yield frame
        for child in frame.children():
            yield from frames_of(child)


class _Answers:
    def __init__(self, frames: int, done: Callable[[list[str]], object] | None, owner: QObject) -> None:
        self.frames, self.done, self.owner = frames, done, owner
        self.texts: dict[int, str] = {}
        if not frames:
            self.finish()

    def take(self, at: int, text: object) -> None:
        self.texts[at] = text if isinstance(text, str) else ""
        if self.done and (at == 0 or len(self.texts) == self.frames):
            with suppress(RuntimeError):  # A page that is being destroyed answers all open calls.
                QTimer.singleShot(0 if len(self.texts) == self.frames else _FRAME_MS, self.owner, guarded(self.finish))

    def finish(self) -> None:
        done, self.done = self.done, None
        if done:
            done([text for _, text in sorted(self.texts.items()) if text] if self.texts.get(0) else [])
