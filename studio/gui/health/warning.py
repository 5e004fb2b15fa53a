"""The banner that says that the site has changed."""

from PySide6.QtWidgets import QWidget

from studio.gui.action_ids import ActionId
from studio.gui.parts import Studio
from studio.verify import HEADLINES, Store, Verdict, key_of, verdict_of, version_of


def withdraw_warning(studio: Studio) -> None:
    studio.work.cancel("health banner")
    studio.shell.dismiss("health")


def warn_of_change(studio: Studio) -> None:
    """Call it when a wrapper is opened, and after a run."""
    wrapper, shell = studio.document.wrapper, studio.shell

    def show(verdict: Verdict) -> None:
        if verdict.state == "changed":
            text = f"{HEADLINES[verdict.state]}: {verdict.reasons[0]}."
            repair = ("Repair…", shell.actions_by_id[ActionId.REPAIR].trigger)
            shell.banner("health", text, repair, ("Show health", lambda: shell.show_panel("health")), tone="warning")

    withdraw_warning(studio)
    for panel in shell.findChildren(QWidget, "health view"):
        panel.refresh()  # type: ignore[attr-defined]
    if wrapper.buckets:
        studio.work.run("health banner", lambda: verdict_of(Store(), key_of(wrapper), version_of(wrapper)), show)
