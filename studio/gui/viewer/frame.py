"""Shows the page at the width that runs use, scaled to the room there is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QScrollArea

from studio.fetch import VIEWPORT_WIDTH

_LARGEST = 3.0


class PageFrame(QScrollArea):
    """A responsive site thus shows the layout that is scraped. Zooming in magnifies that layout, and scrolls."""

    def __init__(self, view: QWebEngineView) -> None:
        super().__init__()
        self.view, self.magnification = view, 1.0
        self.setWidget(view)
        self.setWidgetResizable(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(VIEWPORT_WIDTH // 4)  # Chromium shrinks a page no further.
        view.page().zoomFactorChanged.connect(self._scale, Qt.ConnectionType.QueuedConnection)  # By Ctrl+wheel.

    def magnify(self, factor: float) -> None:
        self.magnification = min(max(self.magnification * factor, 1.0), _LARGEST)
        self.view.setFixedWidth(round(self.viewport().width() * self.magnification))
        self._scale()

    def reset(self) -> None:
        self.magnify(1 / self.magnification)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.magnify(1)

    def _scale(self) -> None:
        self.view.setZoomFactor(self.view.width() / VIEWPORT_WIDTH)
