"""The standing lines of the job pane, each a heading, a short text and perhaps links."""

from collections.abc import Sequence
from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from studio.gui.job.flow import flow
from studio.gui.widgets import Slot, button, fill, label, paragraph, row, set_role, tip
from studio.wording import shortened

_HEADING_WIDTH = 62
_LONGEST_TEXT, _LONGEST_STEP = 140, 22


class Fact(Enum):
    """In the order of the lines. The value is the heading."""

    ROWS = "Rows"
    TOTAL = "Site says"
    STEPS = "First"
    PAGES = "Pages"
    LEVELS = "Levels"
    ROUTE = "Read by"
    CHANGES = "Changes"


class FactLine(QWidget):
    def __init__(self, fact: Fact) -> None:
        super().__init__()
        self.text, self._links = paragraph(), QWidget()
        heading = label(fact.value, "muted")
        heading.setFixedWidth(_HEADING_WIDTH)
        heading.setAlignment(Qt.AlignmentFlag.AlignTop)
        body = QWidget()
        body.setSizePolicy(self.text.sizePolicy())
        self._box = fill(body, self.text, self._links, spacing=1)
        fill(self, row(heading, body))
        self.hide()

    def show_text(self, text: str, choices: Sequence[tuple[str, Slot]], tone: str) -> None:
        self.text.setText(shortened(text, _LONGEST_TEXT))
        self.text.setToolTip(tip(text) if len(text) > _LONGEST_TEXT else "")
        self.text.show()
        set_role(self.text, tone)
        self._replace_links(text, [_link(name, slot) for name, slot in choices], spacing=10)

    def show_path(self, steps: Sequence[tuple[str, Slot]], current: int) -> None:
        parts: list[QWidget] = []
        for at, (name, slot) in enumerate(steps):
            step = _link(shortened(name, _LONGEST_STEP), slot)
            step.setProperty("current", at == current)
            parts += [label("›", "muted"), step]
        self.text.hide()
        self._replace_links(" › ".join(name for name, _ in steps), parts[1:], spacing=4)

    def _replace_links(self, spoken: str, parts: Sequence[QWidget], spacing: int) -> None:
        self._links.hide()
        self._links.deleteLater()
        self._links = flow(*parts, spacing=spacing)
        self._box.addWidget(self._links)
        self._links.setVisible(bool(parts))
        self.setAccessibleName(spoken)
        self.setVisible(bool(spoken))


def _link(name: str, slot: Slot) -> QPushButton:
    link = button(name, slot)
    link.setCursor(Qt.CursorShape.PointingHandCursor)
    link.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_role(link, "inline")
    return link
