"""The side of the Changes panel that charts a number of the chosen row."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from studio.datasets import Change
from studio.gui.changes.chart import HistoryChart
from studio.gui.changes.comparison import Comparison
from studio.gui.widgets import fill, label, named, row, sentence
from studio.gui.work import Work, guarded
from studio.values import NUMERIC_TYPES


class RecordHistory(QWidget):
    def __init__(self, work: Work) -> None:
        super().__init__()
        self._work = work
        self._comparison: Comparison | None = None
        self._change: Change | None = None
        self.number, self.chart = named(QComboBox(), "Number to chart"), HistoryChart()
        self.number.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.number.activated.connect(guarded(self._draw))
        top = row(self.number, label("of this row over time", "muted"), None)
        fill(self, top, self.chart, margins=(10, 4, 8, 4), spacing=6).setStretch(1, 1)

    def offer(self, comparison: Comparison | None) -> None:
        """List the numbers that these runs have. Without any, there is nothing to show."""
        fields = comparison.later.bucket.children if comparison else ()
        chosen = self.number.currentText()
        self._comparison = comparison
        self.number.clear()
        self.number.addItems([prop.name for prop in fields if prop.value_type in NUMERIC_TYPES and not prop.many])
        self.number.setCurrentText(chosen)
        self.setVisible(bool(self.number.count()))
        self.follow(None)

    def follow(self, change: Change | None, name: str = "") -> None:
        """Chart this row: its number `name` if it has one, or else one that changed."""
        self._change = change
        changed = change.before if change and change.before else {}
        if numbers := [one for one in (name, *changed) if self.number.findText(one) >= 0]:
            self.number.setCurrentText(numbers[0])
        self._draw()

    def _draw(self) -> None:
        if self._comparison and self._change and self.number.count():
            series = partial(self._comparison.series, self._change.record, self.number.currentText())
            self._work.run(
                "record history", series, self.chart.show_points, lambda why: self.chart.show_points([], sentence(why))
            )
        else:
            self._work.cancel("record history")
            self.chart.show_points([], "Click a row to chart it.")
