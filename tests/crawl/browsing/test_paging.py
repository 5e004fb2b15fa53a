import pytest

from studio.model import Clue
from studio.model.sequence import Paging
from tests.crawl.browsing.wrappers import MAKER, causes, records, reports, tools

MORE = Paging(do="more", css="#more", seconds=0.6)
SCROLL = Paging(do="scroll", seconds=0.6)


@pytest.mark.parametrize("path", ["/scripted", "/late", "/shadowed", "/framed"])
def test_waits_for_the_keys_wherever_they_are(site, pool, path):
    assert records(tools(site.url + path), pool) == site.items[:10]


@pytest.mark.parametrize(
    ("path", "paging"),
    [("/next", Paging(do="next", css="#on", seconds=0.6)), ("/more", MORE), ("/scroll", SCROLL), ("/recycled", SCROLL)],
)
def test_each_record_comes_once_and_in_order(site, pool, path, paging):
    site.count = 45
    assert records(tools(site.url + path, paging=paging), pool) == site.items


@pytest.mark.parametrize("redraws", [False, True])
def test_a_long_list_is_whole_though_old_rows_are_not_read_again(site, pool, redraws):
    site.count, site.size = 360, 60
    if redraws:
        site.pages["/more"] = site.pages["/more"].replace("add(items);", "add(items); list.innerHTML += '';")
    assert records(tools(site.url + "/more", paging=MORE), pool) == site.items


def test_a_next_clue_without_an_address_is_clicked(site, pool):
    assert records(tools(site.url + "/next", onward=Clue(css="#on")), pool) == site.items


def test_the_page_limit_counts_batches(site, pool):
    assert records(tools(site.url + "/more", paging=MORE), pool, max_pages=2) == site.items[:20]
    assert site.hits["/items"] == 2


def test_a_failing_batch_is_not_taken_for_the_end(site, pool):
    site.hook = lambda path, query: 500 if path == "/items" and query["page"] == "2" else None
    assert "500" in causes(reports(tools(site.url + "/more", paging=MORE), pool, retries=0))


@pytest.mark.parametrize("path", ["/modal", "/unfolding", "/leaving", "/popup", "/routed"])
def test_details_open_on_a_click(site, pool, path):
    site.count, site.size = 4, 2
    wrapper = tools(site.url + path, name={"click": True, "follow": MAKER}, paging=MORE)
    assert records(wrapper, pool) == [one | {"maker": f"Maker {n}"} for n, one in enumerate(site.items, 1)]


@pytest.mark.parametrize(("path", "broken"), [("/leaving", "/tool"), ("/modal", "/detail")])
def test_failed_details_keep_the_list_values_and_take_no_other_records(site, pool, path, broken):
    site.count = 3
    site.hook = lambda path, query: 404 if path == broken and query["n"] == "2" else None
    found = reports(tools(site.url + path, name={"click": True, "follow": MAKER}, seconds=1), pool)
    assert [(one["name"], one["maker"]) for one in found[0].records] == [
        ("Tool 1", "Maker 1"),
        ("Tool 2", None),
        ("Tool 3", "Maker 3"),
    ]
    assert "record 2" in causes(found)


def test_a_challenge_is_unrecognised(site, pool):
    found = reports(tools(site.url + "/challenge"), pool)
    assert found[0].status == "unrecognised"
    assert "a person" in causes(found)


def test_a_missing_page_is_a_failed_fetch(site, pool):
    found = reports(tools(site.url + "/nowhere"), pool)
    assert found[0].status == "failed"
    assert "404" in causes(found)


@pytest.mark.parametrize(("total", "is_short"), [(6, False), (7, False), (9, True)])
def test_batches_are_counted_against_the_sites_total_with_the_rows_that_lack_a_key(site, pool, total, is_short):
    first, second = (
        f"<li class=item><h3>{a}</h3><li class=item><b class=price>1</b><li class=item><h3>{b}</h3>"
        for a, b in ("AB", "CD")
    )
    button = (
        f"<button id=more onclick=\"list.insertAdjacentHTML('beforeend', '{second}'); this.remove()\">More</button>"
    )
    site.pages["/counted"] = f"<p>{total} results</p><ul id=list><li class=item>Sold{first}</ul>{button}"
    size = reports(tools(site.url + "/counted", paging=MORE), pool)[-1].size
    assert (size.rows, size.is_short) == ((6, total), is_short)
