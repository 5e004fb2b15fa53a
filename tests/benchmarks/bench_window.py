"""The window: its start, the answer to a click, and the longest time for which it does not respond."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import closing, contextmanager

from tests.benchmarks.harness import Seconds, benchmark

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Runs the real command, and reports from inside its event loop once the window has been painted.
_START = """
import sys
from PySide6.QtCore import QTimer
from studio.gui.app import Window
from studio.cli import main

def show(window, shown=Window.show):
    shown(window)
    QTimer.singleShot(0, lambda: (window.studio.shell.repaint(), print("usable", flush=True), window.studio.shell.close()))

Window.show = show
main()
"""
_ROW = (
    '<li class="row"><h3><a href="/{0}">Item {0}</a></h3><span class="price">${0}.50</span><p>Made in 19{1:02}</p></li>'
)
ROW_ELEMENTS = 5


def listing(rows):
    return f"<!doctype html><ul class=rows>{''.join(_ROW.format(number, number % 97) for number in range(rows))}</ul>"


@contextmanager
def window():
    from PySide6.QtWidgets import QApplication

    from studio.gui.interpreter import prepare_interpreter
    from tests.gui.driver import Driver

    application = QApplication.instance() or QApplication([])
    with closing(Driver()) as driver:
        driver.trigger("Page tree")
        prepare_interpreter(application)
        yield driver


@contextmanager
def pauses():
    """Gathers the gaps between the beats of a timer on the UI thread."""
    from PySide6.QtCore import Qt, QTimer

    gaps, beats = [], [time.perf_counter()]

    def beat():
        beats.append(time.perf_counter())
        gaps.append(beats[-1] - beats[-2])

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    yield gaps
    timer.stop()


@benchmark("Start, until usable", "window", 1, "recent files")
def start(size, folder):
    from studio.files import data_folder

    recent = "\\n".join(f"/{number}.wrapper.json" for number in range(size))
    (data_folder() / "window.ini").write_text(f"[General]\nrecent={recent}\n")

    def job():
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", _START], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            assert process.stdout.readline().strip() == b"usable"
            return Seconds(time.perf_counter() - began)

    yield job


@benchmark("A click, answered in all panes (median)", "window", 3000, "elements", rounds=1)
def click(size, folder):
    from PySide6.QtTest import QTest

    from tests.gui.driver import LEFT, PLAIN

    def answered(driver, row):
        at, table = driver.point(".price", row), driver.shell.show_panel("preview").table
        began = time.perf_counter()
        QTest.mouseClick(driver.studio.browser.view.focusProxy(), LEFT, PLAIN, at)
        driver.wait(lambda: table.currentIndex().row() == row)
        driver.js("0")  # The page answers in order, so it has drawn the border by now.
        assert driver.bench.dom.tree.currentItem().node.text == f"${row}.50"
        return time.perf_counter() - began

    with window() as driver:
        rows = size // ROW_ELEMENTS
        driver.load_html(listing(rows))
        driver.click("a")
        driver.click(".price")
        yield lambda: Seconds(statistics.median(answered(driver, row) for row in range(7, rows, rows // 7)))


@benchmark("A click, until its new column is previewed", "window", 3000, "elements", rounds=1)
def column(size, folder):
    def job():
        at = driver.point(".price", 2)
        began = time.perf_counter()
        driver.click_at(at)
        assert len(driver.records()) == size // ROW_ELEMENTS
        return Seconds(time.perf_counter() - began)

    with window() as driver:
        driver.load_html(listing(size // ROW_ELEMENTS))
        driver.click("a")
        yield job


@benchmark("Longest pause: open, map, search, preview, copy, save", "window", 2000, "rows of 5 elements", rounds=1)
def longest_pause(size, folder):
    def job():
        with pauses() as gaps:
            use(driver, address, size, folder)
        return Seconds(max(gaps))

    with window() as driver:
        address = driver.serve(listing(size).encode())
        yield job


def use(driver, address, rows, folder):
    driver.load(address)
    for css, row in (("a", 0), (".price", 1), ("li > p", rows - 1)):
        driver.click(css, row)
    assert len(driver.records()) == rows
    table = driver.shell.show_panel("preview").table
    driver.click_item(table, table.model().index(rows // 2, 1))
    driver.type("m 17", into="Find")
    driver.answer(folder / "rows.wrapper.json")
    for button in ("JSON", "XML", "Table", "Copy", "Undo", "Redo", "Save"):
        driver.press(button)
