"""A column's menu, and the dialogs of discovery."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from studio.discover import TYPES, ColumnEdit, TableProposal, apply_edits
from studio.files import write_bytes
from studio.gui.discovery.offer import Offer
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, add_item, column, label, popup_menu
from studio.model import walk


def column_menu(parent: QWidget, offer: Offer, heading: str) -> QMenu:
    option = offer.current
    assert option is not None
    leaves = [prop for _, prop in walk(option.bucket.children) if not prop.children]
    prop = next(leaf for leaf in leaves if leaf.file_name == heading)

    def make(do: Any, to: str = "") -> None:
        change = ColumnEdit(do, prop.name, to)
        apply_edits(option.proposal.table.columns, [change])  # So that a dialog shows a refusal, and stays open.
        offer.refine(changes=(*option.settings.changes, change))

    menu = popup_menu(parent)
    rename, split = partial(make, "rename"), partial(make, "split")
    add_item(menu, "Rename…", lambda: ask_text(parent, "Rename column", "Name:", prop.name, "Rename", rename))
    types = menu.addMenu("Type")
    for kind in TYPES:
        action = add_item(types, kind.capitalize(), partial(make, "type", kind))
        action.setCheckable(True)
        action.setChecked(kind == prop.value_type)
    question = f"Split {prop.name} at the first:"
    add_item(menu, "Split…", lambda: ask_text(parent, "Split column", question, "", "Split", split))
    others = menu.addMenu("Merge with")
    for other in leaves:
        if other is not prop:
            add_item(others, other.name, partial(make, "merge", other.name))
    others.setEnabled(len(leaves) > 1)
    add_item(menu, "Drop", partial(make, "drop"))
    return menu


def ask_text(parent: QWidget, title: str, question: str, text: str, ok: str, accept: Callable[[str], object]) -> None:
    edit = QLineEdit(text)
    edit.setAccessibleName(question)
    edit.selectAll()
    Dialog(parent, title, column(label(question, wrap=True), edit), ok, lambda: accept(edit.text())).open()
    edit.setFocus()


def show_structure(studio: Studio, proposal: TableProposal) -> None:
    def export() -> None:
        name = f"{proposal.wrapper.name}.regex"
        if path := studio.shell.ask_save("Export the pattern", name, "Regular expressions (*.regex *.txt)"):
            write_bytes(path, proposal.structure.pattern.encode())
            studio.shell.status(f"Saved {path}")

    text = QPlainTextEdit(proposal.structure.readable)
    text.setReadOnly(True)
    text.setAccessibleName("Structure")
    text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    about = label(
        "( )? is optional, and ( )+ repeats. The exported pattern has a named group for each column.", "muted"
    )
    dialog = Dialog(studio.shell, "Structure", column(text, about), "Export…", export)
    dialog.resize(720, 320)
    dialog.open()
