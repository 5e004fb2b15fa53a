import pytest

import studio
from studio.crawl.links.clues import clue_links
from studio.crawl.links.pointing import next_clue, pattern_clue, record_link
from studio.crawl.search.from_address import search_from_address
from studio.crawl.search.searcher import filled_address
from tests.crawl.site import wrapper

HOME = "http://shop.example"


def page(markup):
    return studio.Page(markup, HOME + "/list")


def numbered(current):
    links = (f"<b>{n}</b>" if n == current else f'<a href="?page={n}">{n}</a>' for n in range(1, 6))
    return f'<div class="pages">{" ".join(links)}</div>'


@pytest.mark.parametrize(
    "pager",
    [
        numbered,
        lambda n: f'<p class="pager">{"<a href=/back>Zurück</a>" * (n > 1)}<a href="?page={n + 1}">Weiter</a></p>',
        lambda n: f'{"<a href=/back>1</a>" * (n > 1)}<a rel=next href="?page={n + 1}">Page {n + 1}</a>',
    ],
)
def test_a_picked_next_link_holds_on_later_pages(pager):
    first = page(pager(1))
    clue = next_clue(first.document.select_one("a[href='?page=2']"), first)
    assert clue_links(clue, page(pager(3))) == [HOME + "/list?page=4"]


def test_a_pattern_is_what_the_links_beside_the_picked_one_share():
    here = page('<a href="/c/item-9">x</a><ul><li><a href="/c/item-10">a</a><li><a href="/c/item-11">b</a></ul>')
    clue = pattern_clue(here.document.select("a")[1], here)
    assert (clue.prefix, clue_links(clue, here)) == ("/c/item-", [HOME + "/c/item-10", HOME + "/c/item-11"])


def test_a_records_own_link_is_not_one_that_all_share():
    rows = "".join(f'<li><a href="/offers">Great offers here</a><b>{n}</b><a href="/p/{n}">More</a>' for n in (1, 2))
    link = record_link(wrapper({"name": "number", "css": "b"}), page(f'<ul class="items">{rows}</ul>'))
    assert link.attr("href") == "/p/1"


@pytest.mark.parametrize(
    ("address", "typed", "template"),
    [
        ("/s?q=Deep+sea&from=q", {"w": "deep sea"}, "/s?q={w}&from=q"),
        ("/shop/s?shop=1&q=shop", {"w": "shop"}, "/shop/s?shop=1&q={w}"),
        ("/find/caf%C3%A9/1", {"w": "café"}, "/find/{w}/1"),
        ("/s?q=title%3Asea&near=Bath", {"w": "sea", "town": "Bath"}, "/s?q=title%3A{w}&near={town}"),
        ("/s?q=%96%7B", {"w": "本"}, "/s?q={w}"),
    ],
)
def test_a_search_from_a_result_address(address, typed, template):
    search = search_from_address(HOME + address, typed, "shift_jis")
    assert search.url == HOME + template
    assert filled_address(search.url, typed, search.encoding).lower() == (HOME + address).replace("+", "%20").lower()


def test_words_that_the_address_lacks():
    with pytest.raises(studio.StudioError, match="is not in that address"):
        search_from_address(HOME + "/search?x=1", {"w": "sea"})
