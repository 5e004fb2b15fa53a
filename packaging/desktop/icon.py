"""The bundle's icon, drawn from the window's logo. PyInstaller makes Windows' and macOS's formats of it."""

from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SIZE = 512


def write_icon(logo: Path, target: Path) -> Path:
    image = QImage(SIZE, SIZE, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(logo.read_bytes()).render(painter)
    image.save(str(target))
    return target
