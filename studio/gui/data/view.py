"""Shows the data tree while a data page is open, and makes its clicks those of any page."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWebEngineCore import QWebEngineDownloadRequest
from PySide6.QtWidgets import QApplication

from studio.gui.data.tree import DataTree
from studio.gui.dom.tree import Branch
from studio.gui.mapping.clicks import Clicks
from studio.gui.parts import Studio
from studio.gui.viewer.pane import BrowserPane
from studio.gui.work import guarded
from studio.page import DATA_SUFFIXES, Element, Node, Page


class DataView(DataTree):
    def __init__(self, studio: Studio, clicks: Clicks, pane: BrowserPane) -> None:
        super().__init__()
        self.studio, self._clicks = studio, clicks
        self.page: Page | None = None
        self._layers: dict[str, dict[Node, str]] = {}
        self._area, self._web = pane.stack, pane.frame.parentWidget() or pane.frame
        self._area.addWidget(self)
        self._area.currentChanged.connect(self._take_the_browsers_place)
        self.itemClicked.connect(lambda branch: guarded(partial(self._clicked, branch))())
        self.customContextMenuRequested.connect(lambda at: guarded(partial(self._open_menu, at))())
        studio.pages.changed.connect(self._show_page)
        studio.selection.changed.connect(self._show_selection)
        studio.browser.page.painted.connect(self._tint)
        studio.browser.profile.downloadRequested.connect(self._open_download)

    def _show_page(self) -> None:
        page = self.studio.pages.page
        page = page if page and page.is_data else None
        if page is not self.page:
            self.page = page
            self.show_root(page.document.root if page else None)
            if page is None and self._area.currentWidget() is self:
                self._area.setCurrentWidget(self._web)
            self._take_the_browsers_place()

    def _take_the_browsers_place(self) -> None:
        if self.page and self._area.currentWidget() is self._web:
            self._area.setCurrentWidget(self)

    def _open_download(self, download: QWebEngineDownloadRequest) -> None:
        """Chromium would save JSON Lines and some feeds. An empty page at their address has the studio fetch them."""
        is_data = download.mimeType().endswith(("json", "jsonl", "xml")) and "officedocument" not in download.mimeType()
        if is_data or download.url().path().lower().endswith(tuple(DATA_SUFFIXES)):
            self.studio.browser.page.setHtml("<!doctype html>", download.url())

    def _clicked(self, branch: Branch) -> None:
        """A value is collected, and anything that holds values folds or unfolds."""
        element = branch.element
        if element is None or (not branch.attribute and not _is_value(element)):
            branch.setExpanded(not branch.isExpanded())
            if element:
                self.studio.selection.select_node(element, keep_property=True)
        elif branch.attribute or not element.text.strip():
            self.studio.selection.select_node(element)
            self._clicks.collect(element, branch.attribute or "href")
        else:
            is_shifted = bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.studio.picker.pick({"remove": is_shifted}, element)

    def _open_menu(self, at: QPoint) -> None:
        branch = self.itemAt(at)
        if isinstance(branch, Branch) and branch.element:
            self.studio.picker.open_menu(branch.element)

    def _show_selection(self) -> None:
        node, current = self.studio.selection.node, self.currentItem()
        is_current = isinstance(current, Branch) and current.element == node
        is_here = self.page and node and self.page.document in node.ancestors
        if node and is_here and not is_current and (branch := self.branch_of(node)):
            self.setCurrentItem(branch)

    def _tint(self, layer: str, ids: str, colour: str, is_value: bool) -> None:
        nodes = map(self.studio.pages.node_of, ids.split()) if self.page and is_value else ()
        self._layers[layer] = dict.fromkeys(filter(None, nodes), colour)
        self.tints = {node: tint for own in self._layers.values() for node, tint in own.items()}
        self.viewport().update()


def _is_value(element: Element) -> bool:
    """Whether a click collects it: a text, a number or a boolean, or a feed's link."""
    return element.select_one("*") is None and bool(element.text.strip() or element.attr("href"))
