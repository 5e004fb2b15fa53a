import pickle

import html5lib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.errors import PageError
from studio.page import Page, css_finder, grid_of, image_address, visible_text, xpath_finder, xpath_literal
from studio.page.text import spaced_text, tidy, visible_texts

TAGS = ["p", "b", "a", "div", "li", "table", "tr", "td", "pre", "script", "span", "noscript"]
SOUP = st.lists(
    st.sampled_from(
        [*(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")), "<br>", "x", " y ", "\n", "&nbsp;", "&amp;"]
    ),
    max_size=25,
).map("".join)


@pytest.mark.parametrize(
    ("title", "encoding", "header", "meta"),
    [
        ("価格", "shift_jis", "text/html; charset=Shift_JIS", ""),
        ("首页", "gbk", "text/html", "<meta charset=gb2312>"),
        ("Цена", "cp1251", 'text/html;charset="windows-1251"', "<meta charset=utf-8>"),
        ("“é”", "cp1252", "text/html; charset=iso-8859-1", ""),
        ("é", "utf-8-sig", "text/html; charset=iso-8859-1", ""),
        ("é", "utf-8", "text/html; charset=nonsense", ""),
        ("é", "utf-16", None, ""),
        ("£12.99 or £5", "cp1252", None, ""),
    ],
)
def test_bytes_are_decoded_as_a_browser_does(title, encoding, header, meta):
    page = Page(f"{meta}<title>{title}</title>".encode(encoding), content_type=header)
    assert page.title == title and page.source == f"{meta}<title>{title}</title>"


@settings(max_examples=200)
@given(SOUP)
def test_the_tree_is_html5libs(soup):
    theirs = html5lib.parse(soup, namespaceHTMLElements=False, scripting=True)
    assert [element.tag for element in Page(soup).document.iter_elements()] == [one.tag for one in theirs.iter()]


@given(SOUP)
def test_the_fast_ways_to_text_agree_with_the_plain_one(soup):
    nodes = Page(soup).document.select("*")
    assert visible_texts(nodes) == list(map(visible_text, nodes)) == [tidy(spaced_text(node)) for node in nodes]


def test_text_reads_as_on_screen():
    node = Page("<div> Un<i>lined</i>&nbsp;\n coat<script>x</script><p>One<br>two</p><pre>a\nb</pre></div>").document
    assert visible_text(node) == "Unlined coat One two a b"
    assert visible_text(node, lines=True) == "Unlined coat\nOne\ntwo\na\nb"


def test_a_very_deep_page_keeps_its_text():
    assert Page("<div>" * 5000 + "deep").text == "deep"


def test_templates_are_out_of_the_tree_and_shadow_roots_in():
    page = Page("<template><b>no</b></template><x-a><template shadowrootmode=open><b>yes</b></template></x-a>")
    assert [element.text for element in page.document.select("b")] == ["yes"]


def test_the_base_element_counts_and_without_any_base_links_stay():
    assert Page("<base href=/shop/>", "https://s.example/a/b").absolute("x") == "https://s.example/shop/x"
    assert Page("<base href=https://t.example/>").absolute("x") == "https://t.example/x"
    assert Page("<base href=/shop/>").absolute("../x") == "../x"
    assert Page("", "https://s.example/").absolute("//[bad") == "//[bad"


@pytest.mark.parametrize(
    ("html", "address"),
    [
        ("<img src=blank.gif data-src=real.jpg>", "real.jpg"),
        ('<img src="data:,x" srcset="s,1.jpg 200w, l,2.jpg 900w,m.jpg 400w">', "l,2.jpg"),
        ('<img srcset="a.jpg, b.jpg 2x">', "b.jpg"),
        ('<img src="data:,x">', None),
    ],
)
def test_the_real_address_of_an_image(html, address):
    assert image_address(Page(html).document.root) == address


def test_merged_cells_and_stacked_headings():
    page = Page(
        "<table><tr><th rowspan=2>Line<th colspan=2>Time<tr><th>In<th>Out<tr><td rowspan=0>N<td colspan=2>1<tr><td>2"
    )
    grid = grid_of(page.document.select_one("tr"), page.grids)
    assert grid.headings == ["Line", "Time In", "Time Out"]
    assert [[cell.text for cell in cells] for cells in grid.rows.values()][2:] == [["N", "1", "1"], ["N", "2"]]


def test_a_leading_combinator_means_the_nodes_own_children():
    holder = Page("<div><b title='a,>'>1</b><p><b>2</b><i>3</i></p><i>4</i></div>").document.select_one("div")
    assert [node.text for node in css_finder("> b[title='a,>'], > i").every(holder)] == ["1", "4"]


@given(st.text("a'\" "))
def test_any_text_can_stand_in_xpath(text):
    assert xpath_finder(xpath_literal(text)).first(Page("").document) == text


def test_what_is_no_page_is_refused(monkeypatch):
    with pytest.raises(PageError, match="not HTML"):
        assert Page(b"%PDF-1.7").document
    monkeypatch.setattr("studio.page.page.PAGE_BYTES", 3)
    with pytest.raises(PageError, match="larger than the limit"):
        Page("<p>x")


def test_a_page_can_go_to_another_process():
    page = pickle.loads(pickle.dumps(Page("<title>a</title>", "https://s.example/")))
    assert (page.title, page.url) == ("a", "https://s.example/")
