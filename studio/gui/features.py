"""The features that plug into the window, in the order of their menu items and tabs."""

from studio.gui import browsed, changes, clues, deploy, discovery, health, markup, notices, runs, scripted, sequence
from studio.gui.job import summary
from studio.gui.parts import Studio


def install(studio: Studio) -> None:
    for feature in (
        summary,
        discovery,
        clues,
        runs,
        changes,
        notices,
        sequence,
        browsed,
        scripted,
        health,
        deploy,
        markup,
    ):
        feature.install(studio)
