"""The bucket tree's menu, its edit area and the property dialog."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QTabWidget

from studio.gui.buckets.commands import ALONE, WHOLE
from studio.gui.buckets.dialog import ONLY, TOO
from studio.model import Property, Wrapper, edits, walk
from tests.gui.driver import LEFT, PLAIN, RIGHT

PAGE = """<ul id=list>
<li class=item><h3 id=t1 class=name><a href=/a>Tea</a></h3><p class=facts><b>Code 17</b> <img src=/t.png></p></li>
<li class=item><h3 id=t2 class=name><a href=/b>Rum</a></h3><p class=facts><b>Code 23</b> <img src=/r.png></p></li>
<li class=item><p class=facts><b>Code 99</b></p></li></ul>"""
FACTS = Property(name="facts", css=".facts", children=(Property(name="code", css="b"),))
ITEM = Property(name="item", css="li", many=True, children=(Property(name="title", css="h3"), FACTS))


@pytest.fixture
def mapped(driver):
    driver.load_html(PAGE)
    driver.studio.document.edit("Map", Wrapper(buckets=(ITEM,)))
    driver.settle()
    return driver


def names(driver):
    return ["/".join(trail[1:]) for trail, _ in walk(driver.wrapper.buckets)][1:]


def keys(driver):
    return [prop.name for _, prop in walk(driver.wrapper.buckets) if prop.key]


def edit(driver, *trail, tab=0):
    driver.click_property(*trail, double=True)
    driver.top.findChild(QTabWidget).setCurrentIndex(tab)
    driver.settle()


def test_create_before_after_and_as_child(mapped):
    for place, name, at in (
        ("Before", "a", "title"),
        ("After", "b", "title"),
        ("As Child", "c", "facts"),
        ("As Child", "d", "title"),
    ):
        mapped.click_property("item", at, button=RIGHT)
        mapped.choose("Create", place)
        mapped.type(name, into="Property name")
        mapped.press("OK")
    assert names(mapped) == ["a", "title", "title/d", "b", "facts", "facts/c", "facts/code"]
    for _ in range(4):
        mapped.press("Undo")
    assert mapped.wrapper.buckets == (ITEM,)
    mapped.press("Redo")
    assert names(mapped)[0] == "a"


def test_delete_asks_about_the_children(mapped):
    mapped.answer(None, ALONE, WHOLE)
    for expected in (["title", "facts", "facts/code"], ["title", "code"]):
        mapped.click_property("item", "facts", button=RIGHT)
        mapped.choose("Delete")
        assert names(mapped) == expected
    assert mapped.records()[1] == {"title": "Rum", "code": "Code 23"}
    mapped.click_property("item")
    mapped.key(Qt.Key.Key_Delete, target=mapped.bench.buckets.tree)
    assert mapped.wrapper.buckets == ()


def test_the_edit_area_renames_when_focus_leaves(mapped):
    mapped.click_property("item", "title")
    mapped.type("商品 名", into="Name")
    assert names(mapped)[0] == "title"
    mapped.click_property("item", "facts", "code")
    assert list(mapped.records()[0]) == ["商品 名", "facts"]
    assert mapped.studio.selection.trail == ("item", "facts", "code")
    for wrong, cause in (("商品_名\n", "already in use"), ("1st\n", "cannot start with")):
        mapped.type(wrong, into="Name")
        assert cause in mapped.bench.buckets.fault.text()
    assert names(mapped)[-1] == "facts/code"


def test_a_drop_reorders(mapped):
    tree = mapped.bench.buckets.tree
    mapped.click_property("item", "facts")
    target = QPointF(tree.visualItemRect(tree.rows["item", "title"]).topLeft()) + QPointF(20, 2)
    data = tree.mimeData([tree.currentItem()])
    tree.dropEvent(QDropEvent(target, Qt.DropAction.MoveAction, data, LEFT, PLAIN))
    assert list(mapped.records()[0]) == ["facts", "title"]
    mapped.trigger("Move down")
    assert mapped.wrapper.buckets == (ITEM,)


def test_keys_spread_to_containers_and_drop_records(mapped):
    for trail in (("item", "title"), ("item", "facts", "code")):
        edit(mapped, *trail)
        mapped.press("key")
        mapped.press("OK")
    assert keys(mapped) == ["item", "title", "facts", "code"]
    assert "1 row dropped" in mapped.shell.show_panel("preview").status.text()

    edit(mapped, "item")
    mapped.press("key")
    mapped.press("OK")
    assert "stays a key" in mapped.top.fault.text()
    mapped.press("Cancel")

    mapped.answer(TOO, ONLY)
    for trail, left in ((("item", "facts", "code"), ["item", "title"]), (("item", "title"), ["item"])):
        edit(mapped, *trail)
        mapped.press("key")
        mapped.press("OK")
        assert keys(mapped) == left


def test_clue_ticks_url_and_the_value_is_absolute(mapped):
    edit(mapped, "item", "title")
    mapped.press("clue")
    assert mapped.widget("url").isChecked()
    mapped.press("OK")
    assert edits.get(mapped.wrapper, ("item", "title")).clue
    assert mapped.records()[0]["title"] == f"{mapped.server.url}/a"


def test_block_options(mapped):
    mapped.studio.document.edit(
        "Map", edits.put(mapped.wrapper, ("item", "facts"), Property(name="facts", css=".facts"))
    )
    edit(mapped, "item", "facts")
    mapped.press("block")
    mapped.press("OK")
    wanted = {
        "All": '<p class="facts"><b>Code 17</b> <img src="/t.png"></p>',
        "Image": [f"{mapped.server.url}/t.png"],
        "Text": "Code 17",
        "XPath": "/t.png",
    }
    for option, value in wanted.items():
        edit(mapped, "item", "facts")
        mapped.press("Block options")
        mapped.press(option)
        if option == "XPath":
            mapped.type("img/@src", into="Block XPath")
        mapped.press("OK")
        mapped.press("OK")
        assert mapped.records()[0]["facts"] == value


def test_hidden_parts_are_read_when_asked_for(mapped):
    mapped.load_html(PAGE.replace("Tea", "Tea<span hidden> from Assam</span>"))
    assert mapped.records()[0]["title"] == "Tea"
    edit(mapped, "item", "title", tab=1)
    mapped.press("Include hidden parts")
    mapped.press("OK")
    assert mapped.records()[0]["title"] == "Tea from Assam"


def test_a_rule_is_counted_as_it_is_typed(mapped):
    edit(mapped, "item", "title", tab=1)
    count = mapped.widget("Matches")
    assert count.text().startswith("2 matches")
    mapped.type("b[", into="Rule")
    assert count.property("role") == "error"
    mapped.press("OK")
    assert "title" in mapped.top.fault.text()
    mapped.type("b", into="Rule")
    assert count.text().startswith("3 matches")
    mapped.key(Qt.Key.Key_Down, target=mapped.widget("Rule language"))
    mapped.press("OK")
    assert edits.get(mapped.wrapper, ("item", "title")).xpath == "descendant::b"
    assert mapped.records()[2]["title"] == "Code 99"


def test_clean_up_shows_before_and_after(mapped):
    edit(mapped, "item", "facts", "code", tab=2)
    values = mapped.widget("Before and after")
    mapped.press("Cut")
    mapped.type("(", into="cut pattern")
    assert mapped.top.findChild(QTabWidget).currentWidget().fault.isVisible()
    mapped.type(r"\d+", into="cut pattern")
    mapped.press("Replace")
    mapped.type("^", into="replace pattern")
    mapped.type("4", into="replace text")
    assert [values.topLevelItem(0).text(at) for at in (0, 1)] == ["Code 17", "417"]
    mapped.press("OK")
    mapped.key(Qt.Key.Key_Down, target=mapped.widget("Kind of value"))
    assert mapped.records()[0]["facts"] == {"code": 417}
