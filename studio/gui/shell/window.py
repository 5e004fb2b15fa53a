"""The main window, as features see it: places for actions, panels and messages."""

import sys
from collections.abc import Callable
from functools import partial
from types import TracebackType

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QCursor, QKeySequence
from PySide6.QtWidgets import QToolButton, QWidget

from studio.errors import StudioError
from studio.gui import theme
from studio.gui.action_ids import ActionId
from studio.gui.job.pane import JobPane
from studio.gui.shell.banners import Banners, Choice
from studio.gui.shell.bubbles import Bubble
from studio.gui.shell.panels import Panels
from studio.gui.shell.questions import Asking
from studio.gui.widgets import Slot, sentence
from studio.gui.work import guarded

_MENUS = ("&File", "&Edit", "&View", "&Wrapper", "&Run", "&Tools", "&Help")
_BESIDE_POINTER, _INSIDE_CORNER = QPoint(12, 18), QPoint(10, -10)


class Shell(Asking):
    property_menu = Signal(object, object)  # The menu, and the trail.
    node_menu = Signal(object, object)  # The menu, and the node.
    panel_shown = Signal()
    history_changed = Signal()  # A run has ended, or the kept runs or the way to compare them have changed.
    closing = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.menus = {title.replace("&", ""): self.menuBar().addMenu(title) for title in _MENUS}
        self.panel_menu = self.menus["View"].addMenu("Panels")
        self.actions_by_text: dict[str, QAction] = {}
        self.actions_by_id: dict[ActionId, QAction] = {}
        self.job, self.banners, self.panels = JobPane(), Banners(), Panels()
        self.banners.posted.connect(self.job.scroll_to_newest)
        self.status_bubble, self.hint_bubble = Bubble(self, widest=640), Bubble(self, widest=340)
        self.page_area: QWidget = self
        self.may_close: Callable[[], bool] = lambda: True
        self.toolbar = self.addToolBar("Toolbar")
        self._arrange_toolbar()
        self._outer_hook, sys.excepthook = sys.excepthook, self._show_error

    def add_action(
        self,
        menu: str,
        text: str,
        slot: Slot,
        *,
        icon: str | None = None,
        shortcut: str | QKeySequence.StandardKey | None = None,
        toolbar: bool = False,
        primary: bool = False,
        action_id: ActionId | None = None,
    ) -> QAction:
        action = self.actions_by_text[text] = QAction(text, self)
        action.triggered.connect(guarded(slot))
        if action_id:
            self.actions_by_id[action_id] = action
        if icon:
            action.setIcon(theme.icon(icon, "on_primary" if primary else "muted"))
            action.setIconVisibleInMenu(not primary)
        if shortcut:
            action.setShortcut(QKeySequence(shortcut))
        self.menus[menu].addAction(action)
        if toolbar and primary:
            self.add_tool(action, "end").setProperty("primary", True)
        elif toolbar:
            self.job.add_tool(action)
        return action

    def add_tool(self, action: QAction, part: str, with_text: bool = True) -> QToolButton:
        """`part` of the toolbar is start, right or end."""
        self.toolbar.insertAction(self._parts[part], action)
        tool = self.toolbar.widgetForAction(action)
        assert isinstance(tool, QToolButton)
        tool.setAccessibleName(action.iconText())
        if with_text:
            tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return tool

    def add_address_bar(self, bar: QWidget) -> None:
        self.toolbar.insertWidget(self._parts["address"], bar)

    def add_panel(self, key: str, title: str, build: Callable[[], QWidget], *, icon: str, pinned: bool = False) -> None:
        self.panels.add(key, title, build, icon, pinned)
        self.panel_menu.addAction(theme.icon(icon), title).triggered.connect(guarded(partial(self.show_panel, key)))

    def show_panel(self, key: str) -> QWidget:
        self.panel_shown.emit()
        return self.panels.reveal(key)

    def banner(self, key: str, text: str, *buttons: Choice, tone: str = "info") -> None:
        """Show a message in the job pane, until it is answered, dismissed or replaced by one with the same key."""
        self.banners.post(key, text, buttons, tone)

    def add_bar(self, bar: QWidget) -> None:
        """Add a feature's own card below the messages. The feature shows and hides it."""
        self.banners.add_bar(bar)

    def dismiss(self, key: str) -> None:
        self.banners.dismiss(key)

    def status(self, text: str) -> None:
        """Show a passing note at the foot of the page. An empty text takes it away."""
        corner = self.page_area.mapTo(self, self.page_area.rect().bottomLeft())
        self.status_bubble.show_above(corner + _INSIDE_CORNER, text)

    def hint(self, text: str) -> None:
        """Say at the pointer why a click did nothing. An empty text takes it away."""
        self.hint_bubble.show_below(self.mapFromGlobal(QCursor.pos()) + _BESIDE_POINTER, text)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close())
        if event.isAccepted():
            self.closing.emit()
            if sys.excepthook == self._show_error:
                sys.excepthook = self._outer_hook

    def _arrange_toolbar(self) -> None:
        self.toolbar.setMovable(False)
        self.toolbar.setIconSize(QSize(22, 18))  # Wider than the icons, for a gap before the text.
        self.toolbar.toggleViewAction().setVisible(False)
        self._parts = {
            "start": self.toolbar.addSeparator(),
            "address": self.toolbar.addSeparator(),
            "right": self.toolbar.addSeparator(),
            "end": self.toolbar.addWidget(QWidget()),
        }

    def _show_error(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, StudioError):
            self.banner("error", sentence(error), tone="error")
        else:
            self.banner("error", f"That failed ({kind.__name__}: {error}). Your wrapper is unharmed.", tone="error")
            self._outer_hook(kind, error, trace)
