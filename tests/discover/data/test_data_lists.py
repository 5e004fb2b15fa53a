import pytest

import studio
from studio.crawl import with_next_page
from studio.crawl.links.clues import clue_links
from tests.learn.data.test_data_pages import BOOKS, FEED, data, embedding

MENU = [{"label": f"Shelf {n}", "url": f"/s/{n}"} for n in range(8)]


@pytest.mark.parametrize("make", [data, embedding])
def test_the_main_list_is_found_and_its_columns_are_named_after_the_keys(make):
    page = make({"menu": MENU, "books": BOOKS})
    wrapper = studio.discover(page)[0]
    assert wrapper.buckets[0].name == "books"
    assert wrapper.extract(page).records[0] == {
        "id": 2**60, "title": "Dune", "Title": "DUNE", "price": 1.499, "in stock": True, "note": None,
        "name": "Frank Herbert", "tags": ["sand", "spice"], "url": "https://shop.example/b/0", "blurb": "On Dune",
    }  # fmt: skip


def test_the_cells_of_rows_are_named_after_their_headers():
    page = data({"headers": ["Town", "People"], "rows": [["Hull", 267], ["York", 202]]})
    assert studio.discover(page)[0].extract(page).records[1] == {"Town": "York", "People": 202}


def test_columns_can_be_edited_as_on_any_page():
    page = studio.Page(FEED)
    wrapper = studio.discover(page, rename={"creator": "by"}, drop="url")[0]
    assert wrapper.extract(page).records == [{"title": "Road shut", "by": "Ann"}, {"title": "Pool opens", "by": "Tom"}]


def test_a_shown_list_goes_before_the_embedded_data():
    cards = "".join(f"<li class=shelf><a href=/s/{n}>Shelf of books {n}</a> <i>{n + 3} books</i>" for n in range(12))
    assert studio.discover(embedding({"books": BOOKS}, f"<main><ul>{cards}</ul></main>"))[0].buckets[0].embedded is None


@pytest.mark.parametrize(
    "page", [studio.Page(FEED, "https://shop.example/feed"), data({"links": {"next": "/feed?p=2"}, "books": BOOKS})]
)
def test_the_stated_next_address_is_followed(page):
    wrapper = with_next_page(studio.discover(page)[0], [page])
    assert [studio.next_link(page)] == clue_links(wrapper.next, page) == ["https://shop.example/feed?p=2"]


def test_an_item_with_loose_text_does_not_stop_discovery():
    items = "".join(f"<item><title>Book {n}</title><id>{n}</id></item>" for n in range(6))
    page = studio.Page(
        f"<shop>{items}<item>New: <title>Book 6</title><id>6</id></item></shop>", content_type="application/xml"
    )
    assert studio.discover(page)[0].extract(page).records[5] == {"title": "Book 5", "id": "5"}
