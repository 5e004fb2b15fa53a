"""Watched sites in the window: the dialog, the list, the timer that makes the checks, and the tray icon."""

from functools import partial

from studio.gui.action_ids import ActionId
from studio.gui.parts import Studio
from studio.gui.watching.sites import WatchedSites
from studio.gui.watching.tray import Tray
from studio.gui.watching.watcher import Watcher

__all__ = ["WatchedSites", "Watcher", "install"]


def install(studio: Studio) -> Watcher:
    def watch() -> None:
        from studio.gui.watching.dialog import watch_open_wrapper

        watch_open_wrapper(studio, watcher)

    shell, watcher = studio.shell, Watcher(studio)
    Tray(studio, watcher)
    shell.add_panel("watched", "Watched sites", partial(WatchedSites, studio, watcher), icon="eye-outline")
    shell.add_action("Run", "Watch this site…", watch, icon="eye-plus-outline", action_id=ActionId.WATCH)
    shell.add_action("Run", "Watched sites", partial(shell.show_panel, "watched"), icon="eye-outline")
    return watcher
