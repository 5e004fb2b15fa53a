"""Whole jobs, by real clicks from an empty studio."""

import csv
import json
import subprocess
import sys

import openpyxl
from playwright.sync_api import sync_playwright
from PySide6.QtCore import Qt

from studio.demo.pages import SamplePages
from studio.gui.shell.files import DISCARD
from tests.cluster.services import program
from tests.gui.runs.running import ended
from tests.gui.tutorial import commands, first_job
from tests.server.running import PASSWORD, running

BOOKS = SamplePages().books
PRICES = [(book["title"], float(book["price"])) for book in BOOKS]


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


def test_a_click_on_another_site_offers_a_new_wrapper(driver, shop):
    driver.load(f"{shop.url}books")
    driver.click("h3 a")
    address = driver.load_html("".join(f"<div class=job><h2>Job {n}</h2><p>Somewhere</p></div>" for n in range(4)))
    assert "not recognised" in driver.shell.show_panel("preview").status.text()
    driver.click("h2")
    driver.answer(DISCARD)
    driver.press("Start a new wrapper")
    assert (len(driver.records()), driver.wrapper.start) == (4, (address,))


def sheet(path):
    return list(openpyxl.load_workbook(path).active.values)


def saved(driver, path):
    """The rows of the spreadsheet that is saved once the run has ended."""
    ended(driver)
    driver.answer(path)
    driver.press("Save spreadsheet")
    return sheet(path)


def test_job_1_a_paged_shop_with_detail_pages(driver, tmp_path):
    list(first_job(driver, path := tmp_path / "book.xlsx"))
    site = driver.studio.files.site.url
    books = [(b["title"], float(b["price"]), f"{site}book/{b['id']}", b["summary"]) for b in BOOKS]
    assert sheet(path) == [("title", "price", "link", "summary"), *books]
    assert driver.clicks == 8

    driver.answer(wrapper := tmp_path / "book.wrapper.json")
    driver.trigger("Save")
    for command in commands():
        subprocess.run([sys.executable, "-m", *command], cwd=wrapper.parent, check=True)
    assert sheet(tmp_path / "books.xlsx")[1:] == books
    cheap = csv.DictReader((tmp_path / "cheap.csv").read_text("utf-8-sig").splitlines())
    assert [row["title"] for row in cheap] == [title for title, price in PRICES if price < 10] != []


def test_job_2_a_search_over_a_file_of_keywords(driver, tmp_path):
    words = ["noodle", "the", "unheard of", "night"]  # One hit, two pages of them, none, and two.
    (path := tmp_path / "words.txt").write_text("\n".join(words))
    driver.arrive(lambda: driver.press("Try the sample shop"))
    driver.click("h3 a")
    driver.click(".price")
    driver.click("[name=q]")
    driver.press("Search by keywords…")
    driver.press("Run…")
    driver.answer(path)
    driver.press("Use a file…")
    driver.press("Run")
    ended(driver)
    assert driver.banners() == ["A search with one hit showed that hit's own page: Ten Kinds of Noodle, £28.00."]
    driver.press("Read such pages too")
    header, *rows = saved(driver, tmp_path / "found.xlsx")
    assert header == ("title", "price", "source_url", "source_time", "keyword_words")
    expected = [(*book, word) for word in words for book in PRICES if word in book[0].lower()]
    assert [(title, price, word) for title, price, _, _, word in rows] == expected
    assert driver.clicks == 12


def test_job_3_behind_a_login_with_infinite_scroll(driver, shop, tmp_path):
    driver.arrive(lambda: driver.type(f"{shop.url}members\n", into="Page to open"))
    driver.click("[name=user]")
    driver.type("reader")
    driver.key(Qt.Key.Key_Tab)
    driver.arrive(lambda: driver.type("reader\n"))
    driver.press("Let runs use this sign-in")
    driver.wait(lambda: driver.studio.pages.rendered.document.select_one("#offers h3"))
    driver.click("#offers h3 a")
    driver.click("#offers .price")
    driver.press("Scroll for more rows")
    driver.press("Run")
    assert saved(driver, tmp_path / "offers.xlsx") == [("title", "price"), *PRICES]
    assert driver.clicks == 8


def test_job_4_a_nested_list(driver, shop, tmp_path):
    driver.arrive(lambda: driver.type(f"{shop.url}shelves\n", into="Page to open"))
    for css in ("main h2", "main li a", "main li .price"):
        driver.click(css, 1)
    assert len(driver.records()) == 5
    driver.press("Run")
    books = [(book["shelf"], book["title"], float(book["price"])) for book in BOOKS]
    assert saved(driver, tmp_path / "shelves.xlsx")[1:] == sorted(books, key=lambda book: book[0])
    assert driver.clicks == 6


def test_job_5_a_redesign_is_noticed_and_repaired_on_the_server(driver, shop, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", opened.append)
    driver.arrive(lambda: driver.type(f"{shop.url}books\n", into="Page to open"))
    driver.click("h3 a")
    driver.click(".price")
    with running(tmp_path / "server") as server:
        server.user("ann")
        driver.trigger("Deploy to server…")
        for field, text in {"Server": server.url, "User name": "ann", "Password": PASSWORD}.items():
            driver.type(text, into=field)
        driver.press("Deploy")
        driver.press("Open its page")
        before, after, clicks = repair_on_the_pages(opened[0].toString(), shop)
    for text in (before, after):
        rows = csv.DictReader(text.splitlines())
        assert [(row["title"], float(row["price"])) for row in rows] == PRICES
    assert (driver.clicks, clicks) == (6, 11)


def repair_on_the_pages(address, shop):
    """The CSV files from before the redesign and from after the repair, and the number of clicks."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program("chromium")) as browser:
        page, clicks = browser.new_page(), []
        page.set_default_timeout(90_000)

        def click(role, name):
            clicks.append(name)
            page.get_by_role(role, name=name).first.click()

        def download():
            with page.expect_download() as coming:
                page.get_by_text("60 records").wait_for()
                click("link", "CSV")
            return coming.value.path().read_text("utf-8-sig")

        page.goto(address)
        page.get_by_label("User name").fill("ann")
        page.get_by_label("Password").fill(PASSWORD)
        click("button", "Sign in")
        click("link", "Get the records")
        click("button", "Get the records")
        before, shop.redesigned = download(), True
        click("button", "Get the records")
        click("link", "repair the wrapper")
        click("link", "Review the repair")
        click("button", "Accept the repair")
        click("link", "Get the records")
        click("button", "Get the records")
        return before, download(), len(clicks)


def test_a_redesign_that_a_run_meets_is_repaired_from_a_detail_page(driver, shop):
    driver.load(f"{shop.url}books")
    driver.click("h3 a")
    driver.press("Only this page")
    driver.arrive(lambda: driver.press("Detail pages"))
    driver.click("#summary")
    driver.press("Run")
    before, shop.redesigned = list(ended(driver)), True
    driver.press("Run")
    assert ended(driver) == []
    driver.press("Repair…")
    driver.widget("Rules and values, before and after")
    driver.press("Accept repair")
    driver.press("Run")
    assert ended(driver) == before
