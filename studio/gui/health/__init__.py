"""The wrapper's health over time, and its repair."""

from typing import TYPE_CHECKING

from studio.gui.action_ids import ActionId

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from studio.gui.parts import Studio


def install(studio: "Studio") -> None:
    def panel() -> "QWidget":
        from studio.gui.health.panel import HealthPanel

        return HealthPanel(studio)

    def repair() -> None:
        from studio.gui.health.repairing import start_repair

        start_repair(studio)

    def warn() -> None:
        from studio.gui.health.warning import warn_of_change

        warn_of_change(studio)

    studio.shell.add_panel("health", "Health", panel, icon="heart-pulse")
    studio.shell.add_action("Wrapper", "Health", lambda: studio.shell.show_panel("health"), icon="heart-pulse")
    studio.shell.add_action("Wrapper", "Repair…", repair, icon="auto-fix", action_id=ActionId.REPAIR)
    studio.document.opened.connect(warn)
