import threading

from PySide6.QtWidgets import QTabWidget

from tests.crawl.site import DETAIL, PRICE, TITLE, Reply, listing, rules
from tests.crawl.site import shop as small_shop
from tests.gui.runs.running import ended, opened, panel_of


def test_problems_by_page_and_trying_them_again(driver, serve):
    pages = small_shop()
    site = serve(pages | {"/item/2": Reply("", 404)})
    opened(driver, site.url + "/list/1", rules(TITLE, DETAIL))
    driver.press("Run")
    assert [row[2] for row in ended(driver)][:3] == ["About 1", None, "About 3"]
    problem = panel_of(driver).results.problems.topLevelItem(0)
    assert [problem.text(0), problem.text(1)] == ["The site answered 404 Not Found", site.url + "/item/2"]
    site.pages, site.hits = pages, []
    driver.press("Try failed pages again")
    assert (ended(driver)[1][2], site.paths) == ("About 2", ["/item/2"])
    assert not panel_of(driver).results.problems.isVisible()


def test_live_rows_pause_stop_and_resuming_an_earlier_run(driver, serve):
    pages, gate = small_shop(4), threading.Event()
    site = serve(pages | {"/list/2": lambda hit: gate.wait(30) and pages["/list/2"]})
    opened(driver, site.url + "/list/1", rules())
    driver.press("Run")
    panel = panel_of(driver)
    driver.wait(lambda: len(panel.results.table.content.rows) == 2)
    driver.press("Pause")
    assert panel.status.text().startswith("Paused: 2 rows")
    driver.press("Stop")
    assert len(ended(driver)) == 2
    gate.set()
    site.hits.clear()
    driver.press("Earlier runs")
    driver.choose("20")
    assert (len(ended(driver)), site.paths) == (2, [])
    driver.press("Resume")
    assert (len(ended(driver)), site.paths) == (8, ["/list/2", "/list/3", "/list/4"])


def test_settings(driver, serve):
    site = serve(small_shop(4))
    opened(driver, site.url + "/list/1", rules(TITLE, PRICE, next=None))
    driver.trigger("Run settings…")
    dialog, tabs = driver.top, driver.top.findChild(QTabWidget)
    driver.type(f"{site.url}/list/[2-3]\n{site.url}/list/1", into="Start addresses")
    tabs.setCurrentIndex(1)
    driver.type("cost > 2", into="Keep only rows where")
    driver.press("OK")
    assert "there is no 'cost'" in dialog.fault.text()
    driver.type("price > 2", into="Keep only rows where")
    tabs.setCurrentIndex(3)
    driver.type("X-Key: hunter2", into="Headers")
    driver.press("OK")
    driver.press("Run")
    assert [row[1] for row in ended(driver)] == [3.5, 4.5, 5.5, 6.5, 2.5]
    assert site.hits[-1].headers["X-Key"] == "hunter2"
    assert "hunter2" not in repr(driver.wrapper)


def test_a_run_has_the_windows_cookies(driver, serve):
    members = lambda hit: listing([1]) if hit.headers.get("Cookie") == "in=1" else Reply("", 403)  # noqa: E731
    site = serve({"/in": Reply("<p>In", headers={"Set-Cookie": "in=1"}), "/": members})
    driver.load(site.url + "/in")
    opened(driver, site.url + "/", rules())
    driver.press("Run")
    assert ended(driver) == [["Item 1"]]


def test_saving_an_incomplete_run_keeps_the_earlier_file(driver, serve, tmp_path):
    (path := tmp_path / "rows.csv").write_text("earlier")
    opened(driver, serve(small_shop() | {"/list/2": Reply("", 404)}).url + "/list/1", rules())
    driver.press("Run")
    ended(driver)
    driver.answer(path)
    driver.press("Save spreadsheet")
    driver.wait(lambda: any("rows.partial.csv" in text for text in driver.banners()))
    assert path.read_text() == "earlier"
    assert "Item 2" in (tmp_path / "rows.partial.csv").read_text()
