"""The panes in their places, and the layout that is remembered from one start to the next."""

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QSplitter, QWidget

from studio.gui.buckets.commands import Commands
from studio.gui.buckets.pane import BucketPane
from studio.gui.data.view import DataView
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
        self.data = DataView(studio, self.clicks)
        self.dom = DomPane(studio)
        self.node_menu = NodeMenu(studio, self.clicks)
        self.dom.menu_wanted.connect(self.node_menu.open)
        shell.add_panel("preview", "Preview", lambda: PreviewPane(studio), icon="table", pinned=True)
        page = _split(Qt.Orientation.Horizontal, {self.browser: 775, self.dom: 290}, 0)
        down = _split(Qt.Orientation.Vertical, {page: 500, shell.panels: 195}, 0)
        self.side = _split(Qt.Orientation.Vertical, {shell.job: 380, self.buckets: 315}, 1)
        whole = _split(Qt.Orientation.Horizontal, {self.side: 300, down: 1065}, 1)
        self.side.setMinimumWidth(260)
        self.splitters = {"whole": whole, "side": self.side, "down": down, "page": page}
        fill(self, whole)
        self.setAcceptDrops(True)
        self.started = False
        self._restore()
        for signal in (studio.browser.opening, studio.document.changed, shell.panel_shown):
            signal.connect(self.start)
        shell.closing.connect(self._remember)

    @property
    def wants_tree(self) -> bool:
        return bool(self.studio.shell.settings.value("page tree", False, bool))

    def start(self) -> None:
        """Leave the welcome screen."""
        if not self.started:
            self.started = True
            self.studio.shell.job.hold(self.studio.shell.banners)
            self._arrange()
            QTimer.singleShot(0, self, self._restore_splitters)  # Once the panes have their room.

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
        for part in (self.side, self.studio.shell.panels, self.studio.shell.toolbar):
            part.setVisible(self.started)
        for part in (self.dom, self.browser.breadcrumb):
            part.setVisible(self.started and self.wants_tree)
        self.buckets.set_expert(self.wants_tree)

    def _restore(self) -> None:
        shell = self.studio.shell
        shell.resize(*_SIZE)
        if isinstance(geometry := shell.settings.value("geometry"), QByteArray):
            shell.restoreGeometry(geometry)
        self._arrange()

    def _restore_splitters(self) -> None:
        for name, splitter in self.splitters.items():
            if isinstance(state := self.studio.shell.settings.value(f"layout/{name}"), QByteArray):
                splitter.restoreState(state)

    def _remember(self) -> None:
        settings = self.studio.shell.settings
        settings.setValue("geometry", self.studio.shell.saveGeometry())
        if self.started:
            for name, splitter in self.splitters.items():
                settings.setValue(f"layout/{name}", splitter.saveState())
        settings.sync()
