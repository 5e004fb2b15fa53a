from PySide6.QtCore import Qt

import studio
from studio.gui.action_ids import ActionId
from studio.gui.job.facts import Fact
from studio.model import replays
from tests.scripted.scripted_shop import pages, room_of
from tests.scripted.shop import lamps

ROWS = lamps(110)


def opened(driver, serve):
    site = serve(pages(ROWS))
    driver.load(site.url + "/")
    driver.wait(lambda: "Lamp no." in driver.studio.pages.rendered.text)
    return site


def collect(driver, css):
    driver.click(css)
    driver.wait(lambda: replays(driver.wrapper), 30)


def values(driver, monkeypatch, **options):
    monkeypatch.setenv("STUDIO_BROWSER", "no-such-browser")
    return [list(record.values()) for record in studio.run(driver.wrapper, **options)]


def test_clicks_become_a_request_with_the_fields_that_only_the_data_has(driver, serve, monkeypatch):
    opened(driver, serve)
    collect(driver, ".price")
    collect(driver, "h3")
    assert driver.facts()[Fact.ROUTE] == "The site's data at /api, with no browser (fast)"
    assert len(driver.records()) == 20  # The page that the user sees was not turned.
    driver.press("2 more fields…")
    driver.top.tree.findItems("room", Qt.MatchFlag.MatchExactly)[0].setCheckState(0, Qt.CheckState.Checked)
    driver.press("Add columns")
    assert values(driver, monkeypatch) == [[x["cents"] / 100, x["title"], room_of(x)] for x in ROWS]

    driver.press("Use a browser")
    assert driver.wrapper.browser and driver.facts()[Fact.ROUTE] == "A browser (slower), as you chose"
    driver.press("Look for a faster way")
    driver.wait(lambda: replays(driver.wrapper), 30)
    assert len(values(driver, monkeypatch)[0]) == 3


def test_a_filter_that_the_user_set_becomes_a_keyword(driver, serve, monkeypatch):
    opened(driver, serve)
    driver.studio.browser.set_picking(False)
    driver.js("room.focus()")
    driver.key(Qt.Key.Key_Down)
    driver.wait(lambda: "Lamp no. 0" not in driver.studio.pages.rendered.text)
    driver.studio.browser.set_picking(True)
    collect(driver, "h3")
    assert values(driver, monkeypatch) == [[x["title"]] for x in ROWS[1::2]]
    assert values(driver, monkeypatch, keywords={"room": "desk"}) == [[x["title"]] for x in ROWS[::2]]


def test_repair_finds_a_request_that_has_moved(driver, serve, monkeypatch):
    site = opened(driver, serve)
    collect(driver, "h3")
    site.pages = pages(ROWS, "/v2/search")
    driver.shell.actions_by_id[ActionId.REPAIR].trigger()
    driver.wait(lambda: "/v2/search" in driver.facts()[Fact.ROUTE], 30)
    assert values(driver, monkeypatch) == [[x["title"]] for x in ROWS]
