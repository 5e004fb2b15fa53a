"""The tabs below the page. A panel is built when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QScrollArea, QTabBar, QTabWidget, QWidget

from studio.gui import theme
from studio.gui.widgets import set_role, tool_button


@dataclass
class _Panel:
    build: Callable[[], QWidget]
    holder: QScrollArea  # It scrolls, so that no panel can make the window outgrow a small screen.


class Panels(QTabWidget):
    left = Signal()  # The user went back to the first panel.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Panels")
        self._panels: dict[str, _Panel] = {}
        self.currentChanged.connect(self._build)
        self.tabBarClicked.connect(self._clicked)

    def add(self, key: str, title: str, build: Callable[[], QWidget], icon: str, pinned: bool) -> None:
        holder = QScrollArea()
        holder.setWidgetResizable(True)
        self._panels[key] = _Panel(build, holder)
        at = self.addTab(holder, theme.icon(icon), title)
        self.setTabVisible(at, pinned)
        if not pinned:
            close = tool_button("close", f"Close {title}", lambda: self._close(at))
            close.setFixedSize(16, 16)
            self.tabBar().setTabButton(at, QTabBar.ButtonPosition.RightSide, close)
            close.hide()

    def reveal(self, key: str) -> QWidget:
        holder = self._panels[key].holder
        self.setTabVisible(self.indexOf(holder), True)
        self.setCurrentWidget(holder)
        return self._build(self.indexOf(holder))

    def go_home(self) -> None:
        self.setCurrentIndex(0)
        self.left.emit()

    def _clicked(self, at: int) -> None:
        if at == 0:
            self.go_home()

    def _close(self, at: int) -> None:
        self.go_home()
        self.setTabVisible(at, False)

    def _build(self, at: int) -> QWidget:
        panel = list(self._panels.values())[at]
        built = panel.holder.widget()
        if built is None:
            built = panel.build()
            set_role(built, "pane")
            panel.holder.setWidget(built)
        return built
