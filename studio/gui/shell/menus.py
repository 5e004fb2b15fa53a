"""The window's own menu and toolbar actions. Features add theirs between `begin` and `finish`."""

from functools import partial

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from studio.gui import theme
from studio.gui.parts import Studio
from studio.gui.preview.samples_menu import toggle_sample
from studio.gui.shell.help import show_about, show_keys
from studio.gui.shell.naming import edit_wrapper
from studio.gui.shell.workbench import Workbench
from studio.gui.widgets import add_item

_Key = QKeySequence.StandardKey
_ZOOM_STEP = 1.2
_EXPORTS = {"Rule files…": "rules", "Python script…": "script", "Scrapy spider…": "scrapy"}


def begin(studio: Studio, bench: Workbench) -> None:
    for add in (_view, _file, _edit, _wrapper):
        add(studio, bench)


def finish(studio: Studio) -> None:
    shell = studio.shell
    shell.menus["File"].addSeparator()
    shell.add_action("File", "Quit", shell.close, shortcut="Ctrl+Q")
    shell.add_action("Help", "Open the sample shop", studio.files.open_sample, icon="book-open-page-variant-outline")
    shell.add_action("Help", "Mouse and keys", partial(show_keys, shell), icon="keyboard-outline", shortcut="F1")
    shell.add_action("Help", "About Wrapper Studio", partial(show_about, shell))
    for menu in shell.menus.values():
        menu.menuAction().setVisible(not menu.isEmpty())


def _file(studio: Studio, bench: Workbench) -> None:
    shell, files, menu = studio.shell, studio.files, studio.shell.menus["File"]
    add = partial(shell.add_action, "File")
    shell.add_tool(add("New", files.new, icon="file-plus-outline", shortcut=_Key.New), "start", False)
    shell.add_tool(add("Open…", files.ask_open, icon="folder-open-outline", shortcut=_Key.Open), "start", False)
    recent = menu.addMenu("Open recent")
    recent.aboutToShow.connect(partial(_list_recent, studio, recent))
    shell.add_tool(add("Save", files.save, icon="content-save-outline", shortcut=_Key.Save), "start", False)
    add("Save as…", files.save_as, shortcut="Ctrl+Shift+S")
    menu.addSeparator()
    export = menu.addMenu(theme.icon("export-variant"), "Export")
    for text, kind in _EXPORTS.items():
        shell.actions_by_text[text] = add_item(export, text, partial(files.export, kind))
        if kind == "rules":
            shell.actions_by_text[text].setShortcut("Ctrl+E")
    shell.add_tool(export.menuAction(), "right").setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    export.setEnabled(False)
    studio.document.changed.connect(lambda: export.setEnabled(bool(studio.document.wrapper.buckets)))


def _list_recent(studio: Studio, menu: QMenu) -> None:
    menu.clear()
    for path in studio.files.recent:
        add_item(menu, str(path), partial(studio.files.open, str(path)))
    if menu.isEmpty():
        menu.addAction("Nothing yet").setEnabled(False)


def _edit(studio: Studio, bench: Workbench) -> None:
    shell, history, commands = studio.shell, studio.document.history, bench.commands
    steps = {"Undo": (history.createUndoAction, _Key.Undo), "Redo": (history.createRedoAction, _Key.Redo)}
    for text, (create, keys) in steps.items():
        action = shell.actions_by_text[text] = create(shell)
        action.setIcon(theme.icon(text.lower()))
        action.setIconText(text)
        action.setShortcuts(keys)
        shell.menus["Edit"].addAction(action)
        shell.add_tool(action, "start", False)
    shell.menus["Edit"].addSeparator()
    add = partial(shell.add_action, "Edit")
    needing_selection = [
        add("Edit property…", commands.edit, icon="tune-variant", shortcut="Ctrl+I"),
        add("Rename", bench.buckets.focus_name, shortcut="F2"),
        add("Move up", partial(commands.nudge, -1), shortcut="Ctrl+Up"),
        add("Move down", partial(commands.nudge, 1), shortcut="Ctrl+Down"),
        add("Delete property", commands.delete, icon="trash-can-outline"),
    ]
    for action in needing_selection:
        action.setEnabled(False)
        studio.selection.changed.connect(lambda action=action: action.setEnabled(bool(studio.selection.trail)))


def _view(studio: Studio, bench: Workbench) -> None:
    shell, browser, frame = studio.shell, studio.browser, bench.browser.frame
    add = partial(shell.add_action, "View")
    tree = add("Page tree", lambda: bench.show_tree(not bench.wants_tree), icon="file-tree-outline", shortcut="F12")
    tree.setCheckable(True)
    tree.setChecked(bench.wants_tree)
    shell.add_tool(tree, "right")

    def find() -> None:
        if not tree.isChecked():
            tree.trigger()
        bench.dom.query.setFocus()

    add("Find in the page", find, icon="magnify", shortcut=_Key.Find)
    add("Go to address", bench.focus_address, shortcut="Ctrl+L")
    add("Switch Pick and Browse", lambda: browser.set_picking(not browser.picking), shortcut="F4")
    shell.menus["View"].addSeparator()
    add("Zoom in", partial(frame.magnify, _ZOOM_STEP), shortcut=_Key.ZoomIn)
    add("Zoom out", partial(frame.magnify, 1 / _ZOOM_STEP), shortcut=_Key.ZoomOut)
    add("Reset zoom", frame.reset, shortcut="Ctrl+0")
    shell.menus["View"].addSeparator()
    _themes(studio)


def _themes(studio: Studio) -> None:
    def choose(name: str) -> None:
        studio.shell.settings.setValue("theme", name)
        theme.apply(name)
        studio.preview.changed.emit()

    menu, group = studio.shell.menus["View"].addMenu("Theme"), QActionGroup(studio.shell)
    for name in ("system", "light", "dark"):
        action = studio.shell.actions_by_text[name.title()] = add_item(menu, name.title(), partial(choose, name))
        action.setCheckable(True)
        action.setChecked(name == studio.shell.settings.value("theme", "system"))
        group.addAction(action)


def _wrapper(studio: Studio, bench: Workbench) -> None:
    add = partial(studio.shell.add_action, "Wrapper")
    add("Name and start pages…", partial(edit_wrapper, studio), icon="form-textbox")
    add("Add or remove this sample page", partial(toggle_sample, studio), icon="file-multiple-outline")
    add("New bucket", bench.commands.new_bucket, icon="folder-plus-outline")
    studio.shell.menus["Wrapper"].addSeparator()
