import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.page import Page
from studio.page.links import resolve, resolve_all

STARTS = ["", "/", "./", "../", "//o.example/", "mailto:", "?", "#", "http:", "https://t.example/", "https://T.example:443/", "http://0x7f.1/", "https://t.example"]  # fmt: skip
PARTS = st.sampled_from(["a", "b.html", "", ".", "..", "%2E", "a:b", "?q='", "#^", "é", " ", "\\", "\t", "\0", "{", "%", "|", "@"])  # fmt: skip
TAILS = st.lists(st.lists(PARTS, min_size=1, max_size=3).map("/".join) | st.none(), max_size=3)
BASES = ["https://s.example", "http://u:p@S.example:81/x//y?z=/1#w", "file:///a/b", "about:blank", None]


@settings(max_examples=1500, derandomize=True)
@given(st.lists(st.sampled_from(STARTS), min_size=1, max_size=2), TAILS, st.sampled_from(BASES))
def test_a_column_resolves_as_its_links_do_one_by_one(starts, tails, base):
    links = [None if tail is None else start + tail for start in starts for tail in tails]
    assert resolve_all(base, links) == [link and resolve(base, link) for link in links]


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("c", "https://s.example/a//b/c"),
        ("?off=50%", "https://s.example/a//b/?off=50%"),
        (" \\x\\..\\y z\n", "https://s.example/y%20z"),
        ("HTTP://Bücher.example:80", "http://xn--bcher-kva.example/"),
        ("javascript:go(1)", "javascript:go(1)"),
    ],
)
def test_links_resolve_as_in_a_browser(link, address):
    assert resolve("https://s.example/a//b/", link) == address


def test_a_query_is_spelled_in_the_pages_encoding():
    page = Page(b"<meta charset=windows-1251>", "https://s.example/")
    assert page.absolute_all(["я?я=☃#я"]) == ["https://s.example/%D1%8F?%FF=%26%239731%3B#%D1%8F"]
