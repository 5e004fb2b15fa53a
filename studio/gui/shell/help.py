"""The Help menu's two dialogs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from studio.gui.shell.welcome import logo
from studio.gui.widgets import button, column, fill, label, row

_KEYS = {
    "Click": "Collect this value for every row",
    "Shift+Click": "Leave out a wrong match",
    "Ctrl+Click": "Only select",
    "Right click": "Collect a link, an attribute or a part; map by hand",
    "Arrow keys": "Select the parent, the first child or a sibling",
    "Enter": "Collect the selected element",
    "F4": "Switch between Pick and Browse",
    "F12": "Show or hide the page tree",
    "F2": "Rename the selected property",
    "Ctrl+Z": "Undo",
}


def show_keys(parent: QWidget) -> None:
    body = QWidget()
    form = QFormLayout(body, horizontalSpacing=24)
    for keys, effect in _KEYS.items():
        form.addRow(label(keys, "title"), label(effect))
    _show(parent, "Mouse and keys", body)


def show_about(parent: QWidget) -> None:
    from importlib.metadata import version

    sign = label()
    sign.setPixmap(logo().pixmap(56, 56))
    credits = label("Built on Qt for Python, Chromium, turbohtml and Material Design Icons.", "muted")
    _show(
        parent,
        "About",
        row(sign, column(label(f"Wrapper Studio {version('wrapper-studio')}", "title"), credits), spacing=16),
    )


def _show(parent: QWidget, title: str, body: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(dialog, body, row(None, button("Close", dialog.accept, primary=True)), margins=16, spacing=12)
    dialog.open()
