"""Each kind of site is mapped by real clicks, and a headless run must give what the preview showed."""

import pytest
from PySide6.QtTest import QTest

from studio.fetch.browser.pool import BrowserPool
from studio.model import dumps
from tests.crawl.browsing.sites import PASSWORD, Site
from tests.crawl.browsing.wrappers import records


@pytest.fixture(scope="module")
def pool():
    with BrowserPool(1) as pool:
        yield pool


@pytest.fixture
def site(monkeypatch):
    kept = {}
    monkeypatch.setattr("keyring.set_password", lambda service, name, value: kept.update({(service, name): value}))
    monkeypatch.setattr("keyring.get_password", lambda service, name: kept.get((service, name)))
    with Site() as site:
        yield site


def map_names(driver, frame=0):
    driver.wait(lambda: (page := driver.studio.pages.rendered) and page.document.select_one("li.item"))
    driver.click("li.item h3", frame=frame)
    return driver.records()


def names(found):
    return [next(iter(record.values())) for record in found]


def sign_in(driver):
    driver.click("[name=user]")
    driver.type("ann")
    driver.click("[name=password]")
    driver.type(PASSWORD)
    driver.arrive(lambda: driver.click_at(driver.point("#enter")))


@pytest.mark.parametrize(("path", "frame"), [("/scripted", 0), ("/shadowed", 0), ("/framed", 1)])
def test_data_that_scripts_put_there_needs_a_browser(driver, site, pool, path, frame):
    driver.load(site.url + path)
    preview = map_names(driver, frame)
    assert driver.wrapper.browser
    assert len(preview) == 10
    assert records(driver.wrapper, pool) == preview


def test_served_data_stays_on_plain_http_unless_overruled(driver, site):
    driver.load(site.url + "/served")
    map_names(driver)
    assert not driver.wrapper.browser
    driver.trigger("Browser steps")
    mode = driver.widget("Use a browser", type(driver.shell.show_panel("steps").kinds))
    for index, browser in ((1, True), (0, False)):
        mode.setCurrentIndex(index)
        mode.activated.emit(index)
        assert driver.wrapper.browser == browser


@pytest.mark.parametrize(("path", "answer"), [("/next", "It turns the page"), ("/more", "It loads more rows")])
def test_paging_by_a_button(driver, site, pool, path, answer):
    driver.load(site.url + path)
    preview = map_names(driver)
    driver.press("Only this page")  # The button was found unaided; here it is picked by hand.
    driver.answer(answer)
    driver.press("Next page")
    driver.click("#on, #more")
    found = records(driver.wrapper, pool)
    assert found[:10] == preview
    assert names(found) == names(site.items)


@pytest.mark.parametrize("path", ["/scroll", "/recycled"])
def test_scrolling_is_offered_once_it_brings_rows(driver, site, pool, path):
    driver.load(site.url + path)
    preview = map_names(driver)
    driver.js("[document.scrollingElement, list.parentElement].forEach((one) => one.scrollBy(0, 9000))")
    driver.wait(lambda: "More rows appear as you scroll." in driver.banners())
    driver.press("Scroll in runs too")
    found = records(driver.wrapper, pool)
    assert found[: len(preview)] == preview
    assert names(found) == names(site.items)


def test_details_that_open_on_a_click(driver, site, pool):
    site.count = 4
    driver.load(site.url + "/modal")
    map_names(driver)
    driver.answer("Click it in a browser")
    driver.press("Detail pages")
    driver.click("li.item h3")
    driver.wait(lambda: (page := driver.studio.pages.rendered) and page.document.select_one(".maker"))
    driver.click(".maker")
    assert [[*record.values()][-1] for record in records(driver.wrapper, pool)] == [f"Maker {n}" for n in (1, 2, 3, 4)]


def test_a_recorded_search_with_a_keyword(driver, site, pool, tmp_path):
    driver.load(site.url + "/finder")
    driver.trigger("Record steps")
    driver.click("#agree")
    QTest.mouseMove(driver.studio.browser.view.focusProxy(), driver.point("#menu span"))
    driver.wait(lambda: driver.js("tools.checkVisibility()"))
    driver.click("#tools")
    driver.click("[name=q]")
    driver.type("Tool 2\n")
    driver.press("Stop recording")
    steps = driver.wrapper.sequence
    assert [(step.do, step.optional) for step in steps] == [
        ("click", True),
        ("hover", True),
        ("click", False),
        ("type", False),
        ("submit", False),
    ]
    preview = map_names(driver)
    assert len(preview) == 7
    assert records(driver.wrapper, pool) == preview

    panel = driver.shell.show_panel("steps")
    driver.click_item(panel.list, panel.list.item(3))
    driver.press("Edit the step")
    driver.widget("Value from").setCurrentIndex(1)
    driver.press("OK")
    assert names(records(driver.wrapper, pool, keywords=[{"words": "Tool 13"}])) == ["Tool 13"]

    driver.press("Try next step")
    assert panel.trial.outcomes == ["done"]
    driver.press("Try all")
    driver.wait(lambda: panel.trial.outcomes == ["done"] * 5 and driver.records() == preview)


def test_a_step_that_fails_is_named(driver, site, studio_home):
    driver.load(site.url + "/finder")
    driver.trigger("Browser steps")
    driver.press("Add a step")
    driver.choose("Click")
    driver.click("#agree")
    panel = driver.shell.show_panel("steps")
    driver.press("Edit the step")
    driver.type("#gone", into="Target")
    driver.widget("Wait up to").setValue(0.2)
    driver.press("OK")
    driver.press("Try all")
    assert panel.trial.outcomes == ["failed"]
    assert "Step 1 (click #gone) failed: its target is not on the page after 0.2 s" in driver.banners()
    assert len(list(studio_home.glob("screenshots/*.png"))) == 1


def test_a_recorded_login_keeps_its_password_out_of_the_wrapper(driver, site, pool):
    site.count = 10
    driver.load(site.url + "/login")
    driver.trigger("Record the login")
    sign_in(driver)
    driver.press("Stop recording")
    preview = map_names(driver)
    assert [step.do for step in driver.wrapper.browsing.login] == ["go", "type", "type", "click"]
    assert PASSWORD.encode() not in dumps(driver.wrapper)
    site.sessions.clear()
    assert records(driver.wrapper, pool) == preview != []


def test_a_sign_in_by_hand_is_offered_to_runs(driver, site, pool):
    site.count = 10
    driver.load(site.url + "/login")
    driver.studio.browser.set_picking(False)
    sign_in(driver)
    driver.press("Let runs use this sign-in")
    preview = map_names(driver)
    assert b"session" not in dumps(driver.wrapper)
    assert records(driver.wrapper, pool) == preview != []
    assert site.hits["POST"] == 1


def test_the_sample_shop_behind_its_login_with_scrolling(driver, shop, site, pool):
    driver.load(shop.url + "login")
    driver.trigger("Record the login")
    driver.click("[name=user]")
    driver.type("reader")
    driver.click("[name=password]")
    driver.arrive(lambda: driver.type("reader\n"))
    driver.press("Stop recording")
    driver.wait(lambda: driver.studio.pages.rendered.document.select_one("#offers h3"))
    driver.click("#offers h3 a")
    driver.trigger("Browser steps")
    driver.press("Scroll for more rows")
    preview = driver.records()
    found = records(driver.wrapper, pool)
    assert found[: len(preview)] == preview
    assert len(set(names(found))) == len(found) == 60


def test_scrolling_is_offered_for_a_list_that_was_scrolled_before_it_was_mapped(driver, site):
    def shown():
        return len(driver.studio.pages.rendered.document.select("li.item"))

    driver.load(site.url + "/scroll")
    first = driver.wait(shown)
    driver.js("document.scrollingElement.scrollBy(0, 9000)")
    driver.wait(lambda: shown() > first)
    driver.js("document.scrollingElement.scrollTo(0, 0)")
    map_names(driver)
    driver.press("Scroll in runs too")
    assert driver.wrapper.browsing.paging.do == "scroll"
