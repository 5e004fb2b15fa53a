"""The main window, as features see it: places for actions, panels and messages."""

import sys
from collections.abc import Callable
from functools import partial
from types import TracebackType

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from studio.errors import StudioError
from studio.gui import theme
from studio.gui.action_ids import ActionId
from studio.gui.shell.banners import Banners, Choice
from studio.gui.shell.panels import Panels
from studio.gui.shell.questions import Asking
from studio.gui.widgets import Slot, sentence
from studio.gui.work import guarded

_MENUS = ("&File", "&Edit", "&View", "&Wrapper", "&Run", "&Tools", "&Help")
_STATUS_MS = 8000


class Shell(Asking):
    property_menu = Signal(object, object)  # The menu, and the trail.
    node_menu = Signal(object, object)  # The menu, and the node.
    panel_shown = Signal()
    closing = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.menus = {title.replace("&", ""): self.menuBar().addMenu(title) for title in _MENUS}
        self.panel_menu = self.menus["View"].addMenu("Panels")
        self.actions_by_text: dict[str, QAction] = {}
        self.actions_by_id: dict[ActionId, QAction] = {}
        self.banners, self.panels = Banners(), Panels()
        self.may_close: Callable[[], bool] = lambda: True
        self.toolbar = self.addToolBar("Toolbar")
        self._arrange_toolbar()
        self.statusBar().setSizeGripEnabled(False)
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
        if toolbar:
            self.add_tool(action, "end" if primary else "middle").setProperty("primary", primary)
        return action

    def add_tool(self, action: QAction, part: str, with_text: bool = True) -> QToolButton:
        """`part` of the toolbar is start, middle, right or end."""
        self.toolbar.insertAction(self._parts[part], action)
        tool = self.toolbar.widgetForAction(action)
        assert isinstance(tool, QToolButton)
        tool.setAccessibleName(action.iconText())
        if with_text:
            tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return tool

    def add_panel(self, key: str, title: str, build: Callable[[], QWidget], *, icon: str, pinned: bool = False) -> None:
        self.panels.add(key, title, build, icon, pinned)
        self.panel_menu.addAction(theme.icon(icon), title).triggered.connect(guarded(partial(self.show_panel, key)))

    def show_panel(self, key: str) -> QWidget:
        self.panel_shown.emit()
        return self.panels.reveal(key)

    def banner(self, key: str, text: str, *buttons: Choice, tone: str = "info") -> None:
        self.banners.post(key, text, buttons, tone)

    def add_bar(self, bar: QWidget) -> None:
        """A feature's own bar, among the banners. The feature shows and hides it."""
        bar.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        bar.setProperty("tone", bar.property("tone") or "info")
        self.banners.place(bar, 0)

    def dismiss(self, key: str) -> None:
        self.banners.dismiss(key)

    def status(self, text: str) -> None:
        self.statusBar().showMessage(text, _STATUS_MS)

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
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._parts = {
            "start": self.toolbar.addSeparator(),
            "middle": self.toolbar.addWidget(gap),
            "right": self.toolbar.addSeparator(),
            "end": self.toolbar.addWidget(QWidget()),
        }

    def _show_error(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, StudioError):
            self.banner("error", sentence(error), tone="error")
        else:
            self.banner("error", f"That failed ({kind.__name__}: {error}). Your wrapper is unharmed.", tone="error")
            self._outer_hook(kind, error, trace)
