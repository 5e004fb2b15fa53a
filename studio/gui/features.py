"""The features that plug into the window, in the order of their menu items and tabs."""

from importlib import import_module
from importlib.util import find_spec

from studio.gui.parts import Studio

FEATURES = ("discovery", "clues", "runs", "sequence", "health", "deploy", "markup")


def install(studio: Studio) -> None:
    for name in FEATURES:
        if find_spec(f"studio.gui.{name}") and hasattr(feature := import_module(f"studio.gui.{name}"), "install"):
            feature.install(studio)
