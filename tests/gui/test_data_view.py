import json

import pytest

from tests import loopback
from tests.learn.data.test_data_pages import BOOKS, FEED


def click(driver, css, index=0):
    tree = driver.bench.data
    driver.click_item(tree, tree.branch_of(driver.studio.pages.page.document.select(css)[index]))


@pytest.mark.parametrize(
    ("name", "text"), [("books.json", json.dumps({"books": BOOKS})), ("books.jsonl", "\n".join(map(json.dumps, BOOKS)))]
)
def test_clicks_in_the_tree_of_a_json_file_make_a_wrapper(driver, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    driver.arrive(lambda: driver.studio.files.open(str(tmp_path / name)))
    assert driver.bench.data.isVisible()
    click(driver, "title")
    click(driver, "price", 1)
    assert driver.records() == [{"title": book["title"], "price": book["price"]} for book in BOOKS]
    assert not driver.wrapper.browser
    assert len(driver.bench.data.tints) == 6


def test_a_record_folds_and_a_web_page_brings_the_browser_back(driver, tmp_path):
    (tmp_path / "news.rss").write_text(FEED)
    driver.load(tmp_path / "news.rss")
    tree = driver.bench.data
    item = tree.branch_of(driver.studio.pages.page.document.select_one("item"))
    assert item.isExpanded()
    driver.click_item(tree, item)
    assert not item.isExpanded()
    assert not driver.wrapper.buckets
    driver.load_html("<p>A page")
    assert not tree.isVisible()
    assert driver.studio.browser.view.isVisible()


def test_the_context_menu_adds_a_column_from_the_rows_twins(driver):
    cards = "".join(f"<li class=book><h3>{book['title']}</h3><p>Paperback, {book['url']}</p></li>" for book in BOOKS)
    driver.load_html(f"<ul>{cards}</ul><script>window.STATE = {json.dumps({'books': BOOKS})}</script>")
    driver.click("h3")
    driver.right_click("h3")
    driver.choose("Add a column from the page's data", "name: Frank Herbert")
    assert [record["name"] for record in driver.records()] == [book["author"]["name"] for book in BOOKS]
    assert not driver.wrapper.browser


@pytest.mark.parametrize("kind", ["application/json", "application/x-ndjson"])
def test_a_response_is_shown_whether_or_not_chromium_would_download_it(driver, kind):
    class Api(loopback.Handler):
        def do_GET(self):
            self.reply("\n".join(map(json.dumps, BOOKS)), kind=kind)

    with loopback.Server(Api) as server:
        driver.load(f"{server.url}/books")
        click(driver, "title")
        assert [record["title"] for record in driver.records()] == [book["title"] for book in BOOKS]
        assert driver.wrapper.start == (f"{server.url}/books",)
