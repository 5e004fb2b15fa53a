"""Qt WebEngine links to QtQml, but the window has no QML. PyInstaller's own hook would add every QML module."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
