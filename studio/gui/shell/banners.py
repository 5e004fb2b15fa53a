"""One-line messages above the page, each with the buttons that answer it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from studio.gui import theme
from studio.gui.widgets import button, fill, label, row, tool_button
from studio.wording import shortened

Choice = tuple[str, Callable[[], object]]
_ICONS = {
    "info": ("information-outline", "accent"),
    "good": ("check-circle-outline", "good"),
    "warning": ("alert-outline", "warning"),
    "error": ("alert-circle-outline", "error"),
}
_MOST = 3  # More would push the page out of sight.


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.box = fill(self)
        self.shown: dict[str, QWidget] = {}

    def post(self, key: str, text: str, choices: tuple[Choice, ...], tone: str) -> None:
        self.dismiss(key)
        sign, message = label(), label(shortened(text, 400), wrap=True)
        sign.setPixmap(theme.icon(*_ICONS[tone]).pixmap(18, 18))
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        message.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        buttons = [button(name, partial(self._answer, key, slot)) for name, slot in choices]
        close = tool_button("close", "Dismiss", partial(self.dismiss, key))
        banner = self.shown[key] = row(sign, message, *buttons, close, margins=(10, 3, 4, 3), spacing=8, role="banner")
        banner.setProperty("tone", tone)
        banner.setAccessibleName(text)
        self.place(banner)
        for old in list(self.shown)[:-_MOST]:
            self.dismiss(old)

    def place(self, banner: QWidget, at: int = -1) -> None:
        """A click on its buttons leaves the focus alone, which would jump somewhere else when the banner goes."""
        for choice in banner.findChildren(QPushButton):
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.insertWidget(at, banner)

    def dismiss(self, key: str) -> None:
        if banner := self.shown.pop(key, None):
            banner.hide()
            banner.deleteLater()

    def keep_only(self, *keys: str) -> None:
        for key in self.shown.keys() - set(keys):
            self.dismiss(key)

    def _answer(self, key: str, slot: Callable[[], object]) -> None:
        self.dismiss(key)
        slot()
