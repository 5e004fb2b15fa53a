"""Puts the window together and runs it."""

import sys
from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from studio.gui import features, theme, watching
from studio.gui.interpreter import prepare_interpreter
from studio.gui.mapping.needs import retract_if_undone, with_browser_if_needed
from studio.gui.parts import Studio
from studio.gui.shell import menus
from studio.gui.shell.naming import with_origin
from studio.gui.shell.recovery import Recovery
from studio.gui.shell.welcome import logo
from studio.gui.shell.workbench import Workbench
from studio.gui.work import guarded

_SOON = ("studio.learn.interactive.clicks", "studio.gui.mapping.fields", "studio.discover.navigation.next_link")


class Window:
    """The parts, the panes around them, and every feature."""

    def __init__(self) -> None:
        self.studio = studio = Studio()
        theme.apply(str(studio.shell.settings.value("theme", "system")))
        studio.document.completions += [partial(with_origin, studio), partial(with_browser_if_needed, studio)]
        self.bench = Workbench(studio)
        self.recovery = Recovery(studio)
        studio.shell.setCentralWidget(self.bench)
        studio.shell.setWindowIcon(logo())
        menus.begin(studio, self.bench)
        features.install(studio)
        self.watcher = watching.install(studio)
        self.watcher.changed.connect(self._list_watched_sites)
        menus.finish(studio)
        studio.document.changed.connect(self._show_title)
        studio.document.saved.connect(self._show_title)
        studio.shell.closing.connect(studio.browser.close)
        studio.browser.opening.connect(self._warm_up, Qt.ConnectionType.SingleShotConnection)
        studio.document.changed.connect(partial(retract_if_undone, studio))
        self._show_title()

    def _warm_up(self) -> None:
        """While the first page loads, so that neither the start nor the first click waits for these."""
        self.studio.work.run("imports", lambda: list(map(import_module, _SOON)), lambda _: None)

    def show(self) -> None:
        self.studio.shell.show()
        self.bench.welcome.address.setFocus()
        self.recovery.offer()
        self.watcher.start()

    def _list_watched_sites(self) -> None:
        if self.watcher.watches and not self.bench.started:
            self.watcher.changed.disconnect(self._list_watched_sites)
            self.bench.welcome.replace_steps(watching.WatchedSites(self.studio, self.watcher, margins=0))

    def _show_title(self) -> None:
        document = self.studio.document
        name = (
            document.path.name if document.path else document.wrapper.name if document.wrapper.buckets else "Untitled"
        )
        self.studio.shell.setWindowTitle(f"{name}[*] – Wrapper Studio")
        self.studio.shell.setWindowModified(document.modified)


def main(target: str | None = None) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Wrapper Studio")
    window = Window()
    window.show()
    if target:
        QTimer.singleShot(0, guarded(partial(window.studio.files.open, target)))
    prepare_interpreter(application)
    return application.exec()
