"""The wrapper's buckets as a tree, with each property's colour, count and mark."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QDropEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from studio.gui import theme
from studio.gui.preview.live import tints
from studio.gui.preview.matches import Matches
from studio.gui.widgets import set_role, tip
from studio.model import Property, Trail, Wrapper, walk
from studio.model.edits import mark_type

NAME, KEY, COUNT, TYPE = range(4)
_TYPE_HELP = (
    "What the element is known by. +id or +class: it is found by that mark.\n"
    "-id or -class: it has that mark, unused. null: it has neither, and is found by its place."
)
_ICONS = {
    "text": "format-text",
    "integer": "pound",
    "number": "pound",
    "money": "cash",
    "date": "calendar-blank-outline",
    "boolean": "check-circle-outline",
    "link": "link-variant",
    "image": "image-outline",
}


class BucketTree(QTreeWidget):
    moved = Signal(object, str, object)  # A trail, "before" or "after", and the trail that it was dropped at.

    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[Trail, QTreeWidgetItem] = {}
        self.setAccessibleName("Bucket tree")
        self.setHeaderLabels(["Name", "", "Found", "Type"])
        self.headerItem().setToolTip(TYPE, _TYPE_HELP)
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(20)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        set_role(self, "flat")

    def trail_of(self, item: QTreeWidgetItem | None) -> Trail:
        return next((trail for trail, row in self.rows.items() if row is item), ())

    def show_wrapper(self, wrapper: Wrapper) -> None:
        closed = {trail for trail, row in self.rows.items() if row.childCount() and not row.isExpanded()}
        scrolled, colours = self.verticalScrollBar().value(), tints(wrapper)
        self.clear()
        self.rows = {}
        for trail, prop in walk(wrapper.buckets):
            row = self.rows[trail] = _row(prop, colours.get(trail, "muted"))
            self.rows.get(trail[:-1], self.invisibleRootItem()).addChild(row)
            row.setExpanded(trail not in closed)
        self.verticalScrollBar().setValue(scrolled)

    def show_counts(self, matches: Matches, counted: set[Trail]) -> None:
        """Properties that are read on another kind of page are not counted."""
        for trail, row in self.rows.items():
            number = len(matches.get(trail, ()))
            row.setText(COUNT, f"{number:,}" if trail in counted else "")
            row.setForeground(COUNT, QColor(theme.colour("muted" if number else "error")))
            row.setForeground(TYPE, QColor(theme.colour("muted")))

    def show_marks(self, wrapper: Wrapper, matches: Matches) -> None:
        from studio.learn import seen_mark

        for trail, prop in walk(wrapper.buckets):
            if trail in matches and prop.expression and not prop.mark:
                self.rows[trail].setText(TYPE, mark_type(seen_mark(prop, matches[trail][0])))

    def dropEvent(self, event: QDropEvent) -> None:
        """The document makes the move, and the tree then shows it."""
        at = event.position().toPoint()
        target = self.itemAt(at)
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QTreeWidget.State.NoState)
        if target:
            place = "before" if at.y() < self.visualItemRect(target).center().y() else "after"
            self.moved.emit(self.trail_of(self.currentItem()), place, self.trail_of(target))


def _row(prop: Property, colour: str) -> QTreeWidgetItem:
    row = QTreeWidgetItem([prop.name, "", "", mark_type(prop.mark) if prop.mark or not prop.expression else ""])
    container = "table-large" if prop.many else "folder-outline"
    row.setIcon(NAME, theme.icon(container if prop.children else _ICONS[prop.value_type], colour))
    row.setToolTip(NAME, tip(prop.expression))
    row.setTextAlignment(COUNT, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    row.setFlags(row.flags() & ~Qt.ItemFlag.ItemIsDropEnabled if not prop.children + prop.follow else row.flags())
    if prop.key:
        row.setIcon(KEY, theme.icon("key-outline", "warning"))
        row.setToolTip(KEY, "Key: a record without it is dropped")
        row.setData(KEY, Qt.ItemDataRole.AccessibleTextRole, "key")
    return row
