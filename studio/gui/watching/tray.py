"""Keeps the program going in the system tray while sites are watched, and tells of changes there."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from studio.gui.parts import Studio
from studio.gui.watching.watcher import Watcher
from studio.gui.watching.wording import HEALTH
from studio.gui.widgets import add_item
from studio.watching import Health, Status, Watch
from studio.wording import counted

MINIMISE, QUIT = "Minimise", "Quit"


class Tray(QObject):
    def __init__(self, studio: Studio, watcher: Watcher) -> None:
        super().__init__(studio.shell)
        self._shell, self._watcher = studio.shell, watcher
        self.icon = QSystemTrayIcon(self._shell.windowIcon(), self)
        self.menu = QMenu(self._shell)
        add_item(self.menu, "Open Wrapper Studio", self._reveal)
        add_item(self.menu, "Quit, and stop watching", self._quit)
        self.icon.setContextMenu(self.menu)
        self.icon.activated.connect(self._activated)
        self.icon.messageClicked.connect(self._reveal)
        watcher.changed.connect(self._refresh)
        watcher.checked.connect(self._tell)
        self._shell.closing.connect(self.icon.hide)
        self._shell.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take the window's close button while sites are watched. Quit sends an event that is not spontaneous."""
        if event.type() == QEvent.Type.Close and event.spontaneous() and self._stays():
            event.ignore()
            return True
        return False

    def _stays(self) -> bool:
        """Put the window away, and return whether the program goes on."""
        if not self._watcher.active:
            return False
        if QSystemTrayIcon.isSystemTrayAvailable():
            self._shell.hide()
            self.icon.showMessage("Wrapper Studio", f"Still watching {self._sites()}. Click the icon to come back.")
            return True
        text = f"This desktop has no tray, so watching {self._sites()} goes on only while the window is open."
        choice = self._shell.ask("Go on watching?", text, MINIMISE, QUIT)
        if choice == MINIMISE:
            self._shell.showMinimized()
        return choice != QUIT

    def _sites(self) -> str:
        return counted(len(self._watcher.active), "site")

    def _refresh(self) -> None:
        self.icon.setToolTip(f"Wrapper Studio is watching {self._sites()}")
        is_wanted = bool(self._watcher.active) or self._shell.isHidden()
        self.icon.setVisible(is_wanted and QSystemTrayIcon.isSystemTrayAvailable())

    def _tell(self, watch: Watch, status: Status) -> None:
        """The text of a tray message may be read as markup, so it holds nothing from a page."""
        before = watch.status
        if status.told_health not in (Health.HEALTHY, before.told_health):
            self.icon.showMessage(watch.name, HEALTH[status.health].text, QSystemTrayIcon.MessageIcon.Warning)
        elif status.last_change and status.last_change != before.last_change:
            self.icon.showMessage(watch.name, str(status.last_change.counts))

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason != QSystemTrayIcon.ActivationReason.Context:
            self._reveal()

    def _reveal(self) -> None:
        self._shell.show()
        self._shell.raise_()
        self._shell.activateWindow()

    def _quit(self) -> None:
        self._reveal()  # It may have to ask about unsaved changes, and only closing a shown window ends the program.
        self._shell.close()
