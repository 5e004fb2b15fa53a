from dataclasses import replace

from studio.gui.clues.board import ClueBoard
from studio.model import Clue, edits
from tests.crawl.site import LINK, TITLE, listing, rules, saved
from tests.crawl.site import shop as small_shop
from tests.gui.runs.running import ended, opened


def board_rows(driver):
    driver.settle()
    listed = driver.shell.findChild(ClueBoard).list
    return [[listed.topLevelItem(at).text(place) for place in range(4)] for at in range(listed.topLevelItemCount())]


def test_every_kind_by_pointing(driver, serve, tmp_path):
    menu = '<nav class="kinds"><a href="/kind/7">Seven</a> <a href="/kind/8">Eight</a> <a href="/help">Help</a></nav>'
    site = serve(small_shop(2) | {"/kind/7": listing([7]), "/kind/8": listing([8]), "/help": "<h1>Ask us"})
    site.pages["/list/1"] += menu
    opened(driver, site.url + "/list/1", rules(next=None))
    driver.trigger("Clue Editor")
    for kind, css in (("Marker", "a.next"), ("Pattern", "nav a")):
        driver.press(kind)
        driver.click(css)
        driver.press("Add")
    driver.press("Single")
    driver.click("nav a", 2)
    driver.top.target.setCurrentIndex(2)
    help_page = {"format": 1, "buckets": [{"name": "help", "children": [{"name": "heading", "css": "h1"}]}]}
    driver.answer(saved(tmp_path, help_page))
    driver.press("Choose…")
    driver.press("Add")
    driver.press("Info")
    driver.click("li a")
    rows = board_rows(driver)
    assert [(row[0], row[3]) for row in rows] == [
        ("Marker", "1 link"),
        ("Info", "2 links"),
        ("Pattern", "2 links"),
        ("Single", "1 link"),
    ]
    assert rows[2][1:3] == ["links that start with /kind/ in .kinds", "more pages of this list"]
    driver.arrive(lambda: driver.press("Follow"))
    driver.click("#about")
    driver.press("Run")
    assert [(row[0], row[2], row[3]) for row in ended(driver)] == [
        ("Item 1", "About 1", None),
        ("Item 2", "About 2", None),
        (None, None, "Ask us"),
        ("Item 3", "About 3", None),
        ("Item 4", "About 4", None),
        ("Item 7", None, None),
        ("Item 8", None, None),
    ]


def test_the_next_page_can_be_cleared_picked_edited_and_deleted(driver, serve):
    opened(driver, serve(small_shop()).url + "/list/1", rules())
    driver.press("Next page")
    driver.press("Only this page")
    assert driver.wrapper.next is None
    driver.press("Next page")
    driver.click("a.next")
    assert driver.wrapper.next == Clue(css="a.next")
    driver.trigger("Clue Editor")
    driver.press("Edit…")
    driver.type("a[", into="Rule")
    driver.press("OK")
    assert driver.top.fault.isVisible()
    driver.type("body > a", into="Rule")
    driver.press("OK")
    assert driver.wrapper.next == Clue(css="body > a")
    driver.press("Delete")
    assert board_rows(driver) == []


def test_a_button_with_no_address_is_clicked_in_a_browser(driver):
    opened(driver, driver.serve(listing([1], more='<button id="more">Show more</button>')), rules(next=None))
    driver.press("Next page")
    driver.answer("It loads more rows")
    driver.click("#more")
    assert (driver.wrapper.browser, driver.wrapper.browsing.paging.do) == (True, "more")


def test_an_info_clue_follows_its_property(driver):
    clue, document = {"kind": "info", "property": "link"}, driver.studio.document
    opened(driver, driver.serve(listing([1])), rules(TITLE, LINK, clues=[clue]))
    document.edit("Rename", edits.rename(driver.wrapper, ("item", "link"), "page"))
    assert driver.wrapper.clues == (replace(Clue(**clue), property="page"),)
    document.edit("Delete", edits.delete(driver.wrapper, ("item", "page")))
    assert driver.wrapper.clues == ()


def test_a_detail_page_that_opens_by_a_click(driver):
    opening = "document.getElementById('box').innerHTML = '<p id=about>About ' + this.textContent + '</p>'"
    rows = "".join(f'<li><a onclick="{opening}">Item {n}</a></li>' for n in (1, 2, 3))
    opened(driver, driver.serve(f'<ul class="items">{rows}</ul><div id="box"></div>'), rules(next=None))
    driver.press("Detail pages")
    driver.answer("Click it in a browser")
    driver.click("li a")
    driver.wait(lambda: driver.js("document.getElementById('about')?.textContent") == "About Item 1")
    driver.click("#about")
    [title] = driver.wrapper.buckets[0].children
    assert (driver.wrapper.browser, title.click, len(title.follow), title.value_type) == (True, True, 1, "text")
