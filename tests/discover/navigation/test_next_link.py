import pytest
from hypothesis import given
from hypothesis import strategies as st

import studio
from studio.discover.navigation.next_link import next_element

HERE = "https://s.example/list?page=2"


def found(html, url=HERE):
    link = studio.next_link(studio.Page(html, url))
    return link and link.removeprefix("https://s.example")


@pytest.mark.parametrize(
    "label",
    [
        "Next »",
        "next 20 results",
        "Nächste Seite",
        "Page suivante",
        "Следующая",
        "下一页",
        "次へ >",
        "التالي",
        "다음",
        "Older posts",
        "Más antiguos",
        "Articles plus anciens",
    ],
)
def test_next_in_many_languages(label):
    assert found(f"<a href=/a>« Previous</a> <a href=/b>{label}</a> <a href=/c>Last</a>") == "/b"


@pytest.mark.parametrize(
    "html",
    [
        "<link rel=next href=/b>",
        "<a href=/b><img src=i.gif alt='Next page'></a>",
        "<ul class=pagination><li class=next><a href=/b><i></i></a></ul>",
        "<div class=pager><a href=/a>‹</a> <a href=/b>›</a> <a href=/c>»</a></div>",
        "<p><a href=/a>1-10</a> <b>11-20</b> <a href=/b>21-30</a> <a href=/c>31-40</a>",
        "<p>Pages: 1 <a href=/b>2</a> <a href=/c>3</a>",
        "<p><a href=/a>1</a> <a href=?page=2>2</a> <a href=/b>3</a> <a href=/c>»</a>",
    ],
)
def test_next_without_a_word(html):
    assert found(html) == "/b"


@pytest.mark.parametrize(
    "html",
    [
        "<a href=/b>The next big thing in gardening</a>",
        "<a href='?page=2#top'>Next</a>",
        "<li class=disabled><a href=/b>Next</a>",
        "<a href='javascript:go(3)'>Next</a>",
        "<div class=carousel><a href=/b>Next</a></div>",
        "<a href=https://other.test/>Next</a>",
        "<a href='?page=1'>Newer posts</a>",
        "<table>"
        + "".join(
            "<tr>" + "".join(f"<td><a href=/d/{w * 7 + d}>{w * 7 + d}</a>" for d in range(2, 9)) for w in range(4)
        ),
    ],
)
def test_what_only_looks_like_a_next_link(html):
    assert found(html) is None


@given(st.integers(2, 12), st.data(), st.sampled_from(["<b>{}</b>", "[{}]", "<a class=active href=#>{}</a>"]))
def test_a_numbered_pager_steps_to_its_end(last, data, spelling):
    current = data.draw(st.integers(1, last))
    pager = " ".join(
        spelling.format(n) if n == current else f"<a href=/x/{'k' * n}>{n}</a>" for n in range(1, last + 1)
    )
    assert found(f"<div>{pager}</div>") == (f"/x/{'k' * (current + 1)}" if current < last else None)


def test_the_worded_link_is_preferred_to_the_number_as_a_rule():
    assert next_element(studio.Page("<p><b>1</b> <a href=/b>2</a> <a href=/b>Next</a>", HERE)).text == "Next"


@pytest.mark.parametrize("cell", ["", "<td><a href=/firm>Acme</a> <em>2</em>", "<td>Pages: 1 <a href=/t?page=2>2</a>"])
def test_numbers_inside_rows_are_no_pager(cell):
    rows = "".join(f"<tr><td><a href=/row/{n}>{n}</a><td>Road survey{cell}" for n in (2, 3, 4, 5))
    assert found(f"<table>{rows}</table>", "https://s.example/list") is None
    assert found(f"<table>{rows}</table><a href=?after=5>Next page</a>", "https://s.example/list") == "/list?after=5"


@pytest.mark.parametrize(("count", "address"), [("Page 1 / 5", "/older2"), ("", "/index2.html")])
def test_a_bare_arrow_beside_a_page_count_or_to_a_numbered_index(count, address):
    html = f"<ul><li>{count}<li><a href={address}>⟩</a><li><a href={address.replace('2', '5')}>⟫</a></ul>"
    assert found(html, "https://s.example/") == address
