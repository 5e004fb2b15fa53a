"""A property's name and switches: key, clue, url, block, and its FreeFormat mark."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from studio.gui.buckets.block_dialog import BLOCKS, open_block_dialog
from studio.gui.buckets.draft import Draft
from studio.gui.preview.matches import located
from studio.gui.widgets import button, caption, label, named, row, short_label
from studio.gui.work import guarded
from studio.learn import seen_mark, with_mark
from studio.model import Mark
from studio.model.edits import mark_type, unmarked
from studio.page import Node
from studio.wording import shortened

_SWITCHES = {
    "key": "Must be there. A row without it is dropped.",
    "clue": "A link that a run follows.",
    "url": "An address, made absolute.",
    "block": "Everything inside the node:",
    "repeats": "Every match, not only the first.",
}


class GeneralTab(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.scope = self._scope()
        self.mark = self._mark()
        self.name = named(QLineEdit(draft.prop.name), "Property name")
        self.boxes = {name: QCheckBox(name) for name in _SWITCHES}
        self.block = button("", lambda: open_block_dialog(self, draft))
        self.block.setAccessibleName("Block options")
        self.marks = {use: QCheckBox(use) for use in ("id", "class")}
        self.type = label("", "muted")
        self._lay_out()
        self.name.textChanged.connect(lambda text: draft.change(name=text.strip()))
        for name, box in self.boxes.items():
            box.clicked.connect(lambda ticked, name=name: self._switch(name, ticked))
        for use, box in self.marks.items():
            box.clicked.connect(guarded(partial(self._use_mark, use)))
        draft.changed.connect(self._show)
        self._show()

    def _lay_out(self) -> None:
        form = QFormLayout(self, verticalSpacing=8, horizontalSpacing=18)
        form.setContentsMargins(4, 16, 4, 0)
        form.addRow(label("Name"), self.name)
        for name, box in self.boxes.items():
            box.setFixedHeight(self.block.sizeHint().height())
            form.addRow(box, row(label(_SWITCHES[name], "muted"), *([self.block] if name == "block" else []), None))
        form.addRow(row(label("FreeFormat mark", "title"), self.type, None, margins=(0, 10, 0, 0)))
        form.addRow(label("Finds the value by its id or class, wherever it lies in the row.", "muted"))
        values = (self.mark.id, self.mark.class_name) if self.mark else (None, None)
        for (use, box), value in zip(self.marks.items(), values, strict=True):
            box.setEnabled(bool(value))
            form.addRow(
                box,
                short_label(f"Find it by “{shortened(value, 50)}”" if value else f"The node has no {use}.", "muted"),
            )

    def _mark(self) -> Mark | None:
        prop, node = self.draft.prop, self.draft.node
        return prop.mark or (seen_mark(prop, node) if node and prop.expression else None)

    def _scope(self) -> Node | None:
        """The record that holds the property's first match."""
        page, node = self.draft.studio.pages.page, self.draft.node
        records = {match for group in located(self.draft.above, page) for match in group} if page and node else set()
        return next((one for one in node.ancestors if one in records), None) if node else None

    def _switch(self, name: str, ticked: bool) -> None:
        prop = self.draft.prop
        kind = "text" if prop.type == "link" and not ticked else prop.type
        changes: dict[str, dict[str, object]] = {
            "key": {"key": ticked},
            "clue": {"clue": ticked, "url": ticked or prop.url},
            "url": {"url": ticked, "clue": ticked and prop.clue, "type": kind},
            "block": {
                "block": "text" if ticked else None,
                "block_xpath": None,
                "attribute": None if ticked else prop.attribute,
            },
            "repeats": {"many": ticked},
        }
        if name in ("clue", "url") and ticked and prop.block == "text":  # The node's link is meant, not its text.
            changes[name]["block"] = None
        self.draft.change(**changes[name])

    def _use_mark(self, use: str) -> None:
        if self.mark and self.marks[use].isChecked():
            mark = Mark(id=self.mark.id, class_name=self.mark.class_name, use="id" if use == "id" else "class")
            self.draft.put(with_mark(self.draft.prop, mark, self.draft.node, self.scope))
        else:
            self.draft.put(unmarked(replace(self.draft.prop, mark=self._mark())))

    def _show(self) -> None:
        prop = self.draft.prop
        ticks = (prop.key, prop.clue or bool(prop.follow), prop.value_type == "link", prop.block is not None, prop.many)
        for box, ticked in zip(self.boxes.values(), ticks, strict=True):
            box.setChecked(ticked)
        for name in ("clue", "url", "block"):
            self.boxes[name].setEnabled(not (prop.children or prop.follow))
        self.block.setText(caption(f"{BLOCKS[prop.block or 'text'][0]}…"))
        self.block.setEnabled(prop.block is not None)
        mark = self._mark()
        self.type.setText(mark_type(mark))
        for use, box in self.marks.items():
            box.setChecked(bool(mark and mark.use == use))
