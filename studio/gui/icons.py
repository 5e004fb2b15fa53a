"""Icons from the Material Design font that qtawesome ships. Importing qtawesome itself would take most of a second."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap


@cache
def _font() -> tuple[str, dict[str, str]]:
    """Its family, and each icon's code point."""
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    loaded = QFontDatabase.addApplicationFont(str(next(folder.glob("materialdesignicons6-*.ttf"))))
    codes = json.loads(next(folder.glob("materialdesignicons6-*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0], codes


class Glyph(QIconEngine):
    """The colours are read at each painting, so that changing them recolours the icon in place."""

    def __init__(self, name: str, plain: QColor, checked: QColor, disabled: QColor) -> None:
        super().__init__()
        self.name, self.colours = name, (plain, checked, disabled)
        self.family, codes = _font()
        self.character = chr(int(codes.get(name, "0x20"), 16))  # A wrong name is a blank, and no reason not to start.

    def paint(self, painter: QPainter, box: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        font = QFont(self.family)
        font.setPixelSize(max(round(min(box.width(), box.height()) * 0.92), 1))
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        painter.save()
        painter.setFont(font)
        painter.setPen(self.colours[2 if mode == QIcon.Mode.Disabled else state == QIcon.State.On])
        box = QRect(box.topLeft(), QSize(min(box.width(), box.height()), box.height()))  # The rest is a gap.
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.character)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        made = QPixmap(size)
        made.fill(Qt.GlobalColor.transparent)
        with QPainter(made) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return made

    def clone(self) -> QIconEngine:
        return Glyph(self.name, *self.colours)
