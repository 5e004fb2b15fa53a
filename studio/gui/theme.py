"""Colours and icons, in a light and a dark theme."""

from functools import cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from studio.gui.icons import Glyph

# By name: light, dark.
_COLOURS = {
    "window": ("#f3f4f7", "#17191e"),
    "surface": ("#ffffff", "#20232a"),
    "stripe": ("#f8f9fb", "#242830"),
    "hover": ("#e9ebf0", "#2f343e"),
    "border": ("#dcdfe6", "#363b46"),
    "text": ("#1c2230", "#e6e8ee"),
    "muted": ("#636c7e", "#9aa2b2"),
    "faint": ("#aab0bd", "#5c6474"),
    "accent": ("#3b5bdb", "#7c97ff"),
    "primary": ("#3b5bdb", "#4a68e6"),
    "primary_hover": ("#2f4bc0", "#5b78f0"),
    "on_primary": ("#ffffff", "#ffffff"),
    "chosen": ("#e1e8ff", "#2e3a63"),
    "good": ("#1a7a45", "#5fd394"),
    "warning": ("#935a00", "#f2bd5b"),
    "error": ("#c22a2a", "#ff8a8a"),
    "bubble": ("#262c3a", "#3d4454"),
    "info_wash": ("#edf1ff", "#232b47"),
    "good_wash": ("#e6f6ec", "#1c3328"),
    "warning_wash": ("#fff4dc", "#3a3019"),
    "error_wash": ("#fdeaea", "#3f2226"),
}
_ROLES = {
    "window": ("Window",),
    "surface": ("Base", "Button", "ToolTipBase", "Light"),
    "stripe": ("AlternateBase",),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText", "HighlightedText"),
    "muted": ("PlaceholderText",),
    "chosen": ("Highlight",),
    "accent": ("Link", "Accent"),
    "border": ("Mid", "Dark"),
}
# No red among them: that marks the selection.
TINTS = ("#3b82f6", "#10a56f", "#e08a00", "#a855f7", "#06a5c4", "#d6479b", "#7aa712", "#8b6f47")
# Icons read these when they are painted, so a change of theme recolours every icon in place.
_inks = {name: QColor(light) for name, (light, _) in _COLOURS.items()}


def colour(name: str) -> str:
    return _inks[name].name()


@cache
def icon(name: str, ink: str = "muted") -> QIcon:
    """A Material Design icon, in a theme colour or in a colour such as `#3b82f6`."""
    shade = _inks.get(ink) or QColor(ink)
    return QIcon(Glyph(name, shade, _inks["accent"] if ink == "muted" else shade, _inks["faint"]))


def fixed_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(12)
    return font


def apply(choice: str) -> None:
    """`choice` is light, dark or system."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = choice == "dark" or (choice == "system" and system_is_dark)
    for name, shades in _COLOURS.items():
        _inks[name].setRgba(QColor(shades[dark]).rgba())
    folder = files("studio.resources") / "window"
    values = {name: colour(name) for name in _COLOURS} | {"folder": str(folder).replace("\\", "/")}
    sheet = Template((folder / "window.qss").read_text("utf-8")).substitute(values)
    if sheet != application.styleSheet():
        application.setStyle("Fusion")
        application.setPalette(_palette())
        application.setStyleSheet(sheet)


def _palette() -> QPalette:
    palette = QPalette(_inks["surface"], _inks["window"])
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], _inks[name])
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], _inks["faint"])
    return palette
