"""Whole jobs, by real clicks from an empty studio."""

import csv
import json
import subprocess
import sys

from studio.gui.shell.files import DISCARD
from tests.gui.runs.running import ended


def scrape(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "studio", "run", *map(str, arguments)], capture_output=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_clicks_to_exported_files_to_a_run_in_another_process(driver, shop, tmp_path):
    driver.arrive(lambda: driver.type(f"{shop.url}books\n", into="Page to open"))
    driver.click("li.book h3 a")
    driver.click("li.book .price", 1)
    driver.click("li.book img", 2)
    records = driver.records()
    assert len(records) == 12
    assert [type(value) for value in records[0].values()] == [str, float, str]

    driver.answer(tmp_path)
    driver.trigger("Rule files…")
    name = driver.wrapper.name
    kinds = ("map.xslt", "gem.xml", "dsd.xml", "sce.xml", "xsd", "schema.json", "wrapper.json")
    assert {path.name for path in tmp_path.iterdir()} >= {f"{name}.{kind}" for kind in kinds}
    assert scrape(tmp_path, f"{shop.url}books", "--max-pages", 1) == records

    driver.load(f"{shop.url}books?page=4")
    assert scrape(tmp_path, f"{shop.url}books?page=4", "--max-pages", 1) == driver.records() != records


def test_a_three_column_table_takes_three_clicks(driver, shop):
    driver.load(f"{shop.url}stock")
    for column in (1, 2, 3):
        driver.click(f"tbody td:nth-child({column})", 1)
    headings = driver.js("[...document.querySelectorAll('th')].map((cell) => cell.textContent.toLowerCase())")
    records = driver.records()
    assert driver.clicks == 3
    assert [name.lower().replace("_", " ") for name in records[0]] == headings
    assert len(records) == driver.js("document.querySelectorAll('tbody tr').length")


def test_first_start_to_a_spreadsheet_with_detail_pages_in_at_most_ten_clicks(driver, tmp_path):
    driver.arrive(lambda: driver.press("Try the sample shop"))
    driver.click("h3 a")
    driver.click(".price")
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.click("#summary")
    driver.press("Run")
    ended(driver)
    driver.answer(path := tmp_path / "books.csv")
    driver.press("Save spreadsheet")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert len({row["title"] for row in rows if row["price"] and row["summary"]}) == 60
    assert driver.clicks <= 10


def test_a_click_on_another_site_offers_a_new_wrapper(driver, shop):
    driver.load(f"{shop.url}books")
    driver.click("h3 a")
    address = driver.load_html("".join(f"<div class=job><h2>Job {n}</h2><p>Somewhere</p></div>" for n in range(4)))
    assert "not recognised" in driver.shell.show_panel("preview").status.text()
    driver.click("h2")
    driver.answer(DISCARD)
    driver.press("Start a new wrapper")
    assert (len(driver.records()), driver.wrapper.start) == (4, (address,))


def test_a_nested_list_takes_three_clicks(driver, shop):
    driver.load(f"{shop.url}shelves")
    for css in ("main h2", "main li a", "main li .price"):
        driver.click(css, 1)
    rows = driver.shell.show_panel("preview").table.content.rows
    assert (len(driver.records()), len(rows), rows[0]) == (5, 60, ["Cooking", "Ten Kinds of Noodle", 28])
