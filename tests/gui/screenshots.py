"""Retakes the pictures of docs/window.md, on the sample shop.

python -m tests.gui.screenshots [FOLDER]
"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QApplication, QTabWidget

from tests.gui.driver import Driver


def take(driver, folder):
    driver.arrive(lambda: driver.press("Try the sample shop"))
    for css in ("h3 a", ".price", ".rating", ".publisher"):
        driver.click(css)
    for key in list(driver.shell.banners.shown):
        driver.shell.dismiss(key)
    driver.press("Page tree")
    driver.click(".price", 2)
    driver.shell.status("")
    driver.screenshot(folder / "window.png")

    driver.trigger("Dark")
    driver.press("Page tree")
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.click("#summary")
    driver.screenshot(folder / "window-dark.png")

    driver.trigger("Light")
    driver.arrive(lambda: driver.press("Back to the list"))
    driver.click_property(driver.wrapper.buckets[0].name, "title", double=True)
    driver.screenshot(folder / "property.png", driver.top)
    driver.top.findChild(QTabWidget).setCurrentIndex(2)
    driver.press("Replace")
    driver.type("^The ", into="replace pattern")
    driver.screenshot(folder / "clean-up.png", driver.top)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["STUDIO_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        application = QApplication([])
        with closing(Driver()) as opened:
            take(opened, Path(sys.argv[1] if sys.argv[1:] else "docs/images"))
