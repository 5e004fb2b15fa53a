"""The steps of docs/tutorial.md, which its test checks and its pictures show."""

import re
import shlex
from pathlib import Path

from tests.gui.runs.running import ended


def commands():
    text = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")
    return [shlex.split(line, comments=True) for line in re.findall(r"^studio .*", text, re.MULTILINE)]


def first_job(driver, spreadsheet):
    """Yields the name of each picture when the window shows it."""
    yield "welcome"
    driver.arrive(lambda: driver.press("Try the sample shop"))
    driver.click("h3 a")
    driver.click(".price")
    yield "list"
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.click("#summary")
    yield "detail"
    driver.press("Run")
    ended(driver)
    yield "run"
    driver.answer(spreadsheet)
    driver.press("Save spreadsheet")
