"""Retakes the manual's pictures of the window, on the sample shop.

python -m tests.gui.screenshots [FOLDER]
"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QApplication, QTabWidget

from tests.gui.driver import Driver, pause
from tests.gui.runs.running import ended
from tests.gui.tutorial import first_job


def tutorial(driver):
    with tempfile.TemporaryDirectory() as folder:
        for name in first_job(driver, Path(folder, "book.xlsx")):
            yield "run-panel" if name == "run" else f"tutorial-{name}"
    driver.arrive(lambda: driver.press("Back to the list"))
    driver.shell.banners.keep_only()
    driver.trigger("Clue Editor")
    yield "clue-editor"


def panes(driver):
    driver.arrive(lambda: driver.press("Try the sample shop"))
    for css in ("h3 a", ".price", ".rating", ".publisher"):
        driver.click(css)
    driver.shell.banners.keep_only()
    driver.click(".price", 2)
    yield "window"

    driver.trigger("Dark")
    driver.press("Page tree")
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.click("#summary")
    yield "window-dark"

    driver.trigger("Light")
    driver.press("Page tree")
    driver.arrive(lambda: driver.press("Back to the list"))
    driver.click_property(driver.wrapper.buckets[0].name, "title", double=True)
    yield "property"
    driver.top.findChild(QTabWidget).setCurrentIndex(2)
    driver.press("Replace")
    driver.type("^The ", into="replace pattern")
    yield "clean-up"


def discovery_and_repair(driver):
    driver.arrive(lambda: driver.press("Try the sample shop"))
    driver.press("Refine")
    yield "discovery"
    driver.press("Use this table")
    for redesigned in (False, False, False, False, True):
        driver.studio.files.site.redesigned = redesigned
        driver.press("Run")
        ended(driver)
    driver.press("Show health")
    yield "health"
    driver.press("Repair…")
    driver.widget("Accept repair")
    yield "repair"


def steps(driver):
    driver.arrive(lambda: driver.press("Try the sample shop"))
    driver.load(f"{driver.studio.files.site.url}login")
    driver.trigger("Record the login")
    driver.click("[name=user]")
    driver.type("reader")
    driver.click("[name=password]")
    driver.arrive(lambda: driver.type("reader\n"))
    with patch("keyring.set_password"):
        driver.press("Stop recording")
    driver.wait(lambda: driver.studio.pages.rendered.document.select_one("#offers h3"))
    driver.click("#offers h3 a")
    driver.press("Scroll for more rows")
    driver.trigger("Browser steps")
    yield "steps"


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application, images = QApplication([]), Path(sys.argv[1] if sys.argv[1:] else "docs/images")
    for scene in (tutorial, panes, discovery_and_repair, steps):
        with (
            tempfile.TemporaryDirectory() as home,
            patch.dict(os.environ, STUDIO_HOME=home),
            closing(Driver()) as opened,
        ):
            for picture in scene(opened):
                opened.shell.status("")
                opened.shell.hint("")
                pause(1200)  # Until the selection's border has stopped flashing.
                opened.screenshot(images / f"{picture}.png", opened.top)
