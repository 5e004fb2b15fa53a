"""The switches beside the steps: whether runs use a browser, and how."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from studio.errors import StudioError
from studio.extract import extract
from studio.gui.parts import Studio
from studio.gui.sequence import signing_in
from studio.gui.sequence.choices import browsing_of, with_browsing, with_scrolling
from studio.gui.widgets import button, fill, label, row
from studio.gui.work import guarded
from studio.model import Wrapper, walk

_MODES = ("Where needed", "Always", "Never")


class Settings(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.mode, self.verdict = QComboBox(), label("", "muted")
        self.mode.setAccessibleName("Use a browser")
        self.mode.addItems(_MODES)
        self.scrolls, self.media = QCheckBox("Scroll for more rows"), QCheckBox("Load images, fonts and media")
        self.sign_in = button("Sign in by hand", lambda: signing_in.begin(studio), "login")
        self.forget = button("Forget the sign-in", lambda: signing_in.forget(studio))
        choice, signs = row(label("Use a browser"), self.mode, None), row(self.sign_in, self.forget, None)
        fill(self, choice, self.verdict, self.scrolls, self.media, signs, None, spacing=3)
        self.mode.activated.connect(guarded(self._choose))
        self.scrolls.clicked.connect(lambda on: self._edit(with_scrolling(studio.document.wrapper, on)))
        self.media.clicked.connect(lambda on: self._edit(with_browsing(studio.document.wrapper, media=on)))
        studio.document.changed.connect(self._show)
        self._show()

    def _edit(self, wrapper: Wrapper) -> None:
        self._studio.document.edit("Change how a browser is used", wrapper)

    def _choose(self) -> None:
        wrapper, mode = self._studio.document.wrapper, self.mode.currentText()
        if mode == "Never" and _acts(wrapper):
            self._show()
            raise StudioError("steps, clicks and scrolling need a browser; remove those first")
        needed = _acts(wrapper) or self._served_differs(wrapper)
        wrapper = replace(wrapper, browser=needed if mode == _MODES[0] else mode == "Always")
        self._edit(with_browsing(wrapper, pinned=mode != _MODES[0], plain=()))

    def _served_differs(self, wrapper: Wrapper) -> bool:
        served, shown = self._studio.pages.served, self._studio.pages.rendered
        if not shown or self._studio.pages.context:
            return wrapper.browser
        return not served or extract(wrapper, served, True).buckets != extract(wrapper, shown, True).buckets

    def _show(self) -> None:
        wrapper = self._studio.document.wrapper
        browsing = browsing_of(wrapper)
        self.mode.setCurrentIndex(0 if not browsing.pinned else 1 if wrapper.browser else 2)
        self.verdict.setText(
            "Runs use a browser." if wrapper.browser else "Runs read pages by plain HTTP, which is faster."
        )
        self.scrolls.setChecked(bool(browsing.paging and browsing.paging.do == "scroll"))
        self.media.setChecked(browsing.media)
        self.forget.setVisible(browsing.cookies)


def _acts(wrapper: Wrapper) -> bool:
    return bool(wrapper.sequence or browsing_of(wrapper).paging or any(one.click for _, one in walk(wrapper.buckets)))
