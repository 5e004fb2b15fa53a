from dataclasses import replace

import pytest

import studio
from studio import storage
from studio.crawl.trial_runs import trial_run
from studio.extract import extract
from studio.fetch.pages import fetch_page
from studio.model.options import RunOptions
from studio.verify.history.store import Store
from studio.verify.recording import key_of
from tests.repair.list_pairs import DOCUMENTS, TWO_DATES, drawn, learnt


@pytest.fixture
def path(shop, tmp_path):
    """A wrapper of the shop that has run once."""
    [wrapper, *_] = studio.discover([fetch_page(f"{shop.url}books")])
    wrapper = replace(wrapper, name="books", start=(f"{shop.url}books",), options=RunOptions(delay=0))
    storage.save(wrapper, tmp_path / "books.wrapper.json")
    trial_run(wrapper)
    yield tmp_path / "books.wrapper.json"
    shop.redesigned = False


def open_health(driver, path):
    driver.studio.document.replace(storage.read(path), path)
    driver.trigger("Health")
    driver.settle()
    return driver.shell.show_panel("health")


def test_a_redesign_is_noticed_and_repaired(driver, shop, path):
    panel, old = open_health(driver, path), path.read_bytes()
    driver.load(f"{shop.url}books")
    before = driver.records()
    assert panel.headline.text() == "The wrapper is healthy."
    shop.redesigned = True
    driver.press("Check now")
    driver.wait(lambda: panel.headline.text() == "The site has changed:")
    assert [run.scores["recognised"].value for run in panel.chart.runs] == [0, 100]
    driver.load(f"{shop.url}books?page=1")
    driver.press("Repair…")
    driver.widget("Rules and values, before and after")
    assert driver.wrapper == storage.read(path)
    driver.press("Accept repair")
    driver.settle()
    assert driver.records() == before
    assert path.with_name("books.wrapper.old1.json").read_bytes() == old
    driver.studio.document.history.undo()
    assert driver.wrapper == storage.read(path)


def test_opening_a_broken_wrapper_offers_repair_and_cancel_changes_nothing(driver, shop, path):
    shop.redesigned = True
    trial_run(storage.read(path))
    driver.load(f"{shop.url}books")
    driver.studio.document.replace(storage.read(path), path)
    driver.wait(lambda: any("The site has changed" in text for text in driver.banners()))
    driver.press("Repair…")
    driver.widget("Accept repair")
    driver.press("Cancel")
    assert driver.wrapper == storage.read(path)


def test_a_sound_wrapper_needs_no_repair(driver, shop, path):
    driver.studio.document.replace(storage.read(path), path)
    driver.load(f"{shop.url}books")
    driver.trigger("Repair…")
    driver.wait(lambda: "The wrapper needs no repair on this page." in driver.banners())


def test_settings_are_checked_and_kept_and_the_history_is_cleared(driver, path):
    panel, key = open_health(driver, path), key_of(storage.read(path))
    driver.press("Settings…")
    driver.type("many", into="Days to keep runs")
    driver.press("Save")
    assert "whole number" in driver.top.fault.text()
    driver.type("7", into="Days to keep runs")
    driver.press("Save")
    assert Store().configured(key) == {"keep_days": "7"}
    driver.press("Records…")
    driver.press("Close")
    driver.answer("Clear")
    driver.press("Clear…")
    driver.wait(lambda: panel.headline.text() == "There is no verdict yet:")
    assert Store().size() == (0, 0)


def test_one_click_takes_another_candidate(driver, serve):
    page, rows = drawn(TWO_DATES, 24)
    driver.studio.document.replace(learnt(DOCUMENTS), None)
    driver.load(serve({"/": page.content}).url + "/")
    driver.trigger("Repair…")
    driver.press("Use candidate 1 for date")
    driver.press("Accept repair")
    assert extract(driver.wrapper, page, raw=True).records == rows
