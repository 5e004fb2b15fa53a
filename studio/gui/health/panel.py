"""The verdict, the scores over time, and the stored runs."""

from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from studio.crawl import trial_run
from studio.errors import StudioError
from studio.gui import theme
from studio.gui.health.chart import ScoreChart
from studio.gui.health.repairing import start_repair
from studio.gui.health.settings import settings_dialog
from studio.gui.parts import Studio
from studio.gui.preview.table import RecordTable
from studio.gui.widgets import button, column, fill, label, row, sentence, set_role, short_label, tip
from studio.gui.work import report
from studio.model import Wrapper
from studio.verify import HEADLINES, Run, Store, Verdict, accept_as_normal, key_of, verdict_of, version_of
from studio.wording import counted, local_time

_ROLES = {"healthy": "good", "changed": "error", "unreachable": "warning", "unknown": "muted"}
_RUNS = 60


class Health(NamedTuple):
    verdict: Verdict
    runs: list[Run]
    stored: tuple[int, int]

    @classmethod
    def of(cls, wrapper: Wrapper) -> "Health":
        store, key = Store(), key_of(wrapper)
        return cls(verdict_of(store, key, version_of(wrapper)), store.runs(key, _RUNS), store.size(key))


class HealthPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.setObjectName("health view")
        self.studio = studio
        self.runs: list[Run] = []
        self.headline, self.reasons, self.stored = label(), short_label(role="muted"), label(role="muted")
        self.chart, self.list = ScoreChart(), QListWidget()
        self.list.setAccessibleName("Stored runs")
        self.list.setIconSize(QSize(16, 16))
        self.check_button = button("Check now", self.check, "refresh")
        self.repair_button = button("Repair…", lambda: start_repair(studio), "auto-fix", primary=True)
        self.accept_button = button("Accept as normal", self.accept)
        self.accept_button.setToolTip("The records are still right: compare later runs with the latest one")
        self.records_button, self.clear_button = button("Records…", self.show_records), button("Clear…", self.clear)
        settings = button("Settings…", lambda: settings_dialog(studio, self.refresh).open(), "cog-outline")
        top = row(self.headline, self.reasons, self.repair_button, self.accept_button, self.check_button, settings)
        side = column(self.list, row(self.stored, None, self.records_button, self.clear_button))
        side.setFixedWidth(290)
        fill(self, top, row(self.chart, side, spacing=10), margins=8, spacing=8).setStretch(1, 1)
        self.chart.chosen.connect(self.list.setCurrentRow)
        self.list.currentRowChanged.connect(lambda age: self.chart.show_runs(self.runs, max(age, 0)))
        self.list.itemActivated.connect(self.show_records)
        studio.document.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            wrapper = self.studio.document.wrapper
            self.studio.work.run("health", lambda: Health.of(wrapper), self._show)

    def _show(self, health: Health) -> None:
        verdict, (count, size) = health.verdict, health.stored
        self.headline.setText(HEADLINES[verdict.state] + (":" if verdict.reasons else "."))
        set_role(self.headline, _ROLES[verdict.state])
        self.reasons.setText("; ".join(verdict.reasons))
        self.reasons.setToolTip(tip("\n".join(map(sentence, verdict.reasons))))
        self.stored.setText(f"{counted(count, 'run')}, {size / 1024:,.0f} kB")
        self.repair_button.setVisible(verdict.state == "changed")
        self.accept_button.setVisible(verdict.state == "changed" and bool(verdict.run and verdict.run.count))
        self.check_button.setEnabled(bool(self.studio.document.wrapper.buckets))
        self.records_button.setEnabled(bool(count))
        self.clear_button.setEnabled(bool(count))
        self.list.clear()
        self.runs = health.runs
        for run in self.runs:
            self.list.addItem(_item(run))
        self.list.setCurrentRow(0)
        self.chart.show_runs(self.runs)

    def check(self) -> None:
        def failed(error: StudioError) -> None:
            self.refresh()
            report(error)

        wrapper, path = self.studio.document.wrapper, self.studio.document.path
        self.check_button.setEnabled(False)
        self.reasons.setText("Running the wrapper on the first pages of its site…")
        self.studio.work.run(
            "health check", lambda: trial_run(wrapper, (), path and path.parent), lambda _: self.refresh(), failed
        )

    def accept(self) -> None:
        accept_as_normal(Store(), key_of(self.studio.document.wrapper))
        self.studio.shell.dismiss("health")
        self.refresh()

    def clear(self) -> None:
        text = "The stored runs of this wrapper are deleted, and its next run starts a new baseline."
        if self.studio.shell.ask("Clear the history?", text, "Clear") == "Clear":
            Store().clear(key_of(self.studio.document.wrapper))
            self.studio.shell.dismiss("health")
            self.refresh()

    def show_records(self) -> None:
        run, table = self.runs[max(self.list.currentRow(), 0)], RecordTable()
        for bucket in self.studio.document.wrapper.buckets[:1]:
            table.show_records(list(run.records), bucket)
        asked = "; ".join(f"{name}: {value}" for name, value in run.query.items())
        about = short_label(f"{len(run.records):,} of {counted(run.count, 'record')} are stored. {asked}", "muted")
        dialog = QDialog(self)
        dialog.setWindowTitle(f"Run of {local_time(run.time)}")
        dialog.finished.connect(dialog.deleteLater)
        fill(dialog, about, table, row(None, button("Close", dialog.accept)), margins=16, spacing=10).setStretch(1, 1)
        dialog.resize(860, 480)
        dialog.open()


def _item(run: Run) -> QListWidgetItem:
    icon = theme.icon("alert-circle-outline", "warning") if run.bad else theme.icon("check-circle-outline", "good")
    item = QListWidgetItem(
        icon, f"{local_time(run.time)}   {counted(run.count, 'record') if run.read else 'no page arrived'}"
    )
    item.setToolTip(tip("\n".join(sentence(score.reason) for score in run.scores.values() if score.reason)))
    return item
