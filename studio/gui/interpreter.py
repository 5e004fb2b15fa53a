"""Keeps worker threads, and the garbage that they make, from holding up the UI thread."""

import gc
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

_YOUNG = 4000  # Objects in a collection, which holds the GIL from start to end.


def prepare_interpreter(application: QGuiApplication) -> None:
    # Every call from Qt into Python waits this long for a busy worker, and one repaint makes hundreds of calls.
    sys.setswitchinterval(0.0002)
    # A full collection walks every node and cell, so it waits until the user is in another program.
    gc.set_threshold(_YOUNG, 3, 100_000)
    gc.callbacks.append(_pass_over_backlog)
    application.applicationStateChanged.connect(_collect_when_away)


def _collect_when_away(state: Qt.ApplicationState) -> None:
    if state != Qt.ApplicationState.ApplicationActive:
        gc.collect()


def _pass_over_backlog(phase: str, _: object) -> None:
    """A job that paused the collector leaves a great many young objects. This makes them old, at no cost."""
    if phase == "start" and gc.get_count()[0] > 10 * _YOUNG:
        gc.freeze()
        gc.unfreeze()
