"""The small widgets that every pane is made of. Their text is always plain, since it may come from a page."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QDialog,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from studio.errors import StudioError
from studio.gui import theme
from studio.gui.work import guarded

Slot = Callable[[], object]
W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QAbstractButton)
Margins = int | tuple[int, int, int, int]
_ICON_GAP = 3  # Qt sets a button's text right against its icon.


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def named(widget: W, name: str) -> W:
    """With the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def toggle(widget: B, checked: bool = False) -> B:
    widget.setCheckable(True)
    widget.setChecked(checked)
    return widget


def short_label(text: str = "", role: str = "") -> QLabel:
    """One line that takes the room there is, and never widens its pane."""
    made = label(text, role)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def paragraph(text: str = "", role: str = "") -> QLabel:
    """Wrapped text that never widens its pane."""
    made = label(text, role, wrap=True)
    policy = made.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    made.setSizePolicy(policy)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    return made


def set_role(widget: QWidget, role: str) -> None:
    """Choose how the style sheet draws this widget."""
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    widget.setProperty("role", role)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def tip(text: str) -> str:
    """Tool tips guess whether their text is HTML, so make it HTML that reads as the text."""
    return f"<qt>{html.escape(text[:1000]).replace(chr(10), '<br>')}</qt>" if text else ""


def caption(text: str) -> str:
    """For a button or menu item, where `&` would mark a shortcut key."""
    return text.replace("&", "&&")


def button(text: str, slot: Slot, icon: str | None = None, primary: bool = False) -> QPushButton:
    made = QPushButton(caption(text))
    made.setProperty("primary", primary)
    made.setAutoDefault(False)
    if icon:
        made.setIcon(theme.icon(icon, "on_primary" if primary else "muted"))
        made.setIconSize(QSize(16 + _ICON_GAP, 16))
    made.clicked.connect(guarded(slot))
    return made


def tool_button(icon: str, tip: str, slot: Slot, text: str = "") -> QToolButton:
    made = QToolButton()
    made.setIcon(theme.icon(icon))
    made.setIconSize(QSize(18, 18))
    made.setToolTip(tip)
    made.setAccessibleName(text or tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if text:
        made.setText(text)
        show_text(made)
    made.clicked.connect(guarded(slot))
    return made


def show_text(tool: QToolButton) -> None:
    tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    tool.setIconSize(QSize(18 + _ICON_GAP, 18))


def add_item(menu: QMenu, text: str, slot: Slot, icon: str | None = None) -> QAction:
    action = menu.addAction(caption(text))
    if icon:
        action.setIcon(theme.icon(icon))
    action.triggered.connect(guarded(slot))
    return action


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def row(*items: QWidget | None, margins: Margins = 0, spacing: int = 6, role: str = "") -> QWidget:
    """Side by side. None is a stretch."""
    return _boxed(QHBoxLayout(), items, margins, spacing, role)


def column(*items: QWidget | None, margins: Margins = 0, spacing: int = 6, role: str = "") -> QWidget:
    return _boxed(QVBoxLayout(), items, margins, spacing, role)


def fill(owner: QWidget, *items: QWidget | None, margins: Margins = 0, spacing: int = 0) -> QVBoxLayout:
    """Lay these out in `owner`, top to bottom."""
    layout = QVBoxLayout(owner)
    _lay_out(layout, items, margins, spacing)
    return layout


def _boxed(layout: QBoxLayout, items: tuple[QWidget | None, ...], margins: Margins, spacing: int, role: str) -> QWidget:
    box = QWidget()
    box.setLayout(layout)
    _lay_out(layout, items, margins, spacing)
    if role:
        set_role(box, role)
    return box


def _lay_out(layout: QBoxLayout, items: tuple[QWidget | None, ...], margins: Margins, spacing: int) -> None:
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        else:
            takes_room = item.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored
            layout.addWidget(item, int(takes_room and isinstance(layout, QHBoxLayout)))


class Dialog(QDialog):
    """`accept` does the work. If it raises a StudioError, the dialog shows that and stays open."""

    def __init__(self, parent: QWidget, title: str, body: QWidget, ok: str = "OK", accept: Slot | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        self._apply = accept
        self.fault = label("", "error", wrap=True)
        self.ok_button = button(ok, self.accept, primary=True)
        self.ok_button.setDefault(True)
        self._buttons = buttons = row(None, button("Cancel", self.reject), self.ok_button)
        fill(self, body, self.fault, buttons, margins=16, spacing=10).setStretch(0, 1)
        self.fault.hide()

    def add_button(self, text: str, slot: Slot) -> None:
        """Another way to go on, after the first."""
        if layout := self._buttons.layout():
            layout.addWidget(button(text, slot))

    def accept(self) -> None:
        try:
            if self._apply:
                self._apply()
        except StudioError as error:
            self.fault.setText(sentence(error))
            self.fault.show()
        else:
            super().accept()


def sentence(error: object) -> str:
    """Messages start small, to follow "Error:" on the command line. One that starts with a path stays as it is."""
    text = str(error)
    return text[:1].upper() + text[1:] if text.partition(" ")[0].isalpha() else text
