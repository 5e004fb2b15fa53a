"""Steps that the tests of runs and of clues share."""

from studio.gui.runs.panel import RunPanel
from studio.model import from_json


def opened(driver, address, rules):
    driver.load(address)
    driver.studio.document.replace(from_json(rules | {"start": [address]}))
    driver.settle()


def panel_of(driver):
    return driver.wait(lambda: driver.shell.findChild(RunPanel))


def ended(driver):
    """The rows that the Run panel shows once the run is over."""
    panel = panel_of(driver)
    driver.wait(lambda: panel.status.text().startswith(("Finished", "Stopped")))
    driver.settle()
    return panel.results.table.content.rows
