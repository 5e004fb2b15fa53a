"""Offers the fields that a list's data has and its page does not show."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, column, label, named
from studio.model import Property, unique_name, walk
from studio.wording import shortened

_NOTE = "The site sends these fields, but the page does not show them. Tick those that runs should collect."


class FieldsDialog(Dialog):
    def __init__(self, studio: Studio, fields: Sequence[tuple[Property, str]]) -> None:
        self._document = studio.document
        self.tree = named(QTreeWidget(), "Fields in the data")
        self.tree.setRootIsDecorated(False)
        self.tree.setHeaderLabels(["Field", "Example"])
        self.tree.setColumnWidth(0, 170)
        self._items = [(QTreeWidgetItem(self.tree, [one.name, shortened(text, 80)]), one) for one, text in fields]
        for item, _ in self._items:
            item.setCheckState(0, Qt.CheckState.Unchecked)
        body = column(label(_NOTE, "muted", wrap=True), self.tree)
        super().__init__(studio.shell, "More fields in the data", body, "Add columns", self._add)
        self.resize(540, 380)

    def _add(self) -> None:
        wrapper = self._document.wrapper
        bucket = wrapper.buckets[0]
        for item, field in self._items:
            if item.checkState(0) == Qt.CheckState.Checked:
                name = unique_name(field.name, [prop.name for _, prop in walk([bucket])])
                bucket = replace(bucket, children=(*bucket.children, replace(field, name=name)))
        self._document.edit("Add fields from the data", replace(wrapper, buckets=(bucket, *wrapper.buckets[1:])))
