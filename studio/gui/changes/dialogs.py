"""The dialogs for what identifies a record, and for how long runs are kept."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QScrollArea, QSpinBox

from studio.datasets import DatasetStore, Identity, owner_of
from studio.datasets.limits import MOST_KEEP_DAYS
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, button, caption, column, label, named, row
from studio.model import Property, RunOptions
from studio.wording import counted

_ABOUT_IDENTITY = (
    "Rows of two runs are the same record if they agree in the ticked columns. "
    "Your choice is stored in the wrapper. With none ticked, the columns are found anew."
)
_ABOUT_RETENTION = "Older runs are deleted, but not the last two while the wrapper is in use. With 0, none are kept."


def identity_dialog(studio: Studio, fields: Sequence[Property], identity: Identity) -> Dialog:
    def store() -> None:
        wrapper = studio.document.wrapper
        names = tuple(name for name, box in boxes.items() if box.isChecked())
        options = replace(wrapper.options or RunOptions(), identity=names or None)
        edited = replace(wrapper, options=None if options == RunOptions() else options)
        studio.document.edit("Choose what identifies a record", edited)
        studio.shell.history_changed.emit()

    boxes = {prop.name: QCheckBox(caption(prop.name)) for prop in fields if not prop.children}
    for name, box in boxes.items():  # Only a part of a link cannot be stored, and is found anew.
        box.setChecked(name in identity.columns and not identity.by_number)
    choices = QScrollArea(widgetResizable=True)
    choices.setWidget(column(*boxes.values(), None, margins=8, role="pane"))
    body = column(label(_ABOUT_IDENTITY, "muted", wrap=True), choices, spacing=10)
    return Dialog(studio.shell, "What identifies a record", body, "Store in the wrapper", store)


def retention_dialog(studio: Studio) -> Dialog:
    def keep() -> None:
        store.set_keep_days(owner, days.value())
        studio.shell.history_changed.emit()

    def clear() -> None:
        text = "All kept runs of this wrapper are deleted, so its next run has nothing to be compared with."
        if studio.shell.ask("Clear the history of changes?", text, "Clear") == "Clear":
            studio.shell.status(f"Deleted {counted(store.clear(owner), 'run')}.")
            studio.shell.history_changed.emit()
            dialog.reject()

    store, owner = DatasetStore(), owner_of(studio.document.wrapper)
    days = named(QSpinBox(maximum=MOST_KEEP_DAYS), "Days to keep runs")
    days.setValue(store.keep_days(owner))
    setting = row(label("Keep runs for"), days, label("days"), None, button("Clear now…", clear, "trash-can-outline"))
    body = column(setting, label(_ABOUT_RETENTION, "muted", wrap=True), spacing=10)
    dialog = Dialog(studio.shell, "History of changes", body, "Save", keep)
    return dialog
