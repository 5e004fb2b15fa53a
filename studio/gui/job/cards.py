"""A message with the buttons that answer it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from studio.gui import theme
from studio.gui.job.flow import flow
from studio.gui.widgets import Slot, column, fill, label, paragraph, row, set_role, tool_button

ICONS = {
    "info": ("information-outline", "accent"),
    "good": ("check-circle-outline", "good"),
    "warning": ("alert-outline", "warning"),
    "error": ("alert-circle-outline", "error"),
}


class Card(QWidget):
    def __init__(self, tone: str, buttons: Sequence[QWidget], close: Slot, close_name: str = "Dismiss") -> None:
        super().__init__()
        self.text = paragraph()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        closer = tool_button("close", close_name, close)
        closer.setFixedSize(18, 18)
        set_role(closer, "small")
        parts = [row(column(_sign(tone), None), self.text, column(closer, None), spacing=7)]
        if buttons:
            parts.append(flow(*buttons))
        fill(self, *parts, margins=(9, 8, 6, 9), spacing=8)
        as_card(self, tone)

    def say(self, text: str) -> None:
        self.text.setText(text)
        self.setAccessibleName(text)


def as_card(widget: QWidget, tone: str) -> None:
    """Give a widget a card's look. Its buttons take no focus by a click, which would jump when the card goes."""
    widget.setProperty("tone", tone)
    set_role(widget, "banner")
    for choice in widget.findChildren(QPushButton):
        choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)


def _sign(tone: str) -> QLabel:
    sign = label()
    sign.setPixmap(theme.icon(*ICONS[tone]).pixmap(17, 17))
    return sign
