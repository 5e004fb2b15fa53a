"""The panes in their places, and the layout that is remembered from one start to the next."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QSplitter, QWidget

from studio.gui.buckets.commands import Commands
from studio.gui.buckets.pane import BucketPane
from studio.gui.data.twin_menu import add_twin_menu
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
_PANEL_SHARE = 0.45  # Of the height, for a panel other than the preview.


def _split(direction: Qt.Orientation, parts: dict[QWidget, int], growing: int | None = None) -> QSplitter:
    """Return a splitter in which the part `growing` takes any further room, or else all in proportion."""
    splitter = QSplitter(direction, handleWidth=1, childrenCollapsible=False)
    for part in parts:
        splitter.addWidget(part)
    if growing is not None:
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
        self.data = DataView(studio, self.clicks, self.browser)
        shell.node_menu.connect(partial(add_twin_menu, studio, self.clicks))
        self.dom = DomPane(studio)
        self.node_menu = NodeMenu(studio, self.clicks)
        self.dom.menu_wanted.connect(self.node_menu.open)
        shell.add_panel("preview", "Preview", lambda: PreviewPane(studio), icon="table", pinned=True)
        page = _split(Qt.Orientation.Horizontal, {self.browser: 775, self.dom: 290}, 0)
        down = _split(Qt.Orientation.Vertical, {page: 500, shell.panels: 195})
        self.side = _split(Qt.Orientation.Vertical, {shell.job: 390, self.buckets: 305})
        whole = _split(Qt.Orientation.Horizontal, {self.side: 300, down: 1065}, 1)
        self.side.setMinimumWidth(260)
        self.splitters = {"whole": whole, "side": self.side, "down": down, "page": page}
        fill(self, whole)
        self.setAcceptDrops(True)
        self.started = False
        self._preview_sizes: list[int] = []  # Of the page and the panels, before a taller panel was opened.
        self._restore()
        for signal in (studio.browser.opening, studio.document.changed, shell.panel_shown):
            signal.connect(self.start)
        shell.panels.currentChanged.connect(self._make_room)
        shell.panels.left.connect(self._give_room_back)
        shell.closing.connect(self._remember)

    @property
    def wants_tree(self) -> bool:
        return bool(self.studio.shell.settings.value("page tree", False, bool))

    def start(self) -> None:
        """Leave the welcome screen."""
        if not self.started:
            self.started = True
            self.studio.shell.job.hold(self.studio.shell.banners)
            self.browser.leave_welcome()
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

    def _make_room(self, panel: int) -> None:
        """Other panels need more height than the preview. The page loses it at its foot, so nothing on it moves."""
        down = self.splitters["down"]
        page, panels = down.sizes()
        wanted = round((page + panels) * _PANEL_SHARE)
        if panel and panels < wanted:
            self._preview_sizes = self._preview_sizes or [page, panels]
            down.setSizes([page + panels - wanted, wanted])

    def _give_room_back(self) -> None:
        if self._preview_sizes:
            self.splitters["down"].setSizes(self._preview_sizes)
            self._preview_sizes = []

    def _arrange(self) -> None:
        for part in (self.side, self.studio.shell.panels, self.studio.shell.toolbar):
            part.setVisible(self.started)
        for expert_part in (self.dom, self.browser.breadcrumb):
            expert_part.setVisible(self.started and self.wants_tree)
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
            self._give_room_back()
            for name, splitter in self.splitters.items():
                settings.setValue(f"layout/{name}", splitter.saveState())
        settings.sync()
