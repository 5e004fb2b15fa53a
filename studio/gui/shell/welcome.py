"""What the window shows before a page is open."""

from functools import partial
from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QWidget

from studio.gui import theme
from studio.gui.parts import Studio
from studio.gui.widgets import button, column, fill, label, named, row, set_role, tip
from studio.gui.work import guarded
from studio.wording import shortened

_STEPS = (
    ("web", "1. Open a page", "Any page that shows the data you want."),
    ("cursor-default-click-outline", "2. Click the data", "One click on a value collects it for every row."),
    ("table-arrow-down", "3. Run", "Get the whole site as a spreadsheet."),
)
_RECENT = 4


def logo() -> QIcon:
    return QIcon(str(files("studio.resources") / "window" / "logo.svg"))


class Welcome(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.address = named(QLineEdit(placeholderText="Paste the address of a web page"), "Page to open")
        go = button("Open page", lambda: self._go(studio), primary=True)
        sample = button("Try the sample shop", studio.files.open_sample, "book-open-page-variant-outline")
        saved = button("Open a wrapper or saved page…", studio.files.ask_open, "folder-open-outline")
        for large in (self.address, go, sample, saved):
            set_role(large, "large")
        self.address.returnPressed.connect(guarded(lambda: self._go(studio)))
        sign = label()
        sign.setPixmap(logo().pixmap(56, 56))
        words = column(
            label("Wrapper Studio", "hero"), label("Turn any website into a spreadsheet.", "lead"), spacing=0
        )
        self._steps = row(*(_step(*step) for step in _STEPS), spacing=12)
        middle = QWidget()
        self._middle = fill(middle, self._steps, margins=(0, 22, 0, 8))
        body = column(
            row(sign, words, None, margins=(0, 0, 0, 14), spacing=16),
            row(self.address, go, spacing=8),
            row(sample, saved, None, spacing=8),
            studio.shell.banners,
            middle,
            _recent(studio),
            spacing=10,
        )
        body.setFixedWidth(660)
        fill(self, None, row(None, body, None), None).setStretch(2, 2)

    def replace_steps(self, widget: QWidget) -> None:
        """Show this in the place of the three steps, which someone who watches sites knows."""
        self._steps.hide()
        self._middle.addWidget(widget)

    def _go(self, studio: Studio) -> None:
        if self.address.text().strip():
            studio.files.open(self.address.text().strip())
        self.address.setFocus()


def _step(icon: str, title: str, text: str) -> QWidget:
    sign, words = label(), label(text, "muted", wrap=True)
    sign.setPixmap(theme.icon(icon, theme.TINTS[0]).pixmap(26, 26))
    words.setAlignment(Qt.AlignmentFlag.AlignTop)
    card = column(sign, label(title, "title"), words, margins=16, role="card")
    card.setFixedWidth(212)
    return card


def _recent(studio: Studio) -> QWidget:
    links = []
    for path in studio.files.recent[:_RECENT]:
        links.append(button(shortened(path.name, 70), partial(studio.files.open, str(path)), "file-outline"))
        links[-1].setToolTip(tip(str(path)))
        set_role(links[-1], "link")
    return column(label("Recent", "muted"), *links, spacing=0) if links else QWidget()
