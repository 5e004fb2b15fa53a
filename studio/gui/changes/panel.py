"""The Changes panel: any two runs, the rows that differ, and one row's numbers over time."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSplitter, QWidget

from studio.datasets import Version
from studio.errors import StudioError
from studio.gui.changes.comparison import Comparison, Shown, versions_before
from studio.gui.changes.dialogs import identity_dialog, retention_dialog
from studio.gui.changes.record_history import RecordHistory
from studio.gui.changes.table import ChangeTable
from studio.gui.parts import Studio
from studio.gui.runs.saving import ask_result_file, tell_saved
from studio.gui.widgets import button, fill, label, named, row, sentence, set_role, short_label, tip, tool_button
from studio.gui.work import guarded
from studio.wording import counted, local_time

_TYPING_SECONDS = 0.3


class ChangesPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.shown: Shown | None = None
        self._numbers: tuple[int | None, int | None] = None, None  # Of the two runs; None is the latest.
        self.since, self.to = named(QComboBox(), "Earlier run"), named(QComboBox(), "Later run")
        self.where = named(QLineEdit(placeholderText="Only where, such as: price fell by 10%"), "Only changes where")
        self.counts, self.identity = label(), short_label()
        self.table, self.history = ChangeTable(), RecordHistory(studio.work)
        self.export = button("Export…", self._export, "file-table-outline")
        self.choose = button("Identity…", self._choose_identity, "key-outline")
        self._lay_out()
        for runs in (self.since, self.to):
            runs.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            runs.activated.connect(guarded(self._pick_runs))
        self.where.textEdited.connect(guarded(partial(self._compare, _TYPING_SECONDS)))
        self.table.selectionModel().currentChanged.connect(self._chart)
        studio.document.opened.connect(self.where.clear)
        studio.document.opened.connect(guarded(self.show_runs))
        studio.shell.history_changed.connect(guarded(self.show_runs))
        studio.document.changed.connect(self._compare)
        self._show(None)

    def show_runs(self, since: int | None = None, to: int | None = None) -> None:
        self._numbers = since, to
        self._compare()

    def showEvent(self, event: QShowEvent) -> None:
        self._compare()

    def _lay_out(self) -> None:
        keep = tool_button("history", "How long runs are kept", lambda: retention_dialog(self.studio).open())
        top = row(label("From"), self.since, label("to"), self.to, self.where, self.export, keep, margins=6)
        foot = row(self.counts, self.identity, self.choose, margins=(8, 4, 6, 4), spacing=12, role="footer")
        middle = QSplitter(childrenCollapsible=False)
        middle.addWidget(self.table)
        middle.addWidget(self.history)
        middle.setSizes([780, 280])
        fill(self, top, middle, foot).setStretch(1, 1)

    def _pick_runs(self) -> None:
        self.show_runs(self.since.currentData(), self.to.currentData())

    def _compare(self, delay: float = 0) -> None:
        def read() -> Shown | None:
            comparison = Comparison.of(wrapper, since, to, where)
            return comparison.read() if comparison else None

        wrapper, where = self.studio.document.wrapper, self.where.text().strip()
        since, to = self._numbers
        if self.isVisible():
            self.studio.work.run("changes", read, self._show, self._show_fault, delay=delay)

    def _show(self, shown: Shown | None) -> None:
        self.shown, comparison = shown, shown.comparison if shown else None
        if comparison:
            _list_runs(self.to, comparison.versions, comparison.later)
            _list_runs(self.since, versions_before(comparison.later, comparison.versions), comparison.earlier)
        for runs in (self.since, self.to):
            runs.setEnabled(bool(runs.count()))
        self.counts.setText(_told(shown))
        set_role(self.counts, "title")
        self.identity.setText(str(shown.identity) if shown else "")
        self.identity.setToolTip(tip(self.identity.text()))
        set_role(self.identity, "muted" if shown and shown.identity.exists else "warning")
        self.choose.setEnabled(bool(shown))
        self.export.setEnabled(bool(shown and shown.changes))
        self.table.show_changes(shown.changes if shown else (), comparison.later.bucket.children if comparison else ())
        self.history.offer(comparison)
        self.history.follow(shown.changes[0] if shown and shown.changes else None)

    def _show_fault(self, error: StudioError) -> None:
        self._show(None)
        self.counts.clear()
        self.identity.setText(sentence(error))
        set_role(self.identity, "error")

    def _chart(self, index: QModelIndex) -> None:
        name = self.table.content.fields[index.column() - 1].name if index.column() > 0 else ""
        self.history.follow(self.table.chosen, name)

    def _choose_identity(self) -> None:
        if self.shown:
            identity_dialog(self.studio, self.shown.comparison.later.bucket.children, self.shown.identity).open()

    def _export(self) -> None:
        shell, name = self.studio.shell, f"{self.studio.document.wrapper.name} changes"
        if self.shown and (path := ask_result_file(shell, "Save the changes", name)):
            export = partial(self.shown.comparison.export, path)
            self.studio.work.run(f"save {path}", export, partial(tell_saved, shell))


def _list_runs(box: QComboBox, versions: Sequence[Version], chosen: Version | None) -> None:
    box.clear()
    for version in versions:
        box.addItem(
            f"Run {version.number}: {local_time(version.time)}, {counted(version.records, 'row')}", version.number
        )
    box.setCurrentIndex(box.findData(chosen.number) if chosen else -1)


def _told(shown: Shown | None) -> str:
    if shown is None:
        return "No complete run is kept yet. Press Run."
    if shown.comparison.earlier is None:
        return "There is no earlier run to compare with."
    text = sentence(shown.counts)
    return f"{text}; the first {len(shown.changes):,} are shown" if sum(shown.counts) > len(shown.changes) else text
