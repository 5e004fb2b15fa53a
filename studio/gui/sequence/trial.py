"""Tries steps in the window's own browser, with the code that plays them in a run."""

from functools import partial

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from studio.crawl.browsing.steps import Player, StepError
from studio.errors import StudioError
from studio.fetch import LocalSecrets
from studio.gui.parts import Studio
from studio.gui.sequence.window_tab import WindowTab
from studio.gui.widgets import sentence
from studio.model import Action


class Trial(QObject):
    """`outcomes` has a word for each step that was tried; the next step is the one after those."""

    changed = Signal()

    def __init__(self, studio: Studio, parent: QObject) -> None:
        super().__init__(parent)
        self._studio = studio
        self._player = Player(WindowTab(studio), LocalSecrets(), {})
        self.outcomes: list[str] = []
        self.running = False

    def reset(self) -> None:
        self._studio.work.cancel("trial")
        self.outcomes, self.running = [], False

    def advance(self, steps: tuple[Action, ...], start: str, to_end: bool) -> None:
        """After a failure or the last step, it begins again at `start`."""
        if len(self.outcomes) >= len(steps) or "failed" in self.outcomes:
            self.outcomes = []
        self.running = True
        self._studio.shell.dismiss("trial")
        self._studio.browser.set_picking(False)
        job = partial(self._play, steps, len(self.outcomes), start)
        self._studio.work.run("trial", job, partial(self._done, steps, start, to_end), self._failed)
        self.changed.emit()

    def _play(self, steps: tuple[Action, ...], at: int, start: str) -> bool:
        if at == 0 and steps[0].do != "go" and start:
            self._player.tab.go(start)
        return self._player.step(steps[at], f"step {at + 1}")

    def _done(self, steps: tuple[Action, ...], start: str, to_end: bool, was_done: bool) -> None:
        self.outcomes.append("done" if was_done else "left out")
        self.running = False
        if len(self.outcomes) == len(steps):
            self._studio.browser.set_picking(True)
            self._studio.shell.status("All steps were done.")
        elif to_end:
            self.advance(steps, start, to_end)
        self.changed.emit()

    def _failed(self, error: StudioError) -> None:
        self.outcomes.append("failed")
        self.running = False
        kept = error.screenshot if isinstance(error, StepError) else None
        show = [("Show the screenshot", partial(QDesktopServices.openUrl, QUrl.fromLocalFile(kept)))] if kept else []
        self._studio.shell.banner("trial", sentence(error).partition("; screenshot: ")[0], *show, tone="error")
        self.changed.emit()
