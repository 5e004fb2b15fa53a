"""The messages that stand until they are answered or dismissed, newest first."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from studio.gui.job.cards import Card, as_card
from studio.gui.widgets import Slot, button, fill
from studio.wording import shortened

Choice = tuple[str, Slot]
_LONGEST_TEXT = 400


class Banners(QWidget):
    posted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._box = fill(self, spacing=6)
        self.shown: dict[str, Card] = {}

    def post(self, key: str, text: str, choices: tuple[Choice, ...], tone: str) -> None:
        """Show a message, in place of the last one with this key."""
        self.dismiss(key)
        buttons = [button(name, partial(self._answer, key, slot)) for name, slot in choices]
        card = self.shown[key] = Card(tone, buttons, partial(self.dismiss, key))
        card.say(shortened(text, _LONGEST_TEXT))
        card.setAccessibleName(text)
        self._box.insertWidget(0, card)
        self.posted.emit()

    def add_bar(self, bar: QWidget) -> None:
        as_card(bar, bar.property("tone") or "info")
        self._box.addWidget(bar)

    def dismiss(self, key: str) -> None:
        if card := self.shown.pop(key, None):
            card.hide()
            card.deleteLater()

    def keep_only(self, *keys: str) -> None:
        for key in self.shown.keys() - set(keys):
            self.dismiss(key)

    def _answer(self, key: str, slot: Slot) -> None:
        self.dismiss(key)
        slot()
