"""Passing notes that float over the window, take no click and move nothing."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from studio.gui.widgets import set_role
from studio.wording import shortened

_SHOWN_MS = 6000
_LONGEST_TEXT = 300
_MARGIN = 8


class Bubble(QLabel):
    def __init__(self, window: QWidget, widest: int) -> None:
        super().__init__(window)
        self._widest = widest
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        set_role(self, "bubble")
        self.hide()

    def show_below(self, point: QPoint, text: str) -> None:
        """`point` is in the window. An empty text hides the bubble."""
        self._fit(text)
        self._show_at(point)

    def show_above(self, point: QPoint, text: str) -> None:
        self._fit(text)
        self._show_at(point - QPoint(0, self.height()))

    def _fit(self, text: str) -> None:
        self.setText(shortened(text, _LONGEST_TEXT))
        self.setWordWrap(False)
        width = min(self.sizeHint().width(), self._widest)
        self.setWordWrap(width == self._widest)
        self.resize(width, self.heightForWidth(width) if self.wordWrap() else self.sizeHint().height())

    def _show_at(self, corner: QPoint) -> None:
        room = self.window().size() - self.size()
        self.move(
            max(_MARGIN, min(corner.x(), room.width() - _MARGIN)),
            max(_MARGIN, min(corner.y(), room.height() - _MARGIN)),
        )
        self.setVisible(bool(self.text()))
        self.raise_()
        self._timer.start()
