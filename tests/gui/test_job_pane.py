import pytest

from studio.gui.job.facts import Fact
from tests.gui.driver import Driver

LIST = (
    "<h1>Plants</h1><p>Showing 1–3 of 57</p><ul>"
    + "".join(f"<li><h3>{name}</h3><div>£{len(name)}</div></li>" for name in ("Fern", "Orchid", "Ivy"))
    + "</ul>"
)


def page_place(driver: Driver):
    view = driver.studio.browser.view
    return view.mapTo(driver.shell, view.rect().topLeft()), view.size()


def test_no_message_moves_the_page_or_is_lost(driver):
    driver.load_html(LIST)
    before = page_place(driver)
    assert before[1].width() * before[1].height() > driver.shell.width() * driver.shell.height() / 2
    driver.click("h3")
    for number in range(8):
        driver.shell.banner(str(number), f"Message {number} " + "long" * 200, ("Answer it " * 9, lambda: None))
    driver.shell.status("Saved")
    driver.settle()
    assert page_place(driver) == before
    assert len(driver.banners()) == 8


def test_the_facts_follow_the_job(driver):
    driver.load_html(LIST)
    assert driver.facts() == {Fact.ROWS: "None yet"}
    driver.click("h3")
    facts = driver.facts()
    assert (facts[Fact.ROWS], facts[Fact.TOTAL]) == ("3 on this page", "57 rows in all")
    assert (facts[Fact.PAGES], facts[Fact.ROUTE]) == ("Only this one", "Plain download (fast)")
    driver.studio.document.history.undo()
    assert driver.facts() == {Fact.ROWS: "None yet"}


def test_the_steps_of_a_path_can_be_clicked(driver):
    driver.load_html(LIST)
    visited = []
    driver.shell.job.show_path([(name, lambda name=name: visited.append(name)) for name in ("county", "town")], 1)
    driver.press("county")
    assert (visited, driver.facts()[Fact.LEVELS]) == (["county"], "county › town")


def test_a_click_that_does_nothing_says_why_at_the_pointer(driver):
    driver.load_html(LIST)
    driver.click_at(at := driver.point("h1") * 8)
    assert "holds several things" in driver.hint()
    pointer = driver.studio.browser.view.mapTo(driver.shell, at)
    assert (driver.shell.hint_bubble.pos() - pointer).manhattanLength() < 50
    driver.click("h3")
    assert driver.hint() == ""


@pytest.mark.parametrize("change", ["", "Page tree", "Zoom in"])
def test_the_page_is_laid_out_at_the_width_of_a_run(driver, change):
    driver.load_html(LIST)
    if change:
        driver.trigger(change)
    driver.load_html(LIST)
    driver.wait(lambda: driver.js("matchMedia('(min-width: 1280px) and (max-width: 1280px)').matches"), 20)
    assert driver.js("innerWidth") == 1280
