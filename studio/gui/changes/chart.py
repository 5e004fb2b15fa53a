"""One number of one record, over the runs that are kept."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from studio.gui import theme
from studio.gui.changes.comparison import Point
from studio.gui.widgets import named, tip
from studio.wording import local_time

_Align = Qt.AlignmentFlag
_PAD, _LINE_HEIGHT, _DOT = 8, 18, 2.5


class HistoryChart(QWidget):
    """The line has a gap where a run lacked the record."""

    def __init__(self) -> None:
        super().__init__()
        self.points: Sequence[Point] = ()
        self._known: list[tuple[float, float]] = []
        self._low = self._high = 0.0
        self._note = ""
        self.setMinimumHeight(100)
        self.setMouseTracking(True)
        named(self, "Number over time")

    def show_points(self, points: Sequence[Point], note: str = "This row has no such number.") -> None:
        """Draw the points, or the note if none has a value."""
        self.points, self._note = points, note
        self._known = [(time, value) for time, value in points if value is not None]
        values = [value for _, value in self._known]
        self._low, self._high = min(values, default=0), max(values, default=0)
        self.setAccessibleDescription(", ".join(map(_spelt, values)) or note)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.colour("muted")))
            if self._known:
                self._paint_axes(painter, self._plot())
                self._paint_line(painter, self._plot())
            else:
                painter.drawText(self.rect(), _Align.AlignCenter | Qt.TextFlag.TextWordWrap, self._note)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._known:
            plot, x = self._plot(), event.position().x()
            time, value = min(self._known, key=lambda point: abs(self._place(plot, *point).x() - x))
            self.setToolTip(tip(f"{local_time(time)}: {_spelt(value)}"))

    def _plot(self) -> QRectF:
        labels = max(self.fontMetrics().horizontalAdvance(_spelt(value)) for value in (self._low, self._high))
        return QRectF(self.rect()).adjusted(labels + _PAD, _PAD, -_PAD, -_LINE_HEIGHT - _PAD)

    def _place(self, plot: QRectF, time: float, value: float) -> QPointF:
        across = _share(time, self.points[0][0], self.points[-1][0])
        up = _share(value, self._low, self._high)
        return QPointF(plot.left() + across * plot.width(), plot.bottom() - up * plot.height())

    def _paint_axes(self, painter: QPainter, plot: QRectF) -> None:
        for (time, _), side in ((self.points[0], _Align.AlignLeft), (self.points[-1], _Align.AlignRight)):
            painter.drawText(self.rect(), side | _Align.AlignBottom, local_time(time))
        for value in {self._low, self._high}:
            y = self._place(plot, self.points[0][0], value).y()
            box = QRectF(0, y - _LINE_HEIGHT / 2, plot.left() - _PAD, _LINE_HEIGHT)
            painter.setPen(QColor(theme.colour("muted")))
            painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, _spelt(value))
            painter.setPen(QColor(theme.colour("border")))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))

    def _paint_line(self, painter: QPainter, plot: QRectF) -> None:
        ink = QColor(theme.colour("accent"))
        painter.setPen(QPen(ink, 1.5))
        painter.setBrush(ink)
        for _, stretch in groupby(self.points, lambda point: point[1] is None):
            places = [self._place(plot, time, value) for time, value in stretch if value is not None]
            painter.drawPolyline(QPolygonF(places))
            for place in places:
                painter.drawEllipse(place, _DOT, _DOT)


def _share(value: float, low: float, high: float) -> float:
    return (value - low) / (high - low) if high > low else 0.5


def _spelt(value: float) -> str:
    return f"{value:,.12g}"
