"""The DOM pane: the tree of the page as it is shown, and a search in it."""

from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from studio.errors import StudioError
from studio.gui.dom.search import KINDS, search
from studio.gui.dom.tree import Branch, DomTree
from studio.gui.parts import Studio
from studio.gui.viewer.visit import Visit
from studio.gui.widgets import column, fill, label, named, row, set_role, short_label, tip
from studio.page import Element, Text


class DomPane(QWidget):
    menu_wanted = Signal(object, object, object)  # The element, its attribute or text node if one is meant, and where.

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio, self.pages = studio, studio.pages
        self.visit: Visit | None = None
        self.hits: list[Element] = []
        self._hit = 0
        self._following = False
        self.tree = DomTree()
        self.kind = named(QComboBox(), "Search by")
        self.kind.addItems(KINDS)
        self.query = named(QLineEdit(placeholderText="Find in the page", clearButtonEnabled=True), "Find")
        self.count = label("", "muted")
        heading = row(short_label("Page tree", "title"), self.count)
        fill(
            self,
            column(heading, row(self.query, self.kind), margins=(10, 10, 8, 8), spacing=8, role="strip"),
            self.tree,
        )
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(lambda: self._go_to(self._hit + 1))
        self.kind.currentIndexChanged.connect(self._search)
        self.tree.currentItemChanged.connect(self._select)
        self.tree.customContextMenuRequested.connect(self._open_menu)
        self.pages.changed.connect(self._show_page)
        studio.selection.changed.connect(self._show_selection)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_page()
        self._show_selection()

    def _show_page(self) -> None:
        """Branches stay open across a new snapshot."""
        before, visit = self.visit, self.pages.visit
        if visit is before or not self.isVisible():
            return
        names = before.ids_of(self.tree.opened()) if before else []
        self.visit, scrolled = visit, self.tree.verticalScrollBar().value()
        with QSignalBlocker(self.tree):
            self.tree.show_root(visit.rendered.document.root if visit else None)
        if visit:
            opened = [visit.node_of(name, visit.rendered) for name in names]
            for node in filter(None, [visit.rendered.document.select_one("body"), *opened]):
                if branch := self.tree.branch_of(node):
                    branch.setExpanded(True)
        self._show_selection()
        self.tree.verticalScrollBar().setValue(scrolled)
        self._search(jump=False)

    def _show_selection(self) -> None:
        if not self.isVisible() or self.visit is not self.pages.visit:
            return
        node, current = self.pages.convert(self.studio.selection.node, self.pages.rendered), self.tree.currentItem()
        if node is None:
            self.tree.clearSelection()
        elif not (isinstance(current, Branch) and current.element == node and current.isSelected()):
            self._following = True
            if branch := self.tree.branch_of(node):
                self.tree.reveal(branch)
            self._following = False

    def _select(self, branch: Branch | None) -> None:
        if branch and branch.element and not self._following and self.visit is self.pages.visit:
            branch.setSelected(True)
            self.studio.selection.select_node(
                self.pages.adopt(branch.element, branch.attribute), keep_property=self._mapping()
            )

    def _mapping(self) -> bool:
        """The right button selects a node in order to map it, so the property must stay selected."""
        return bool(QApplication.mouseButtons() & Qt.MouseButton.RightButton)

    def _open_menu(self, at: QPoint) -> None:
        branch = self.tree.itemAt(at)
        if isinstance(branch, Branch) and branch.element:
            node = self.pages.adopt(branch.element, branch.attribute)
            self.studio.selection.select_node(node, keep_property=True)
            part = branch.node.data if isinstance(branch.node, Text) else None
            self.menu_wanted.emit(node, (branch.attribute, part), self.tree.viewport().mapToGlobal(at))

    def _search(self, *_: object, jump: bool = True) -> None:
        query, page = self.query.text().strip(), self.pages.rendered
        if query and page:
            job = partial(search, page, self.kind.currentText(), query)
            self.studio.work.run("search", job, partial(self._found, jump), self._refuse, delay=0.15)
        elif self.count.text():
            self.studio.work.cancel("search")
            self._found(False, [])
            self.count.clear()

    def _found(self, jump: bool, hits: list[Element]) -> None:
        self.hits = hits
        self.studio.picker.highlight("search", hits, "#eab308")
        self._tell(f"{len(hits):,} found" if hits else "No matches", "muted")
        if jump:
            self._go_to(0)

    def _refuse(self, error: StudioError) -> None:
        self._found(False, [])
        self._tell(f"Invalid {self.kind.currentText()}", "error", str(error))

    def _go_to(self, number: int) -> None:
        if self.hits:
            self._hit = number % len(self.hits)
            self._tell(f"{self._hit + 1:,} of {len(self.hits):,}", "muted", "Enter goes to the next")
            self.studio.selection.select_node(self.pages.adopt(self.hits[self._hit]))

    def _tell(self, text: str, role: str, more: str = "") -> None:
        self.count.setText(text)
        self.count.setToolTip(tip(more))
        set_role(self.count, role)
