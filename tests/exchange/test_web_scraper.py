import json
import re
import shutil

import pytest

import studio
from studio.exchange.importers.importing import import_content
from studio.extract import extract
from studio.model import dumps
from studio.model.sequence import Action, Paging

SHOP = studio.Page(
    """<!doctype html><h1>Shop</h1>
    <div class=card data-n=1><h3>Größe one</h3><div><span>in</span></div><p>Price: <b>12.50</b> EUR</p>
      <a href=/1>More</a><img src=1.png><i title=x>red</i><i title=y>blue</i></div><aside>after</aside>
    <div class=card data-n=2><h3>Two</h3><span>out</span><p>Sold (out)</p></div>
    <table><thead><tr><th>Name<th>Town<th>Age<tbody><tr><td>Ann<td>Oslo<td>3<tr><td>Bo<td><td>4</table>
    <table class=odd><tr><td>A title<tr class=head><td>K<td>V<tr class=row><td>a<td>1</table>""",
    "https://shop.example/",
)


def selector(name, kind, css, *parents, **more):
    return {
        "id": name,
        "type": f"Selector{kind}",
        "selector": css,
        "parentSelectors": list(parents or ["_root"]),
        **more,
    }


def sitemap(*selectors, start="https://shop.example/", **more):
    return import_content(json.dumps({"_id": "shop", "startUrl": start, "selectors": selectors, **more}))


def in_cards(*selectors):
    name = selector("name", "Text", "h3", "card", multiple="false", delay="", regex="")
    imported = sitemap(selector("card", "Element", "div.card", multiple="true"), name, *selectors)
    assert imported.omitted == []
    return [{k: v for k, v in record.items() if k != "name"} for record in extract(imported.wrapper, SHOP).records]


@pytest.mark.parametrize(
    ("css", "texts"),
    [
        ("div span", ["in", None]),
        ("> span", [None, "out"]),
        ("p:contains('Price') b", ["12.50", None]),
        ('p:contains("(out)")', [None, "Sold (out)"]),
        ("p:contains(Price: 12)", ["Price: 12.50 EUR", None]),
        ("p:not(:contains(Price))", [None, "Sold (out)"]),
        ("p:has(b)", ["Price: 12.50 EUR", None]),
        ("h3:contains(Two) + span", [None, "out"]),
        ("i:first-of-type()", ["red", None]),
        ("i:last()", ["blue", None]),
        ("h3:first-child():not(:contains('a:b()'))", ["Größe one", "Two"]),
        ("i:eq(1)", ["blue", None]),
        ("i:last", ["blue", None]),
        ("i:eq(-2)", ["red", None]),
        ("i:gt(0)[title]", ["blue", None]),
        ("> :eq(1) span", ["in", None]),
        ("i[title!=x]", ["blue", None]),
        ("a[href=/1]", ["More", None]),
        ("+ aside", ["after", None]),
        (":header", ["Größe one", "Two"]),
        ("u, span:first", ["in", "out"]),
    ],
)
def test_selectors_are_jquerys(css, texts):
    assert [record["v"] for record in in_cards(selector("v", "Text", css, "card"))] == texts


def test_each_type_of_value():
    assert in_cards(
        selector("n", "ElementAttribute", "_parent_", "card", extractAttribute="data-n"),
        selector("price", "Text", "p", "card", regex=r"(\d+)\.(\d+)"),
        selector("word", "Text", "h3", "card", regex=r"\w+"),
        selector("double", "Text", "div", "card", regex=r"(i)\1?n"),
        selector("html", "HTML", "p", "card"),
        selector("more", "Link", "a", "card", multiple=False),
        selector("photo", "Image", "img", "card"),
        selector("tags", "Group", "i", "card", extractAttribute=""),
        selector("marks", "Group", "i:first", "card", extractAttribute="title"),
        selector("all", "Text", "i", "card", multipleType="singleColumnWithSeparator"),
    )[0] == {
        "n": "1",
        "price": "12.50",
        "word": "Gr",
        "double": "in",
        "html": "Price: <b>12.50</b> EUR",
        "more": "More",
        "more-href": "https://shop.example/1",
        "photo-src": "https://shop.example/1.png",
        "tags": ["red", "blue"],
        "marks": [{"marks-text": "red", "marks-title": "x"}],
        "all": ["red", "blue"],
    }


def test_tables():
    columns = [
        {"header": "Town", "name": "place", "extract": True},
        {"header": "Age", "name": "age", "extract": "false"},
    ]
    columns.append({"header": "Name", "name": "who", "extract": True})
    wrapper = sitemap(selector("t", "Table", "table", columns=columns, multiple=False)).wrapper
    assert extract(wrapper, SHOP).records == [{"place": "Oslo", "who": "Ann"}, {"place": None, "who": "Bo"}]
    rows = {"tableHeaderRowSelector": "tr.head", "tableDataRowSelector": "tr.row", "multiple": True}
    columns = [{"header": "V", "name": "v", "extract": True}, {"header": "Gone", "name": "gone", "extract": True}]
    wrapper = sitemap(selector("t", "Table", "table.odd", columns=columns, **rows)).wrapper
    assert extract(wrapper, SHOP).records == [{"v": "1", "gone": None}]


def test_values_beside_a_list_make_one_record_for_the_page():
    cards = selector("card", "Element", ".card", multiple=True), selector("name", "Text", "h3", "card")
    wrapper = sitemap(selector("title", "Text", "h1"), *cards).wrapper
    assert extract(wrapper, SHOP).records == [{"title": "Shop", "card": [{"name": "Größe one"}, {"name": "Two"}]}]


@pytest.mark.parametrize(
    ("pager", "parents"),
    [
        (selector("p", "Link", "a.next", "_root", "p", multiple=False), ("_root", "p")),
        (selector("p", "Link", "a[href*='page=']", "_root", "p", multiple=True), ("_root", "p")),
        (selector("p", "Pagination", "a.next[href*='page=']", "_root", "p", paginationType="auto"), ("p",)),
        (selector("p", "Pagination", "a[href*='page=']", "_root", "p", paginationType="linkFromHref"), ("_root", "p")),
    ],
)
def test_a_cycle_is_paging_and_links_are_followed(site, pager, parents):
    links = selector("book", "Link", "h3 a[href*='book/']", *parents, multiple=True)
    wrapper = sitemap(pager, links, selector("heading", "Text", "h1", "book"), start=[site.url + "books"]).wrapper
    records = list(studio.run(wrapper, delay=0))
    assert len(records) == len({record["book-href"] for record in records}) == 60
    assert all(record["heading"] == record["book"] for record in records)


def test_links_to_paged_lists_are_opened_as_lists(site):
    imported = sitemap(
        selector("shelf", "Link", "a[href$='books']", multiple=True),
        selector("p", "Pagination", "a.next", "shelf", "p", paginationType="linkFromHref"),
        selector("book", "Element", "h3:has(a[href*='book/'])", "p", multiple=True),
        selector("title", "Text", "a", "book"),
        start=site.url,
    )
    run = studio.run(imported.wrapper, delay=0)
    assert (len(list(run)), run.problems) == (60, [])
    assert [one.name for one in imported.omitted] == ["shelf"]


def test_ranges_start_the_run(site):
    wrapper = sitemap(selector("title", "Text", "h1"), start=site.url + "book/[1-5:2]").wrapper
    assert len(list(studio.run(wrapper, delay=0))) == 3


@pytest.mark.parametrize(
    ("kind", "more", "paging"),
    [
        ("ElementScroll", {}, Paging(do="scroll")),
        ("Element", {"scroll": "true"}, Paging(do="scroll")),
        ("ElementClick", {"clickType": "clickMore", "clickElementSelector": "button"}, Paging(do="more", css="button")),
    ],
)
def test_scrolling_and_clicking_use_a_browser(kind, more, paging):
    wrapper = sitemap(selector("c", kind, ".card", multiple=True, **more), selector("n", "Text", "h3", "c")).wrapper
    assert (wrapper.browser, wrapper.browsing.paging) == (True, paging)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_an_imported_login_and_scroll_run_in_a_browser(site, monkeypatch):
    actions = [
        {"type": "openUrl", "url": site.url + "login"},
        {"type": "textInput", "selector": "main input:not([type=hidden]):first", "value": "reader"},
        {"type": "passwordInput", "selector": "input[type=password]", "value": "reader"},
        {"type": "click", "selector": "main button"},
    ]
    books = selector("book", "ElementScroll", "li.book", multiple=True), selector("title", "Text", "h3", "book")
    imported = sitemap(*books, start=site.url + "members", websiteStateSetup={"enabled": True, "actions": actions})
    monkeypatch.setenv(re.search(r"STUDIO_\w+", str(imported.omitted))[0], "reader")
    assert len({record["title"] for record in studio.run(imported.wrapper, delay=0)}) == 60


def test_a_popup_link_is_clicked():
    wrapper = sitemap(selector("l", "PopupLink", "a", multiple=True), selector("n", "Text", "h1", "l")).wrapper
    assert wrapper.browser
    assert wrapper.buckets[0].children[1].click


def test_passwords_become_secret_names():
    actions = [
        {"type": "textInput", "selector": "#user", "value": "reader"},
        {"type": "passwordInput", "selector": "#a", "value": "hidden-1"},
        {"type": "textInput", "selector": "#Password", "value": "hidden-2"},
        {"type": "input", "selector": "#b", "value": "hidden-3"},
        {"type": "passwordInput", "selector": "((", "value": "hidden-4"},
        {"type": "click", "selector": "button"},
    ]
    setup = {"enabled": True, "actions": actions}
    imported = sitemap(
        selector("t", "Text", "h1"), start="https://me:hidden-5@shop.example/[1-3]", websiteStateSetup=setup
    )
    login = imported.wrapper.browsing.login
    assert login[:2] == (Action(do="go", text="https://shop.example/1"), Action(do="type", css="#user", text="reader"))
    assert [action.secret for action in login[2:]] == ["password", "password_2", "input", None]
    assert "hidden" not in dumps(imported.wrapper).decode() + str(imported.omitted)
    assert "STUDIO_SECRET_SHOP_EXAMPLE__PASSWORD2" in str(imported.omitted)


def test_what_is_not_carried_over_is_named():
    imported = sitemap(
        selector("1st", "Text", "h1", delay=500),
        selector("script", "ScriptData", "x"),
        selector("shown", "Text", "p:visible"),
        selector("bad", "Text", "p", regex="("),
        selector("lost", "Text", "p", "nobody"),
        selector("link", "Link", "a"),
        selector("other", "Text", "b", "link"),
        selector("inner pages", "Pagination", "a", "link", "inner pages"),
    )
    assert {one.name for one in imported.omitted} == {"1st", "script", "shown", "bad", "lost", "inner pages"}
    assert extract(imported.wrapper, SHOP).records[0]["_1st"] == "Shop"


def under_link(*selectors):
    """The imported link of each card, whose page has these selectors."""
    card, link = selector("card", "Element", "div.card", multiple=True), selector("more", "Link", "a", "card")
    imported = sitemap(card, link, *selectors, selector("says", "Text", "p", "review"))
    return imported.wrapper.buckets[0].children[1], [one.name for one in imported.omitted]


def test_paging_on_a_linked_page_goes_on_its_link():
    turn = selector("turn", "Link", "a.next", "more", "turn")
    link, omitted = under_link(turn, selector("review", "Element", "li", "more", "turn", multiple=True))
    assert (link.next.css, [prop.name for prop in link.follow], omitted) == ("a.next", ["review"], [])


def test_loading_more_on_a_linked_page_goes_on_its_link():
    how = {"multiple": True, "clickElementSelector": "#more", "clickType": "clickMore"}
    link, omitted = under_link(selector("review", "ElementClick", "li", "more", **how))
    assert (link.paging, omitted) == (Paging(do="more", css="#more"), [])


def test_one_element_behind_a_button_of_a_linked_page_is_clicked_for():
    link, _ = under_link(selector("review", "ElementClick", "div", "more", clickElementSelector="#show"))
    [button] = link.follow
    assert (button.css, button.click, button.follow[0].name) == ("#show", True, "review")
