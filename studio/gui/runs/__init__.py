"""Runs in the window: the Run button, its panel, its settings, and searches by keyword."""

from functools import cache
from typing import TYPE_CHECKING

from studio.gui.action_ids import ActionId
from studio.gui.widgets import add_item

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

    from studio.gui.parts import Studio
    from studio.gui.runs.panel import RunPanel
    from studio.page import Element


def install(studio: "Studio") -> None:
    @cache
    def panel() -> "RunPanel":
        from studio.gui.runs.panel import RunPanel

        return RunPanel(studio)

    def search() -> None:
        from studio.gui.runs.search import SearchDialog

        SearchDialog(studio).open()

    def node_menu(menu: "QMenu", node: "Element") -> None:
        if node.closest("form"):
            add_item(menu, "Search by keywords…", search, "text-search")

    shell = studio.shell
    shell.node_menu.connect(node_menu)
    shell.add_panel("run", "Run", panel, icon="play-circle-outline")
    run = shell.add_action(
        "Run",
        "Run",
        lambda: panel().start(),
        icon="play",
        shortcut="Ctrl+Return",
        toolbar=True,
        primary=True,
        action_id=ActionId.RUN,
    )
    run.setToolTip("Read the whole site with this wrapper (Ctrl+Enter)")
    shell.add_action("Run", "Run settings…", lambda: panel().open_settings(), icon="tune-variant")
    shell.add_action("Run", "Search by keywords…", search, icon="text-search", action_id=ActionId.SEARCH)
    shell.add_action("Run", "Earlier runs", lambda: panel().show_earlier(), icon="history")
