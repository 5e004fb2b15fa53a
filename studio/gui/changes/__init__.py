"""What changed between two runs: the line in the job pane, and the Changes panel."""

from typing import TYPE_CHECKING

from studio.gui.changes.fact import PANEL, show_runs, tell_changes

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from studio.gui.parts import Studio

__all__ = ["install", "show_runs"]


def install(studio: "Studio") -> None:
    def panel() -> "QWidget":
        from studio.gui.changes.panel import ChangesPanel

        return ChangesPanel(studio)

    shell = studio.shell
    shell.add_panel(PANEL, "Changes", panel, icon="compare-horizontal")
    shell.add_action("Run", "Changes", lambda: shell.show_panel(PANEL), icon="compare-horizontal")
    for signal in (studio.document.opened, shell.history_changed):
        signal.connect(lambda: tell_changes(studio))
