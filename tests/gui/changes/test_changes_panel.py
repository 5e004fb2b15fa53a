import csv

from PySide6.QtCore import Qt

import studio
from studio.datasets import DatasetStore, owner_of
from studio.gui import theme
from studio.gui.changes.panel import ChangesPanel
from studio.gui.job.facts import Fact
from tests.crawl.site import PRICE, TITLE, listing, rules, wrapper
from tests.gui.runs.running import ended, opened


def cells(panel):
    content = panel.table.content
    columns = range(content.columnCount())
    return [[content.index(row, at).data() for at in columns] for row in range(content.rowCount())]


def shown_after(driver, site, *pages, fields=(TITLE, PRICE)):
    """Run the wrapper on each state of the page, and open the panel."""
    watched = wrapper(*fields, start=[site.url + "/list"])
    for page in pages:
        site.pages = {"/list": page}
        list(studio.run(watched, delay=0))
    driver.studio.document.replace(watched)
    driver.trigger("Changes")
    return driver.shell.findChild(ChangesPanel)


def test_one_edit_one_insert_and_one_delete_show_as_exactly_those_three(driver, serve, tmp_path):
    site = serve({"/list": listing(range(1, 9))})
    opened(driver, site.url + "/list", rules(TITLE, PRICE))
    driver.press("Run")
    ended(driver)
    assert driver.facts()[Fact.CHANGES] == "Run again later to see what changed"
    site.pages = {"/list": listing([9, 1, 2, 3, 4, 6, 7, 8]).replace("$3.50", "$2.75")}
    driver.press("Run")
    ended(driver)
    assert driver.facts()[Fact.CHANGES].startswith("1 added, 1 changed, 1 removed since")
    driver.press("Show")
    panel = driver.shell.findChild(ChangesPanel)
    assert cells(panel) == [
        ["Added", "Item 9", "9.50"],
        ["Changed", "Item 3", "3.50 → 2.75"],
        ["Removed", "Item 5", "5.50"],
    ]
    washes = [panel.table.content.index(row, 2).data(Qt.ItemDataRole.BackgroundRole).name() for row in range(3)]
    assert washes == [theme.colour(f"{tone}_wash") for tone in ("good", "warning", "error")]
    driver.type("price fell by 10%", into="Only changes where")
    driver.answer(tmp_path / "cheaper.csv")
    driver.press("Export…")
    [row] = csv.DictReader((tmp_path / "cheaper.csv").read_text("utf-8-sig").splitlines())
    assert (row["title"], float(row["price"]), float(row["price_before"])) == ("Item 3", 2.75, 3.5)
    driver.type("cost fell", into="Only changes where")
    assert "cost" in panel.identity.text() and not cells(panel)


def test_any_two_runs_a_rows_chart_and_the_retention(driver, serve):
    page = listing(range(1, 9))
    panel = shown_after(driver, serve(), page, page.replace("$3.50", "$3.00"), page.replace("$3.50", "$4.00"))
    assert cells(panel) == [["Changed", "Item 3", "3.00 → 4.00"]]
    driver.key(Qt.Key.Key_Down, target=panel.since)
    assert cells(panel) == [["Changed", "Item 3", "3.50 → 4.00"]]
    driver.click_item(panel.table, panel.table.content.index(0, 2))
    assert [value for _, value in panel.history.chart.points] == [3.5, 3, 4]
    driver.press("How long runs are kept")
    driver.type("30", into="Days to keep runs")
    driver.press("Save")
    assert DatasetStore().keep_days(owner_of(driver.wrapper)) == 30
    driver.press("How long runs are kept")
    driver.answer("Clear")
    driver.press("Clear now…")
    assert (cells(panel), studio.versions(driver.wrapper)) == ([], [])
    assert Fact.CHANGES not in driver.facts()


def test_the_identity_is_shown_changed_and_stored_in_the_wrapper(driver, serve):
    page = listing(range(1, 9))
    panel = shown_after(driver, serve(), page, page.replace("$3.50", "$3.00"))
    assert panel.identity.text() == "Records are identified by title."
    driver.press("Identity…")
    driver.press("price")
    driver.press("Store in the wrapper")
    assert driver.wrapper.options.identity == ("title", "price")
    assert [row[0] for row in cells(panel)] == ["Added", "Removed"]
    assert driver.facts()[Fact.CHANGES].startswith("1 added, 0 changed, 1 removed")


def test_it_says_so_where_nothing_identifies_a_record(driver, serve):
    panel = shown_after(driver, serve(), listing([1, 1, 1, 2, 2, 2]), listing([1, 1, 1, 2, 2, 3]), fields=[PRICE])
    assert panel.identity.text().startswith("Nothing identifies a record")
    assert cells(panel) == [["Added", "3.50"], ["Removed", "2.50"]]
