"""The button that sends a test notice, and what became of it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from studio.errors import StudioError
from studio.gui.widgets import button, column, fill, paragraph, row, sentence, set_role
from studio.gui.work import Work
from studio.notices import Delivery, NoticeSettings, faults_of, send, trial_notice


class NoticeTrial(QWidget):
    """`typed` gives the settings as they stand in the form, so they can be tried before they are saved."""

    def __init__(self, work: Work, name: str, typed: Callable[[], NoticeSettings]) -> None:
        super().__init__()
        self._work, self._name, self._typed = work, name, typed
        self.result = paragraph()
        self.result.setContentsMargins(0, 5, 0, 0)
        fill(self, row(column(button("Send a test", self._send, "send-outline"), None), self.result, spacing=10))
        self.destroyed.connect(partial(work.cancel, "test notice"))

    def _send(self) -> None:
        self._say("Sending…", "muted")
        sending = partial(_send_trial, self._name, self._typed())
        self._work.run("test notice", sending, self._tell, lambda error: self._say(sentence(error), "error"))

    def _tell(self, deliveries: Sequence[Delivery]) -> None:
        self._say("\n".join(map(str, deliveries)), "error" if faults_of(deliveries) else "good")

    def _say(self, text: str, tone: str) -> None:
        self.result.setText(text)
        set_role(self.result, tone)
        self.result.setMinimumHeight(0)  # A dialog grows for a minimum size, but not for wrapped text.
        self.result.setMinimumHeight(self.result.heightForWidth(self.result.width()))


def _send_trial(name: str, settings: NoticeSettings) -> list[Delivery]:
    settings.check()
    if not settings.channels:
        raise StudioError("first say where notices go")
    return send(trial_notice(name), settings.channels)
