"""The pages, in a real browser."""

import csv
import json
import re
import zipfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cluster.services import program
from tests.server.https_proxy import https_proxy
from tests.server.running import PASSWORD
from tests.server.site import books, items

WAIT = 90_000
expect.set_options(timeout=WAIT)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program("chromium")) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A tab in Tokyo's time zone. It must load nothing from elsewhere, and its scripts must not fail."""
    with browser.new_context(timezone_id="Asia/Tokyo", ignore_https_errors=True) as context:
        page, strays = context.new_page(), []
        page.set_default_timeout(WAIT)
        page.on("request", lambda request: urlsplit(request.url).hostname == "127.0.0.1" or strays.append(request.url))
        page.on("console", lambda one: one.type != "error" or "status of 409" in one.text or strays.append(one.text))
        page.on("pageerror", lambda error: strays.append(error.message))
        yield page
        assert strays == []


def sign_in(page, server, name, url=None):
    server.user(name)
    page.goto(url or server.url)
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def titles(page):
    return page.locator("#results tbody td:first-child")


def download(page, label):
    with page.expect_download() as coming:
        page.get_by_role("link", name=label, exact=True).click()
    return coming.value.path()


def test_sign_in_upload_search_filter_download(server, page, shop, name, tmp_path):
    sign_in(page, server, name)
    (tmp_path / "books.json").write_text(json.dumps(books(shop)))
    page.get_by_label("Wrapper file").set_input_files(tmp_path / "books.json")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("status")).to_have_text("books is at version 1.")
    assert "books.map.xslt" in zipfile.ZipFile(download(page, "Rule files")).namelist()

    page.get_by_role("link", name="Search").click()
    expect(page.get_by_label("words")).to_have_attribute("required", "")
    page.get_by_label("words").fill("e")
    page.get_by_label("words").press("Enter")
    everything = json.loads(download(page, "JSON").read_bytes())
    assert len(everything) > 50, "the results follow the next pages"
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#results tbody tr")).to_have_count(len(everything) - 50)

    page.locator("summary", has_text="Filters").click()
    page.get_by_label("title", exact=True).fill("salt")
    page.get_by_label("price to").fill("20")
    shop.redesigned = True  # Filtering must not ask the site again.
    page.get_by_role("button", name="Apply filters").click()
    wanted = [book["title"] for book in everything if "salt" in book["title"].lower() and book["price"] <= 20]
    assert 0 < len(wanted) < len(everything)
    expect(page.locator("#results tbody td:first-child")).to_have_text(wanted)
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


def test_an_address_becomes_a_wrapper_whose_records_sort_and_search(either, page, shop, name):
    sign_in(page, either, name)
    page.get_by_label("Address of a list").fill(f"{shop.url}books")
    press(page, "Find its table")
    expect(page.locator("#results h2")).to_contain_text("12 rows on this page · runs follow its next link")
    page.get_by_label("Wrapper's name").fill("found")
    press(page, "Save as a wrapper")
    page.get_by_role("link", name="Runs").last.click()
    press(page, "Start a run")
    expect(page.locator("h1 .badge")).to_have_text("Complete")
    books = json.loads(download(page, "JSON").read_bytes())
    assert len(books) == 60

    for _ in range(2):
        page.locator("#results th").get_by_role("link", name="price").click()
    expect(page.locator("#results tbody tr").first).to_contain_text(max(books, key=lambda book: book["price"])["title"])
    page.get_by_label("Find in these records").fill("SALT")
    press(page, "Apply filters")
    salty = [book for book in books if "salt" in str(book).lower()]
    expect(page.locator("#results tbody tr")).to_have_count(len(salty))
    assert json.loads(download(page, "JSON").read_bytes()) == salty

    page.get_by_role("link", name="Log").click()
    expect(page.locator("tbody tr")).to_have_count(5)
    page.get_by_role("link", name="Wrappers").click()
    expect(page.locator("#wrappers tr", has_text="found")).to_contain_text("60 records")


def test_a_live_page_keeps_what_is_typed_and_stop_keeps_the_filters(either, page, site, name):
    site.gate_at = 3
    wrapper_id = either.api(name).deploy(items(f"{site.url}/item/[1-5]", name=name, options={"concurrency": 1}))
    sign_in(page, either, name)
    page.goto(f"{either.url}/wrappers/{wrapper_id}/search")
    page.get_by_label("title").fill("b")
    press(page, "Get the records")
    page.get_by_label("Find in these records").fill("half typed")
    page.get_by_role("button", name="Stop").focus()
    expect(titles(page)).to_have_text(["Item 1b", "Item 2b"])
    with page.expect_response(lambda answer: answer.request.resource_type == "fetch"):
        pass
    expect(page.get_by_label("Find in these records")).to_have_value("half typed")
    page.keyboard.press("Enter")
    expect(page.locator(".banner")).to_contain_text("The run was stopped")
    expect(titles(page)).to_have_text(["Item 1b", "Item 2b"])


def test_a_schedule_is_picked_edited_and_deleted_with_care(either, page, site, name):
    api = either.api(name)
    wrapper_id = api.deploy(items(f"{site.url}/item/1", name=name))
    sign_in(page, either, name)
    page.goto(f"{either.url}/wrappers/{wrapper_id}/schedules")
    page.get_by_label("Repeat").select_option("Every week")
    page.locator("[name=weekday]").select_option("Friday")
    page.get_by_label("At", exact=True).fill("07:30")
    page.get_by_label("Pages at most").fill("4")
    press(page, "Add the schedule")
    expect(page.locator("tbody tr")).to_contain_text(re.compile("Asia/Tokyo.*at most 4 pages.*Fri .*07:30", re.DOTALL))
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("At", exact=True).fill("18:05")
    press(page, "Save the schedule")
    press(page, "Delete")
    [schedule] = api.call("GET", "/schedules")
    assert (schedule["cron"], schedule["zone"], schedule["max_pages"]) == ("5 18 * * 5", "Asia/Tokyo", 4)
    press(page, "Yes, go ahead")
    expect(page.get_by_role("status")).to_have_text("The schedule is deleted.")


def test_a_sites_drop_down_is_one_here_and_enter_searches_again(server, page, serve, name):
    form = "<form action=/found><input name=q><select name=shelf><option value=f>Fiction<option value=p>Poetry</select>"
    site = serve({"/": form, "/found": lambda hit: f"<li><b>{hit.path} {edition}</b></li>"})
    search = {"url": f"{site.url}/", "form": {"css": "form"}, "keywords": [{"name": "q"}, {"name": "shelf"}]}
    wrapper_id = server.api(name).deploy(items(name=name, search=search))
    sign_in(page, server, name)
    page.goto(f"{server.url}/wrappers/{wrapper_id}/search")
    page.get_by_label("shelf").select_option("Poetry")
    page.get_by_label("q", exact=True).fill("sea")
    for edition in ("morning", "evening"):
        page.get_by_label("q", exact=True).press("Enter")
        expect(titles(page)).to_have_text([f"/found?q=sea&shelf=p {edition}"])


def test_no_action_lies_off_a_phones_screen(server, page, site, name):
    api = server.api("admin")
    wrapper_id = api.deploy(items(f"{site.url}/item/1", name=name * 10))
    run_id = api.ended(api.start(wrapper_id))["id"]
    api.call("POST", f"/wrappers/{wrapper_id}/schedules", json={"cron": "@monthly"})
    sign_in(page, server, "admin")
    page.set_viewport_size({"width": 375, "height": 700})
    own = [f"/wrappers/{wrapper_id}{tab}" for tab in ("", "/search", "/runs", "/schedules", "/health")]
    for path in ["/", "/runs", f"/runs/{run_id}", "/schedules", "/account", "/admin/users", "/admin/settings", *own]:
        page.goto(server.url + path)
        right = "found => Math.max(0, ...found.map(one => one.getBoundingClientRect().right))"
        assert page.eval_on_selector_all("button, .button, .tabs a", right) <= 375, path


def test_behind_an_https_proxy_from_the_sample_shop_to_a_token(server, page, name, tmp_path):
    with server.policy(allow=[]), https_proxy(server.url, tmp_path) as url:
        sign_in(page, server, name, url)
        press(page, "Start with the sample shop")
        expect(page.locator("#results h2")).to_contain_text("60 records")
        assert page.url.startswith(url) and all(cookie["secure"] for cookie in page.context.cookies())
        page.goto(f"{url}/account")
        press(page, "Make a token")
        assert page.locator("#token").inner_text().startswith("ws_")
        page.reload()
        expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
        expect(page.locator("#token")).to_have_count(0)
        page.get_by_role("link", name="API", exact=True).click()
        assert f'"{url}/api/wrappers"' in page.locator(".example").first.text_content()
