"""The bucket pane: an edit area for the selected property, the tree, and the ways to correct a rule."""

from typing import get_args

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from studio.errors import StudioError
from studio.gui.buckets.commands import Commands
from studio.gui.buckets.tree import TYPE, BucketTree
from studio.gui.mapping.clicks import Clicks
from studio.gui.parts import Studio
from studio.gui.widgets import column, fill, label, named, row, sentence, short_label, tool_button
from studio.gui.work import guarded
from studio.model import Property, ValueType, edits, walk

TYPES: tuple[ValueType, ...] = get_args(ValueType)


class BucketPane(QWidget):
    def __init__(self, studio: Studio, commands: Commands, clicks: Clicks) -> None:
        super().__init__()
        self.studio, self.commands, self.selection = studio, commands, studio.selection
        self.expert = False  # The Type column would only puzzle someone who has not asked for marks.
        self._named = self.selection.trail  # Whose name is in the edit area.
        self.tree = BucketTree()
        self.name = named(QLineEdit(placeholderText="Name"), "Name")
        self.kind = named(QComboBox(), "Kind of value")
        self.kind.addItems([kind.capitalize() for kind in TYPES])
        self.fault = label("", "error", wrap=True)
        self.tools = [
            tool_button("tune-variant", "Edit the selected column", commands.edit),
            tool_button("trash-can-outline", "Delete the selected column", commands.delete),
        ]
        heading = row(short_label("Your data", "title"), *self.tools, spacing=0)
        area = column(heading, row(self.name, self.kind), self.fault, margins=(10, 5, 8, 8), spacing=4, role="strip")
        self.corrections = row(
            tool_button("plus-circle-outline", "Click a value that was missed", clicks.ask_missed, "Missed one"),
            tool_button("minus-circle-outline", "Click a value that does not belong", clicks.ask_wrong, "Wrong one"),
            None,
            tool_button("swap-horizontal", "Other rules", clicks.offer_rules),
            margins=(4, 0, 4, 0),
            spacing=0,
            role="footer",
        )
        self.corrections.setFixedHeight(27)
        self.hint = label("Each value that you click on the page becomes a column here.", "muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        fill(self.tree.viewport(), self.hint, margins=24)
        self.hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        fill(self, area, self.tree, self.corrections)
        self._listen()
        self._show_wrapper()

    @property
    def selected(self) -> Property | None:
        return edits.find(self.studio.document.wrapper, self.selection.trail)

    def set_expert(self, expert: bool) -> None:
        self.expert = expert
        marked = any(prop.mark for _, prop in walk(self.studio.document.wrapper.buckets))
        self.tree.setColumnHidden(TYPE, not (expert or marked))

    def focus_name(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _listen(self) -> None:
        self.studio.document.changed.connect(self._show_wrapper)
        self.studio.preview.changed.connect(self._show_counts)
        self.selection.changed.connect(self._show_selection)
        self.tree.currentItemChanged.connect(lambda item: self.selection.select(self.tree.trail_of(item)))
        self.tree.itemClicked.connect(lambda item: self.selection.select(self.tree.trail_of(item)))
        self.tree.itemDoubleClicked.connect(guarded(self.commands.edit))
        self.tree.customContextMenuRequested.connect(self._open_menu)
        self.tree.moved.connect(self.commands.move, Qt.ConnectionType.QueuedConnection)
        self.name.editingFinished.connect(self._rename)
        self.kind.activated.connect(lambda at: self.commands.set_type(TYPES[at]))
        for keys, slot in ((QKeySequence.StandardKey.Delete, self.commands.delete), ("Return", self.commands.edit)):
            shortcut = QShortcut(QKeySequence(keys), self.tree)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(guarded(slot))

    def _show_wrapper(self) -> None:
        with QSignalBlocker(self.tree):
            self.tree.show_wrapper(self.studio.document.wrapper)
        self.hint.setVisible(not self.tree.rows)
        self.set_expert(self.expert)
        self._show_counts()
        if self.selection.trail and not self.selected:
            self.selection.select((), self.selection.node, reveal=False)
        self._show_selection()

    def _show_counts(self) -> None:
        outlook, above = self.studio.preview.outlook, self.studio.pages.context[:-1]
        own = [(trail, prop) for trail, prop in walk(outlook.wrapper.buckets) if outlook.open_page and not prop.grammar]
        elsewhere = {(*trail, *inner) for trail, prop in own for inner, _ in walk(prop.follow)}
        counted = {(*above, *trail) for trail, _ in own if trail not in elsewhere} - {self.studio.pages.context}
        # A bucket for the whole page, or a constant, has no rule that could miss.
        counted -= {(*above, *trail) for trail, prop in own if not prop.expression} - outlook.matches.keys()
        self.tree.show_counts(outlook.matches, counted)
        if outlook.matches:
            self.tree.show_marks(self.studio.document.wrapper, outlook.matches)

    def _show_selection(self) -> None:
        prop, self._named = self.selected, self.selection.trail
        with QSignalBlocker(self.tree):
            self.tree.setCurrentItem(self.tree.rows.get(self.selection.trail))  # type: ignore[arg-type]
        self.name.setText(prop.name if prop else "")
        self.kind.setCurrentIndex(TYPES.index(prop.value_type) if prop and not prop.children else -1)
        self.kind.setEnabled(bool(prop and not prop.children))
        for widget in (self.name, self.corrections, *self.tools):
            widget.setEnabled(prop is not None)
        self.fault.hide()

    def _rename(self) -> None:
        if self._named and self.name.isModified():
            self.name.setModified(False)
            try:
                self.commands.rename(self._named, self.name.text().strip())
            except StudioError as error:
                self.name.setText(self._named[-1])
                self.fault.setText(sentence(error))
                self.fault.show()

    def _open_menu(self, at: QPoint) -> None:
        self.selection.select(self.tree.trail_of(self.tree.itemAt(at)))
        self.commands.menu(self).popup(self.tree.viewport().mapToGlobal(at))
