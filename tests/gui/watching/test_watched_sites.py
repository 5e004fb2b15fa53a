import time
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from studio.gui.changes.panel import ChangesPanel
from studio.gui.job.facts import Fact
from studio.gui.watching.tray import Tray
from studio.watching import Watch, WatchStore
from tests.crawl.site import PRICE, TITLE, listing, rules, saved, wrapper


def listed(driver):
    item = driver.widget("Watched sites").topLevelItem(0)
    return [item.text(at) for at in range(4)] if item else None


def after_checks(driver):
    watcher = driver.window.watcher
    driver.wait(lambda: not watcher.check and not watcher.store.due(time.time()))
    driver.settle()


def press_close_button(driver):
    QApplication.sendEvent(driver.shell.windowHandle(), QCloseEvent())


@pytest.fixture
def site(serve, tmp_path):
    """A site that is watched already, and overdue."""
    site = serve({"/list": listing(range(1, 9))})
    path = saved(tmp_path, rules(TITLE, PRICE, start=[site.url + "/list"]))
    WatchStore().save(Watch(name="shop", wrapper=str(path), cron="0 0 1 1 *", zone="UTC"))
    return site


def test_watching_the_open_wrapper(driver, serve, tmp_path):
    site = serve({"/list": listing(range(1, 9))})
    driver.studio.document.replace(wrapper(TITLE, PRICE, start=[site.url + "/list"]))
    driver.answer(tmp_path / "shop.wrapper.json")
    driver.trigger("Watch this site…")
    driver.key(Qt.Key.Key_Down, target=driver.widget("How often"))
    driver.type("rows.doc", into="Results go to")
    driver.press("Start watching")
    assert "ends in one of" in driver.top.fault.text()
    driver.answer(tmp_path / "shop.csv")
    driver.press("Choose a file…")
    driver.press("Start watching")
    after_checks(driver)
    assert [watch.cron for watch in WatchStore().all()] == ["0 9 * * 1-5"]
    assert listed(driver)[:3] == ["shop", "None yet", "Healthy"]
    site.pages = {"/list": listing(range(1, 10))}
    driver.press("Check now")
    after_checks(driver)
    assert listed(driver)[1].startswith("1 row, ") and "Item 9" in (tmp_path / "shop.csv").read_text()
    assert driver.facts()[Fact.CHANGES].startswith("1 added")
    driver.press("Check now")
    after_checks(driver)
    assert driver.facts()[Fact.CHANGES].startswith("No changes")
    driver.press("Show changes")
    assert driver.shell.findChild(ChangesPanel).shown.counts == (1, 0, 0)
    driver.trigger("Watched sites")
    driver.press("Pause")
    assert listed(driver)[3] == "Paused"
    driver.answer("Stop watching")
    driver.press("Stop watching…")
    assert (listed(driver), WatchStore().all()) == (None, [])


def test_a_search_is_watched_with_its_keywords(driver, serve, tmp_path):
    site = serve({"/list/sea": listing(range(1, 9))})
    driver.studio.document.replace(wrapper(TITLE, PRICE, start=[site.url + "/list/{word}"]))
    driver.answer(tmp_path / "shop.wrapper.json")
    driver.trigger("Watch this site…")
    driver.type("sea", into="word")
    driver.press("Next")
    driver.press("Start watching")
    after_checks(driver)
    assert listed(driver)[2] == "Healthy" and "/list/sea" in site.paths


def test_it_goes_on_from_the_tray_and_catches_up_after_sleep(site, driver, monkeypatch):
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    after_checks(driver)
    assert not driver.bench.started and listed(driver)[2] == "Healthy"
    press_close_button(driver)
    assert driver.shell.isHidden()
    site.pages, site.hits = {"/list": listing(range(2, 9))}, []
    store = WatchStore()
    store.save(replace(store.all()[0], due=time.time() - 3 * 86400))
    driver.window.watcher.timer.setInterval(20)
    after_checks(driver)
    assert site.paths.count("/list") == 1
    reveal, quit = driver.shell.findChild(Tray).menu.actions()
    reveal.trigger()
    assert listed(driver)[1].startswith("1 row, ")
    quit.trigger()
    assert driver.shell.isHidden() and not driver.window.watcher.timer.isActive()


def test_without_a_tray_closing_asks_first(site, driver):
    after_checks(driver)
    driver.answer(None, "Quit")
    press_close_button(driver)
    assert driver.shell.isVisible()
    press_close_button(driver)
    assert not driver.window.watcher.timer.isActive()
