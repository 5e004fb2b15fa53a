import pytest
import regex
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from studio.gui.discovery.bar import OfferBar
from studio.gui.discovery.panel import DiscoveryPanel
from tests.discover.pages import CARD, PLANTS, each, framed, wide_cards
from tests.gui.driver import LEFT, PLAIN

NEWS = "<ol>" + each('<li><a href="/news/{n}">Open day at {place}</a> <i>2024-05-0{n}</i></li>', 3) + "</ol>"


def offered(driver):
    driver.settle()
    bar = driver.shell.findChild(OfferBar)
    return bar.text.text() if bar.isVisible() else None


def tinted(driver, monkeypatch):
    painted = []
    highlight = driver.studio.picker.highlight

    def record(layer, nodes, *colour):
        if layer == "discover":
            painted[:] = nodes
        highlight(layer, nodes, *colour)

    monkeypatch.setattr(driver.studio.picker, "highlight", record)
    return painted


@pytest.fixture
def panel(driver):
    driver.load_html(framed(f"{NEWS}<ul>{each(CARD, 8)}</ul>").source)
    driver.press("Refine")
    return driver.shell.findChild(DiscoveryPanel)


def table(panel):
    content = panel.table.content
    return dict(zip((head.name for head in content.heads), content.rows[0], strict=True))


def change(driver, panel, heading, *path):
    header, at = panel.table.horizontalHeader(), list(table(panel)).index(heading)
    QTest.mouseClick(header.viewport(), LEFT, PLAIN, QPoint(header.sectionViewportPosition(at) + 20, 8))
    driver.choose(*path)


def test_one_click_takes_the_offered_table_and_undo_brings_the_offer_back(driver, shop):
    driver.load(f"{shop.url}books")
    assert offered(driver).startswith("Found 12 records: title, publisher, price")
    driver.press("Use this table")
    assert (driver.clicks, offered(driver), driver.wrapper.start) == (1, None, (f"{shop.url}books",))
    assert [record["price"] for record in driver.records()][:2] == [10.5, 23.99]
    driver.load(f"{shop.url}books?page=2")
    assert (offered(driver), len(driver.records())) == (None, 12)
    driver.studio.document.history.undo()
    assert offered(driver).startswith("Found 12 records")


def test_the_offer_follows_the_page_and_can_be_dismissed(driver, shop):
    driver.load(f"{shop.url}stock")
    assert offered(driver) == "Found 60 records: title, price, copies"
    driver.press("Dismiss the proposal")
    assert offered(driver) is None
    driver.trigger("Discover records")
    assert offered(driver) is not None
    driver.load(f"{shop.url}login")
    assert offered(driver) is None
    assert driver.shell.findChild(DiscoveryPanel).message.text().startswith("This page has no list")


def test_stepping_highlights_each_proposal(driver, monkeypatch):
    painted = tinted(driver, monkeypatch)
    driver.load_html(framed(f"{NEWS}<ul>{each(CARD, 8)}</ul>").source)
    assert len(painted) == 8
    driver.press("Next proposal")
    assert (offered(driver), len(painted)) == ("Found 3 records: title, date, link", 3)
    driver.press("Use this table")
    assert (len(driver.records()), painted) == (3, [])


def test_columns_are_changed_from_their_headings(driver, panel):
    change(driver, panel, "title", "Split")
    driver.type(" \n")
    change(driver, panel, "price", "Type", "Text")
    change(driver, panel, "price", "Merge with", "grower")
    change(driver, panel, "link", "Drop")
    change(driver, panel, "title_2", "Rename")
    driver.type("price\n")
    assert driver.top.fault.text() == "Another column is already called 'price'"
    driver.type("the rest\n", into="Name:")
    driver.press("Use this table")
    assert driver.records()[0] == {"title": "Sweet", "the rest": "cicely", "price": "Leeds $3.50"}


def test_settings_refine_and_a_refusal_keeps_the_table(driver, panel):
    before = table(panel)
    assert panel.tags.text() == "li, h3, a, span"
    driver.type("e\n", into="Alignment hint")
    assert "occurs 5 times in record 1" in panel.message.text()
    driver.type("9\n", into="Representatives")
    assert "records 1 to 8" in panel.message.text()
    driver.type("a, b\n", into="Text separators")
    assert "quotation marks" in panel.message.text()
    assert table(panel) == before
    driver.type('" "\n', into="Text separators")
    assert list(table(panel).values())[:2] == ["Sweet", "cicely"]
    driver.press("Reset")
    driver.type("li\n", into="Tag separators")
    assert "Leeds" in next(iter(table(panel).values()))
    driver.press("Reset")
    assert table(panel) == before


def test_heuristics_and_keywords_choose_another_list(driver, panel):
    driver.type("open\n", into="Keywords")
    for action in panel.heuristics.menu().actions():
        action.trigger()
    driver.settle()
    assert [a.text() for a in panel.heuristics.menu().actions() if a.isChecked()] == ["Query words"]
    assert offered(driver).startswith("Found 3 records")


def test_a_second_detail_page_gives_the_values_that_vary(driver, shop):
    driver.load(f"{shop.url}book/1")
    driver.trigger("Discover records")
    driver.press("Add sample page…")
    driver.type(f"{shop.url}book/2\n")
    driver.wait(lambda: offered(driver))
    driver.press("Use this table")
    assert driver.records()[0]["title"] == "Rain on Tin Roofs"


def test_the_structure_is_shown_and_exported(driver, panel, tmp_path):
    driver.press("Structure…")
    assert driver.widget("Structure").toPlainText().startswith("( <li> <h3> <a href={link}> {title} </a>")
    driver.answer(tmp_path / "plants.regex")
    driver.press("Export…")
    found = regex.finditer((tmp_path / "plants.regex").read_text("utf-8"), driver.studio.pages.page.document.html)
    assert [match["title"] for match in found] == PLANTS[:8]


def test_minor_columns_wait_behind_a_button(driver):
    driver.load_html(wide_cards())
    driver.press("Refine")
    panel = driver.shell.findChild(DiscoveryPanel)
    assert offered(driver).endswith(", and 2 more") and "author_link" not in table(panel)
    driver.press("2 more columns")
    driver.settle()
    assert "author_link" in table(panel)
    driver.press("Fewer columns")
    driver.settle()
    driver.press("Use this table")
    assert list(driver.records()[0]) == ["title", "author", "price", "rating", "link", "image"]
