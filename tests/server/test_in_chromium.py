"""The pages, in a real browser."""

import csv
import json
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cluster.services import program
from tests.server.running import PASSWORD
from tests.server.site import books

WAIT = 90_000


@pytest.fixture
def page(server):
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program("chromium")) as browser:
        page, strays = browser.new_page(), []
        page.set_default_timeout(WAIT)
        page.on("request", lambda request: request.url.startswith(server.url) or strays.append(request.url))
        page.on("console", lambda message: strays.append(message.text))
        yield page
        assert strays == []


def download(page, label):
    with page.expect_download() as coming:
        page.get_by_role("link", name=label, exact=True).click()
    return coming.value.path()


def test_sign_in_upload_search_filter_download(server, page, shop, name, tmp_path):
    server.user(name)
    page.goto(server.url)
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()

    (tmp_path / "books.json").write_text(json.dumps(books(shop)))
    page.get_by_label("Wrapper file").set_input_files(tmp_path / "books.json")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("status")).to_have_text("books is at version 1.", timeout=WAIT)
    assert "books.map.xslt" in zipfile.ZipFile(download(page, "Rule files")).namelist()

    page.get_by_role("link", name="Search").click()
    expect(page.get_by_label("words")).to_have_attribute("required", "", timeout=WAIT)
    page.get_by_label("words").fill("e")
    page.get_by_label("words").press("Enter")
    everything = json.loads(download(page, "JSON").read_bytes())
    assert len(everything) > 50, "the results follow the next pages"
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#results tbody tr")).to_have_count(len(everything) - 50, timeout=WAIT)

    page.get_by_text("Filters").first.click()
    page.get_by_label("title").fill("salt")
    page.get_by_label("price to").fill("20")
    shop.redesigned = True  # Filtering must not ask the site again.
    page.get_by_role("button", name="Apply filters").click()
    wanted = [book["title"] for book in everything if "salt" in book["title"].lower() and book["price"] <= 20]
    assert 0 < len(wanted) < len(everything)
    expect(page.locator("#results tbody td:first-child")).to_have_text(wanted, timeout=WAIT)
    with download(page, "CSV").open(encoding="utf-8-sig", newline="") as file:
        assert [row["title"] for row in csv.DictReader(file)] == wanted

    page.get_by_role("link", name="Health").click()
    page.get_by_role("button", name="Check now").click()
    page.get_by_role("link", name="Review the repair").click()
    page.get_by_role("button", name="Accept the repair").click()
    page.get_by_role("link", name="Search").click()
    page.get_by_label("words").fill("e")
    page.get_by_role("button", name="Search").click()
    assert json.loads(download(page, "JSON").read_bytes()) == everything
