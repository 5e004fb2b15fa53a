"""Scores over time: one small line for each test, so that none hides another."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from studio.gui import theme
from studio.gui.widgets import tip
from studio.verify import TESTS, Run
from studio.wording import local_time

_ACROSS = 5
_GAP, _PAD, _TITLE, _DATES = 6, 8, 18, 18


def tone_of(score: int) -> str:
    return "good" if score >= 80 else "warning" if score >= 50 else "error"


class ScoreChart(QWidget):
    """Runs go from left to right, and the chosen one is marked."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.runs: Sequence[Run] = ()  # Newest first.
        self.tests: list[str] = []
        self.current = 0
        self.setMinimumSize(420, 128)
        self.setMouseTracking(True)
        self.setAccessibleName("Scores over time")

    def show_runs(self, runs: Sequence[Run], current: int = 0) -> None:
        self.runs, self.current = runs, current
        scored = dict.fromkeys(test for run in runs for test in run.scores)
        self.tests = [test for test in dict.fromkeys([*TESTS, *scored]) if test in scored]
        scores = runs[current].scores if runs else {}
        self.setAccessibleDescription(", ".join(f"{test} {score.value}" for test, score in scores.items()))
        self.update()

    def _tile(self, number: int) -> QRectF:
        down = math.ceil(len(self.tests) / _ACROSS)
        across = math.ceil(len(self.tests) / down)
        width, height = (self.width() + _GAP) / across, (self.height() - _DATES + _GAP) / down
        return QRectF(number % across * width, number // across * height, width - _GAP, height - _GAP)

    def _point(self, tile: QRectF, age: int, score: int) -> QPointF:
        plot = tile.adjusted(_PAD, _TITLE + _PAD, -_PAD, -_PAD)
        across = age / (len(self.runs) - 1) if len(self.runs) > 1 else 0
        return QPointF(plot.right() - across * plot.width(), plot.bottom() - score / 100 * plot.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, test in enumerate(self.tests if self.runs else ()):
                self._paint_tile(painter, self._tile(number).adjusted(0.5, 0.5, -0.5, -0.5), test)
            if self.runs:
                period = " to ".join(dict.fromkeys(local_time(run.time) for run in (self.runs[-1], self.runs[0])))
                painter.setPen(QColor(theme.colour("muted")))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignBottom, f"Each chart shows the runs of {period}")

    def _paint_tile(self, painter: QPainter, tile: QRectF, test: str) -> None:
        painter.setPen(QColor(theme.colour("border")))
        painter.setBrush(QColor(theme.colour("stripe")))
        painter.drawRoundedRect(tile, 5, 5)
        title, score = QRectF(tile.x() + _PAD, tile.y() + 3, tile.width() - 2 * _PAD, _TITLE), self._score(test)
        painter.setPen(QColor(theme.colour("muted")))
        painter.drawText(title, Qt.AlignmentFlag.AlignLeft, test.capitalize())
        ink = QColor(theme.colour("faint" if score is None else tone_of(score)))
        painter.setPen(ink)
        painter.drawText(title, Qt.AlignmentFlag.AlignRight, "–" if score is None else str(score))
        scored = [(age, run.scores[test].value) for age, run in enumerate(self.runs) if test in run.scores]
        painter.setPen(QPen(QColor(theme.colour("accent")), 1.5))
        painter.drawPolyline(QPolygonF([self._point(tile, *point) for point in scored]))
        if score is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawEllipse(self._point(tile, self.current, score), 3.5, 3.5)

    def _score(self, test: str) -> int | None:
        score = self.runs[self.current].scores.get(test)
        return score.value if score else None

    def _test_at(self, event: QMouseEvent) -> tuple[str, QRectF] | None:
        tiles = ((test, self._tile(number)) for number, test in enumerate(self.tests if self.runs else ()))
        return next(((test, tile) for test, tile in tiles if tile.contains(event.position())), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if found := self._test_at(event):
            score, about = self.runs[self.current].scores.get(found[0]), TESTS.get(found[0])
            self.setToolTip(tip("\n".join(filter(None, [about and about.__doc__, score and score.reason]))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if found := self._test_at(event):
            ages = range(len(self.runs))
            self.chosen.emit(min(ages, key=lambda age: abs(self._point(found[1], age, 0).x() - event.position().x())))
