"""The three panes and the preview as one: picking, selecting, tints, frames and scripts."""

import json
import os
import signal

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from studio.model import Property, Wrapper
from tests.gui.driver import Pages, pause

CTRL = Qt.KeyboardModifier.ControlModifier
Key = Qt.Key


def listing(count, word="Item"):
    rows = (
        f'<li class="row"><h3><a href="/{n}">{word} {n}</a></h3><span class="price">${n}</span></li>'
        for n in range(count)
    )
    return f'<ul class="rows">{"".join(rows)}</ul>'


ROW = Property(
    name="row", css="li", many=True, children=(Property(name="title", css="h3"), Property(name="price", css=".price"))
)


@pytest.fixture
def mapped(driver):
    driver.load_html(listing(700))
    driver.studio.document.edit("Map", Wrapper(buckets=(ROW,)))
    driver.settle()
    return driver


def outlined(driver, frame=0):
    """The texts of the elements that have the red border."""
    is_red = "(one) => one.effect.getKeyframes()[0].outline?.includes('229')"
    return driver.js(f"document.getAnimations().filter({is_red}).map((one) => one.effect.target.textContent)", frame)


def in_view(driver, css, index):
    top = driver.js(f"document.querySelectorAll('{css}')[{index}].getBoundingClientRect().top")
    return 0 <= top < driver.js("innerHeight")


def test_selecting_in_any_pane_selects_in_the_others(mapped):
    mapped.trigger("Page tree")
    dom, buckets, table = mapped.bench.dom.tree, mapped.bench.buckets.tree, mapped.shell.show_panel("preview").table

    def shown():
        cell = table.currentIndex()
        return outlined(mapped), dom.currentItem().node.text, buckets.currentItem().text(0), cell.data()

    mapped.click(".price", 3)
    assert shown() == (["$3"], "$3", "price", "$3")
    mapped.click_property("row", "title")
    assert shown() == (["Item 0"], "Item 0", "title", "Item 0")
    mapped.click_item(table, table.model().index(650, 1))
    assert shown() == (["$650"], "$650", "price", "$650")
    assert in_view(mapped, ".price", 650)
    mapped.click_item(dom, dom.branch_of(mapped.studio.pages.rendered.document.select("h3")[420]))
    assert shown() == (["Item 420"], "Item 420", "title", "Item 420")
    assert in_view(mapped, "h3", 420)

    tinted = "getComputedStyle(document.querySelectorAll('.price')[420]).boxShadow"
    assert mapped.wait(lambda: "inset" in mapped.js(tinted))
    assert buckets.rows["row", "price"].text(2) == "700"


def test_picking_neither_triggers_nor_changes_the_page(driver):
    events = "click mousedown mouseup pointerdown mouseover keydown contextmenu submit change"
    spy = f"<script>heard = []; for (const type of '{events}'.split(' ')) addEventListener(type, () => heard.push(type), true)</script>"
    address = driver.load_html(f"{spy}{listing(4)}<form action=/sent><input type=checkbox><button>Send</button></form>")
    before = driver.js("document.documentElement.outerHTML")
    for css in ("a", "input", "button"):
        driver.click(css, modifier=CTRL)
    driver.click(".price")
    driver.key(Key.Key_Up)
    QTest.mouseMove(driver.studio.browser.view.focusProxy(), driver.point("a", 2))
    assert driver.wait(
        lambda: driver.js("getComputedStyle(document.querySelectorAll('a')[2]).outlineStyle") == "dashed"
    )
    assert (driver.js("heard"), driver.js("document.querySelector('input').checked")) == ([], False)
    assert driver.studio.browser.url == address
    assert driver.js("document.documentElement.outerHTML") == before

    driver.serve("<p>Two", "/2")
    driver.press("Browse")
    driver.arrive(lambda: driver.click("a", 2))
    assert driver.studio.browser.url.endswith("/2")
    driver.arrive(lambda: driver.press("Back"))
    assert len(driver.records()) == 4


def test_keys_and_the_breadcrumb_step_through_the_tree(driver):
    driver.trigger("Page tree")
    driver.load_html(listing(3))
    driver.click("a", 1, modifier=CTRL)
    for key, text in (
        (Key.Key_Up, "Item 1"),
        (Key.Key_Right, "$1"),
        (Key.Key_Up, "Item 1$1"),
        (Key.Key_Left, "Item 0$0"),
    ):
        driver.key(key)
        assert outlined(driver) == [text]
    driver.press("ul.rows ›")
    driver.press("Select the first child (Down)")
    driver.key(Key.Key_Down)
    assert driver.wrapper.buckets == ()
    driver.key(Key.Key_Return)
    assert [list(record.values()) for record in driver.records()] == [["Item 0"], ["Item 1"], ["Item 2"]]


def test_a_click_goes_through_a_stretched_link_and_not_to_empty_space(driver):
    driver.load_html(
        "<style>li {position: relative} a::after {content: ''; position: absolute; inset: 0}</style>" + listing(3)
    )
    driver.click_at(driver.point("a") - QPoint(53, 0))
    assert (driver.studio.selection.node.tag, driver.wrapper.buckets) in (("ul", ()), ("li", ()))
    driver.click(".price", 1)
    assert driver.records() == [{"price": 0}, {"price": 1}, {"price": 2}]


def test_the_dom_tree_is_lazy_and_searchable(mapped):
    mapped.trigger("Page tree")
    dom = mapped.bench.dom
    assert sum(1 for _ in dom.tree.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)) < 20
    for kind, query, count, text in (
        ("Text", "item 69", "1 of 11", "Item 69"),
        ("CSS", "li + li .price", "1 of 699", "$1"),
        ("XPath", "//a[.='Item 7']/@href", "1 of 1", "Item 7"),
    ):
        dom.kind.setCurrentText(kind)
        mapped.type(query, into="Find")
        assert (dom.count.text(), dom.tree.currentItem().node.text) == (count, text)
    assert [branch.text(0) for branch in dom.tree.currentItem().fill()] == ["@href = /7", "“Item 7”"]
    mapped.type("//a[", into="Find")
    assert dom.count.text() == "Invalid XPath"


def test_the_preview_as_text_and_on_the_clipboard(mapped):
    pane = mapped.shell.show_panel("preview")
    pane.table.selectRow(2)
    mapped.key(Key.Key_C, CTRL, pane.table)
    assert QGuiApplication.clipboard().text().splitlines() == ["title\tprice", "Item 2\t$2"]
    mapped.press("Copy")
    assert len(QGuiApplication.clipboard().text().splitlines()) == 701
    mapped.press("JSON")
    assert json.loads(pane.text.toPlainText())[:5] == mapped.records()[:5]
    mapped.press("XML")
    assert "<title>Item 1</title>" in pane.text.toPlainText()


def test_the_preview_covers_every_sample_and_a_cell_opens_its_page(driver):
    other, wrong = driver.serve(listing(3, "Other")), driver.serve("<p>Please sign in")
    first = driver.load_html(listing(2))
    driver.studio.document.edit("Map", Wrapper(buckets=(ROW,), samples=(first, other, wrong, f"{first}/gone")))
    driver.settle()
    pane = driver.shell.show_panel("preview")
    assert pane.status.text() == "5 rows on 3 pages  ·  1 page not recognised"
    assert driver.widget("4 sample pages (1 not loaded)")
    driver.arrive(lambda: driver.click_item(pane.table, pane.table.model().index(3, 0)))
    assert (driver.studio.browser.url, outlined(driver)) == (other, ["Other 1"])
    driver.trigger("Add or remove this sample page")
    assert other not in driver.wrapper.samples


def test_scripts_that_only_decorate_and_reorder_leave_the_wrapper_on_plain_http(driver):
    script = """<script>const list = document.querySelector("ul"), box = document.createElement("div");
    list.append(...[...list.children].reverse()); list.replaceWith(box); box.append(document.createElement("hr"), list);
    for (const row of list.children) { row.className = "ready"; row.prepend(document.createElement("span")); }</script>"""
    driver.load_html(listing(5) + script)
    driver.click(".price", 1)
    assert driver.studio.selection.node.text == "$3"
    assert [record["price"] for record in driver.records()] == [0, 1, 2, 3, 4]
    assert not driver.wrapper.browser


def test_a_value_that_a_script_fills_in_needs_a_browser(driver):
    driver.load_html(listing(8).replace("$", "") + "<p>a<p>b" * 20)
    driver.click("a")
    driver.js("document.querySelectorAll('.price').forEach((one) => one.textContent = '$9' + one.textContent)")
    driver.click(".price")
    assert driver.wrapper.browser
    assert driver.records()[1]["price"] == 91
    assert any("runs will use a browser" in text for text in driver.banners())
    driver.press("Undo")
    assert (driver.wrapper.browser, driver.banners()) == (False, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_page_that_declares_no_encoding_reads_the_same_on_screen_and_in_the_scraper(driver, encoding):
    driver.load_html(f"<!--{' ' * 70000}-->{listing(3, 'Café crème')}".encode(encoding))
    driver.click("a")
    assert (driver.records()[0], driver.wrapper.browser) == ({"title": "Café crème 0"}, False)


def test_the_answer_to_a_post_is_not_asked_for_again(driver, shop):
    driver.load(f"{shop.url}login")
    driver.press("Browse")
    for field in ("input:not([type=password], [type=search], [name=q])", "[type=password]"):
        driver.click(field)
        driver.type("wrong")
    driver.arrive(lambda: driver.key(Key.Key_Return))
    assert (driver.studio.pages.served, driver.studio.pages.watcher.refusal) == (None, "")
    assert driver.studio.pages.page.document.select_one("[type=password]")


def test_the_page_is_fetched_with_the_browsers_cookies(driver, shop):
    driver.load(f"{shop.url}books")
    driver.js(f"document.cookie = '{shop.session}; path=/'")
    driver.wait(driver.studio.browser.cookies)
    driver.load(f"{shop.url}members")
    assert driver.studio.pages.served.url == f"{shop.url}members"


def test_other_samples_of_a_wrapper_that_needs_a_browser_are_rendered(driver):
    built = "<body><script>document.body.innerHTML = {!r}</script>".format
    other = driver.serve(built(listing(3, "Other")))
    first = driver.load_html(built(listing(2)))
    driver.studio.document.edit("Map", Wrapper(buckets=(ROW,), browser=True, samples=(first, other)))
    assert driver.wait(lambda: driver.shell.show_panel("preview").status.text() == "5 rows on 2 pages")


def test_an_application_that_changes_its_address_is_read_again(driver):
    driver.serve(listing(2, "Second"), "/second")
    driver.load_html(listing(3))
    driver.click("a")
    turn = f"history.pushState(0, '', '/second'), document.body.innerHTML = {listing(2, 'Second')!r}"
    driver.arrive(lambda: driver.js(turn))
    assert driver.records() == [{"title": "Second 0"}, {"title": "Second 1"}]


def test_picks_reach_into_a_frame_of_another_origin(driver):
    driver.trigger("Page tree")
    other = Pages()
    other.pages["/"] = listing(3, "Framed")
    driver.load_html(f"<h1>Outer</h1><iframe src='{other.url.replace('127.0.0.1', 'localhost')}/' height=280></iframe>")
    driver.click("a", 1, frame=1)
    other.close()
    assert [list(record.values()) for record in driver.records()] == [["Framed 0"], ["Framed 1"], ["Framed 2"]]
    assert driver.wrapper.browser
    assert outlined(driver, 1) == ["Framed 1"]
    assert driver.bench.dom.tree.currentItem().node.text == "Framed 1"
    assert driver.js("Object.values(wrapperStudio.painted()).filter(Boolean)", 1, own=True) == [3, 3]


def test_picks_reach_into_open_shadow_roots(driver):
    fill = (
        "(card, n) => card.attachShadow({mode: 'open'}).innerHTML = `<p class=name>Card ${n}</p><p><slot></slot></p>`"
    )
    driver.load_html(
        "<x-card><b>Kept</b></x-card>" * 3 + f"<script>document.querySelectorAll('x-card').forEach({fill})</script>"
    )
    driver.click(".name", 2)
    driver.click("b")
    assert [list(record.values()) for record in driver.records()] == [[f"Card {n}", "Kept"] for n in range(3)]
    assert driver.wrapper.browser


def test_each_element_of_a_tree_that_no_parser_would_build_keeps_its_identity(driver):
    build = """const add = (to, tag, text) => to.appendChild(Object.assign(document.createElement(tag), {textContent: text}));
    add(add(add(document.body, "p", "one"), "div", "two"), "p", "three");
    add(add(document.body, "a", "four"), "a", "five");
    add(add(add(document.body, "table", ""), "tr", ""), "td", 'six data-studio-node="a.1"');
    add(document.querySelector("table"), "div", "seven");"""
    driver.load_html(f"<body><script>{build}</script>")
    for css in ("body > p", "p > div", "div > p", "a > a", "td", "table > div"):
        driver.click(css, modifier=CTRL)
        assert driver.studio.selection.node.text == driver.js(f"document.querySelector('{css}').textContent")


def test_a_page_cannot_forge_a_click(driver):
    driver.load_html(listing(3))
    driver.js("document.querySelector('.price').click(), console.debug(JSON.stringify({kind: 'pick', id: '0'}))")
    pause(100)
    assert driver.js("typeof wrapperStudio") == "undefined"
    assert (driver.studio.selection.node, driver.wrapper.buckets) == (None, ())


def test_a_crashed_renderer_loses_no_edit(driver):
    driver.load_html(listing(3))
    driver.click(".price")
    wrapper = driver.wrapper
    os.kill(driver.studio.browser.page.renderProcessPid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    driver.wait(lambda: any("crashed" in text for text in driver.banners()))
    driver.arrive(lambda: driver.press("Reload"))
    assert driver.wrapper == wrapper
    driver.click("a")
    assert driver.records()[2] == {"price": 2, "title": "Item 2"}


def test_a_page_that_cannot_be_opened_says_why(driver):
    driver.studio.browser.open(f"{driver.server.url}/nothing")
    assert "error 404" in driver.wait(driver.banners)[0]
    driver.type("javascript:alert(1)\n", into="Address")
    assert "neither a web address nor a file" in driver.banners()[-1]
