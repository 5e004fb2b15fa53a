"""The panes in their places, and the layout that is remembered from one start to the next."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QSplitter, QWidget

from studio.gui.buckets.commands import Commands
from studio.gui.buckets.pane import BucketPane
from studio.gui.dom.pane import DomPane
from studio.gui.mapping.clicks import Clicks
from studio.gui.mapping.menu import NodeMenu
from studio.gui.parts import Studio
from studio.gui.preview.pane import PreviewPane
from studio.gui.shell.welcome import Welcome
from studio.gui.viewer.browser import address_of
from studio.gui.viewer.pane import BrowserPane
from studio.gui.widgets import fill

_SIZE = (1366, 768)


def _split(direction: Qt.Orientation, parts: dict[QWidget, int], growing: int) -> QSplitter:
    splitter = QSplitter(direction, handleWidth=1, childrenCollapsible=False)
    for part in parts:
        splitter.addWidget(part)
    splitter.setStretchFactor(growing, 1)
    splitter.setSizes(list(parts.values()))
    return splitter


class Workbench(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio, shell = studio, studio.shell
        self.commands, self.clicks = Commands(studio), Clicks(studio)
        self.welcome = Welcome(studio)
        self.buckets = BucketPane(studio, self.commands, self.clicks)
        self.browser = BrowserPane(studio, self.welcome)
        self.dom = DomPane(studio)
        self.node_menu = NodeMenu(studio, self.clicks)
        self.dom.menu_wanted.connect(self.node_menu.open)
        shell.add_panel("preview", "Preview", lambda: PreviewPane(studio), icon="table", pinned=True)
        across = _split(Qt.Orientation.Horizontal, {self.buckets: 270, self.browser: 500, self.dom: 260}, 1)
        self.splitters = {
            "across": across,
            "down": _split(Qt.Orientation.Vertical, {across: 300, shell.panels: 235}, 0),
        }
        fill(self, self.splitters["down"])
        self.setAcceptDrops(True)
        self.started = False
        self._restore()
        for signal in (studio.browser.opening, studio.document.changed, shell.panel_shown):
            signal.connect(self.start)
        shell.closing.connect(self._remember)

    @property
    def wants_tree(self) -> bool:
        return bool(self.studio.shell.settings.value("page tree", True, bool))

    def start(self) -> None:
        """Leave the welcome screen."""
        if not self.started:
            self.started = True
            self._arrange()
            for name, splitter in self.splitters.items():
                if isinstance(state := self.studio.shell.settings.value(name), QByteArray):
                    splitter.restoreState(state)

    def focus_address(self) -> None:
        self.start()
        self.browser.focus_address()

    def show_tree(self, shown: bool) -> None:
        self.studio.shell.settings.setValue("page tree", shown)
        self._arrange()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        if event.mimeData().hasUrls():
            self.studio.files.open(address_of(event.mimeData().urls()[0]))

    def _arrange(self) -> None:
        self.browser.show_welcome(not self.started)
        for part in (self.buckets, self.studio.shell.panels, self.studio.shell.toolbar):
            part.setVisible(self.started)
        self.dom.setVisible(self.started and self.wants_tree)
        self.buckets.set_expert(self.wants_tree)

    def _restore(self) -> None:
        shell = self.studio.shell
        shell.resize(*_SIZE)
        if isinstance(geometry := shell.settings.value("geometry"), QByteArray):
            shell.restoreGeometry(geometry)
        self._arrange()

    def _remember(self) -> None:
        settings = self.studio.shell.settings
        settings.setValue("geometry", self.studio.shell.saveGeometry())
        for name, splitter in self.splitters.items() if self.started else ():
            settings.setValue(name, splitter.saveState())
        settings.sync()
