"""Clicks, corrections, and mapping by hand."""

from PySide6.QtCore import Qt

from studio.gui.buckets.tree import TYPE
from studio.model import Property, Wrapper, edits
from tests.gui.driver import RIGHT

SHIFT = Qt.KeyboardModifier.ShiftModifier
NAMES = ("Green tea", "Dark rum", "Oat milk", "Red wine", "Cold brew")
CARD = (
    '<li class="item" id="row{0}"><h3 class="name" id="name{0}">{1}</h3>'
    '<p class="facts">Size: <i>about</i> {0}0 cl<span class="f price" data-sku="k{0}">${0}.50</span></p></li>'
)
CARDS = "".join(CARD.format(number, name) for number, name in enumerate(NAMES, 1))
PAGE = f'<div id="head"><h1 id="title" class="big">Drinks</h1><b class="tag">new</b><b class="tag">cheap</b></div><ul>{CARDS}</ul>'


def column(driver, at=0):
    return [list(record.values())[at] for record in driver.records()]


def types(driver):
    tree = driver.bench.buckets.tree
    assert not tree.isColumnHidden(TYPE)
    return {trail[-1]: row.text(TYPE) for trail, row in tree.rows.items()}


def start_by_hand(driver, *names):
    driver.load_html(PAGE)
    driver.trigger("New bucket")
    for name in reversed(names):
        driver.click_property("bucket", button=RIGHT)
        driver.choose("Create", "As Child")
        driver.type(f"{name}\n", into="Property name")


def test_a_click_makes_the_list_and_a_second_adds_a_column(driver):
    driver.trigger("Page tree")
    address = driver.load_html(PAGE)
    driver.click("h3", 1)
    driver.click(".price", 3)
    assert driver.records()[4] == {"name": "Cold brew", "price": 5.5}
    assert driver.wrapper.start == driver.wrapper.samples == (address,)
    assert not driver.wrapper.browser
    assert types(driver) == {"item": "-id+class", "name": "-id+class", "price": "+class"}
    driver.click("h3", 4)
    assert len(driver.records()[0]) == 2
    assert driver.studio.selection.trail[-1] == "name"


def test_a_part_of_a_column_can_become_a_column_of_its_own(driver):
    driver.load_html(PAGE)
    driver.click(".facts")
    driver.click(".price")
    assert column(driver, 1) == [1.5, 2.5, 3.5, 4.5, 5.5]


def test_quick_clicks_are_all_learnt(driver):
    driver.load_html(PAGE)
    for css in ("h3", ".price", "i"):
        driver.bench.clicks.collect(driver.studio.pages.page.document.select_one(css))
    assert list(driver.records()[0].values()) == ["Green tea", 1.5, "about"]


def test_a_wrong_match_is_excluded_and_a_missed_one_included(driver):
    advert = '<li class="item advert"><h3 class="name">Buy now</h3></li>'
    driver.load_html(f"<ul>{CARDS}{advert}</ul>")
    bucket = Property(name="item", css="li", many=True, children=(Property(name="name", css="h3"),))
    driver.studio.document.edit("Map", Wrapper(buckets=(bucket,)))
    driver.click("h3", 5, modifier=SHIFT)
    assert column(driver) == list(NAMES)
    driver.click("h3", 5)
    assert driver.records() == [{"name": name} for name in (*NAMES, "Buy now")]
    driver.press("Wrong one")
    driver.click("h3", 5)
    assert column(driver) == list(NAMES)


def test_a_missed_value_in_another_layout_joins_its_column(driver):
    driver.load_html(f'<ul>{CARDS}<li class="item"><h3 class="name">Cider</h3><em>$9.00</em></li></ul>')
    driver.click("h3")
    driver.click(".price")
    assert "1 missing value" in driver.shell.show_panel("preview").status.text()
    driver.press("Missed one")
    driver.click("em")
    assert column(driver, 1) == [1.5, 2.5, 3.5, 4.5, 5.5, 9]


def test_other_rules_show_their_counts_on_every_sample(driver):
    other = driver.load_html(f"<ul>{CARDS}{CARDS}</ul>")
    driver.click("h3")
    driver.load_html(PAGE)
    assert driver.wrapper.samples == (other,)
    driver.click_property(*next(iter(driver.bench.buckets.tree.rows)))
    before = driver.wrapper.buckets[0].expression
    driver.press("Other rules")
    rules = driver.widget("Rules")
    assert [rules.topLevelItem(0).text(at) for at in range(3)] == [before, "5", "10"]
    chosen = rules.topLevelItem(1).text(0)
    driver.click_item(rules, rules.topLevelItem(1))
    driver.press("Use this rule")
    assert driver.wrapper.buckets[0].expression == chosen != before


def test_dates_that_could_be_read_two_ways_are_asked_about(driver):
    driver.load_html(
        "".join(f"<div class=day><h3>Fair {n}</h3><span class=date>0{n}/02/2024</span></div>" for n in (3, 4, 5))
    )
    driver.click(".date")
    driver.press("Day first")
    assert column(driver) == ["2024-02-03", "2024-02-04", "2024-02-05"]


def test_map_data_takes_text_a_text_node_or_an_attribute_and_a_replica_repeats(driver):
    start_by_hand(driver, "name", "size", "sku")
    for name, css, part in (
        ("name", "h3", "Text:"),
        ("size", ".facts", "Text node: 10 cl"),
        ("sku", ".price", "@data-sku"),
    ):
        driver.click_property("bucket", name)
        driver.right_click(css)
        driver.choose("Map by hand", "Map Data", part)
    assert driver.records() == [{"name": "Green tea", "size": "10 cl", "sku": "k1"}]
    driver.click_property("bucket", "name")
    driver.right_click("h3", 1)
    driver.choose("Map by hand", "Map Data", "Text:")
    assert driver.records() == [{"name": name, "size": f"{n}0 cl", "sku": f"k{n}"} for n, name in enumerate(NAMES, 1)]


def test_map_freeformat_prefers_the_id_until_the_node_repeats(driver):
    start_by_hand(driver, "name")
    driver.right_click("h3")
    driver.choose("Map by hand", "Map FreeFormat")
    assert types(driver) == {"bucket": "null", "name": "+id-class"}
    driver.right_click("h3", 2)
    driver.choose("Map by hand", "Map Replica")
    assert types(driver)["name"] == "-id+class"
    assert column(driver) == list(NAMES)


def test_recognize_freeformat_in_the_dom_tree_and_choose_marks(driver):
    driver.trigger("Page tree")
    driver.load_html(PAGE)
    tree = driver.bench.dom.tree
    driver.click_item(tree, tree.branch_of(driver.studio.pages.rendered.document.select_one("#head")), RIGHT)
    driver.choose("Map by hand", "Recognize FreeFormat")
    assert types(driver) == {"head": "+id", "title": "+id-class", "tag": "+class", "tag_2": "+class"}
    assert driver.records() == [{"title": "Drinks", "tag": "new", "tag_2": "cheap"}]

    for expected, rule in (("-id+class", ".big"), ("null", None)):
        driver.click_property("head", "title", double=True)
        driver.press("class")
        driver.press("OK")
        assert (types(driver)["title"], edits.get(driver.wrapper, ("head", "title")).css) == (expected, rule)
    driver.click_property("head", "tag", button=RIGHT)
    driver.choose("Clear FreeFormat")
    assert types(driver)["tag"] == "null"


def test_an_attribute_in_the_dom_tree_is_mapped_as_such(driver):
    driver.trigger("Page tree")
    start_by_hand(driver, "sku")
    tree = driver.bench.dom.tree
    price = tree.branch_of(driver.studio.pages.rendered.document.select_one(".price"))
    price.setExpanded(True)
    driver.click_item(tree, next(one for one in price.branches if one.attribute == "data-sku"), RIGHT)
    driver.choose("Map by hand", "Map Data")
    assert driver.records() == [{"sku": "k1"}]


def test_clicks_on_a_detail_page_go_into_the_link(driver, shop):
    driver.load(f"{shop.url}books")
    driver.click("h3 a")
    driver.right_click("h3 a")
    driver.choose("Collect its link")
    link, first = driver.studio.selection.trail, driver.records()[0]
    driver.arrive(lambda: driver.studio.pages.enter(link, {first[link[-1]]: first}))
    driver.click("#summary")
    summary = driver.js("document.querySelector('#summary').textContent")
    assert [prop.name for prop in edits.get(driver.wrapper, link).follow] == ["summary"]
    driver.arrive(lambda: driver.press("Back to the list"))
    table = driver.shell.show_panel("preview").table.model()
    assert table.index(0, 2).data() == summary
    assert table.index(11, 2).data() == "filled in by the run"
