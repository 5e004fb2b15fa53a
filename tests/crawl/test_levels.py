import pytest

import studio
from studio.crawl import with_next_page
from studio.model import Clue
from tests.crawl.site import listing, shop, wrapper
from tests.crawl.test_linked_lists import thread, two_threads


def page_at(site, path):
    return studio.Page(site.pages[path], site.url + path)


@pytest.mark.parametrize("decoy", ["<h1>Our next event</h1>", listing([1, 2])])
def test_a_next_link_is_kept_only_if_its_page_has_other_records(serve, decoy):
    links = '<a rel="next" href="/event">Next</a> <a class="onward" href="/list?page=2">Older</a>'
    site = serve({"/list": listing([1, 2], more=links), "/event": decoy, "/list?page=2": listing([3])})
    assert with_next_page(wrapper(next=None), [page_at(site, "/list")]).next == Clue(kind="marker", text="Older")


def test_a_record_called_next_is_no_pager(serve):
    site = serve({"/list": listing([1, 2]).replace("Item 2", "Next"), "/item/2": listing([8, 9])})
    assert with_next_page(wrapper(next=None), [page_at(site, "/list")]).next is None


def test_clicks_on_a_linked_page_read_its_list_and_next_pages(serve):
    site = serve(two_threads() | {"/item/2": thread([6])})
    made = studio.click(page_at(site, "/list"), "li a", "link", attribute="href")
    made = studio.click(page_at(site, "/item/1"), "li span", "note", made, link="link")
    rows = made.buckets[0].children[0].follow[0].name
    assert [len(record[rows]) for record in studio.run(made)] == [5, 1]
    with pytest.raises(studio.StudioError, match="no link 'note'"):
        studio.click(page_at(site, "/item/1"), "h1", "heading", made, link="note")


def test_details_are_added_to_a_list(serve):
    site = serve(shop(1) | {f"/item/{n}": f"<h1>Item {n}</h1><dl><dt>Maker<dd>Firm {n}</dl>" for n in (1, 2)})
    records = studio.run(studio.with_details(wrapper(), page_at(site, "/list/1")), site.url + "/list/1")
    assert list(records) == [
        {"title": f"Item {n}", "link": f"{site.url}/item/{n}", "maker": f"Firm {n}"} for n in (1, 2)
    ]
