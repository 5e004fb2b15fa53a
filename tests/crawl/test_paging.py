import gzip
import random
import time

import pytest

import studio
from tests.crawl.site import Reply, listing, numbers, redirect, shop, wrapper

pytestmark = pytest.mark.filterwarnings("ignore::studio.api.running.RunWarning")


def ran(site, path="/list/1", rules=None, **options):
    run = studio.run(rules or wrapper(), site.url + path, **options)
    return numbers(run), [end.sentence for end in run.tally.ends], run.problems


def test_follows_next_links_to_the_end(serve):
    assert ran(serve(shop())) == ([1, 2, 3, 4, 5, 6], ["there is no next link"], [])


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("/list/3", "the last page links to itself"),
        ("#", "the last page links to itself"),
        ("/list/1", "the next link leads to a page that was already read"),
        ("javascript:more()", "the next link has no address; it may need a browser"),
        ("file:///etc/hostname", "there is no next link"),
        ("/beyond", "the site redirected the next link to a page that is not the next"),
    ],
)
def test_says_why_it_stopped(serve, link, reason):
    site = serve(shop() | {"/list/3": listing([5, 6], link), "/beyond": redirect("/list/1")})
    assert ran(site) == ([1, 2, 3, 4, 5, 6], [reason], [])


@pytest.mark.parametrize("beyond", [lambda page: [3], lambda page: [2 + page % 2]])
def test_stops_where_new_addresses_repeat_old_records(serve, beyond):
    def page(hit):
        number = int(hit.query["page"])
        return listing([number] if number <= 3 else beyond(number), f"?page={number + 1}")

    site = serve({"/list": page})
    assert ran(site, "/list?page=1")[:2] == ([1, 2, 3], ["a page repeats the records of an earlier one"])
    assert len(site.paths) == 4


def test_passes_one_empty_page_and_stops_at_two(serve):
    def page(hit):
        number = int(hit.query["page"])
        return listing([number] if number in (1, 3) else [], f"?page={number + 1}")

    assert ran(serve({"/list": page}), "/list?page=1") == ([1, 3], ["two pages running had no records"], [])


def test_pages_of_one_record_may_agree(serve):
    pages = {f"/{n}": f'<h1>Ann</h1><p>Strip {n}</p><a class="next" href="/{min(n + 1, 3)}">n</a>' for n in (1, 2, 3)}
    rules = wrapper(buckets=[{"name": "strip", "children": [{"name": "author", "css": "h1"}]}])
    assert list(studio.run(rules, serve(pages).url + "/1")) == [{"author": "Ann"}] * 3


def test_finds_the_next_link_by_itself(serve):
    assert ran(serve(shop()), rules=wrapper(next={"kind": "auto"}))[0] == [1, 2, 3, 4, 5, 6]


def test_marker_takes_the_link_with_that_text_in_its_scope(serve):
    pager = '<a href="/ad">More</a><nav><a href="/ad">More offers</a> <a href="/list/2">more »</a></nav>'
    site = serve({"/list/1": listing([1], more=pager), "/list/2": listing([2])})
    assert ran(site, rules=wrapper(next={"kind": "marker", "css": "nav", "text": "More"}))[0] == [1, 2]


def test_pattern_gives_a_numbered_pager_in_order_however_slow_each_page_is(serve):
    def page(hit):
        number = int(hit.query.get("page", 1))
        time.sleep(random.Random(number).random() / 30)
        shown = sorted({1, 9, *range(max(1, number - 2), min(9, number + 2))})
        return listing(
            [number], more="".join(f'<a href="/list?page={n}">{n}</a>' for n in shown) + '<a href="/x">x</a>'
        )

    site, rules = serve({"/list": page}), wrapper(next=None, clues=[{"kind": "pattern", "prefix": "/list?page="}])
    found = ran(site, "/list", rules)[0]
    assert sorted(found) == list(range(1, 10))
    assert found == ran(site, "/list", rules, concurrency=1)[0]
    assert found == list(range(1, 10))


def test_max_pages_counts_list_pages_and_fetches_no_more(serve):
    site = serve(shop())
    assert ran(site, max_pages=2)[:2] == ([1, 2, 3, 4], ["the limit of pages was reached"])
    assert site.paths == ["/list/1", "/list/2"]


def test_pages_each_limits_every_start(serve):
    site = serve(shop(6, 1))
    assert numbers(studio.run(wrapper(), [f"{site.url}/list/1", f"{site.url}/list/4"], pages_each=2)) == [1, 2, 4, 5]


def test_a_range_and_next_links_give_each_page_once(serve):
    site = serve(shop(4, 1))
    assert ran(site, "/list/[1-3]")[0] == [1, 2, 3, 4]
    assert sorted(site.paths) == [f"/list/{n}" for n in (1, 2, 3, 4)]


def test_a_range_past_the_end_is_read_as_asked_but_its_repeats_are_named(serve):
    site = serve({"/list": lambda hit: listing([0, min(2, int(hit.query["page"]))])})
    found, _, problems = ran(site, "/list?page=[1-3]")
    assert found == [0, 1, 0, 2, 0, 2]
    assert list(map(str, problems)) == [f"{site.url}/list?page=3: has the same records as the address before it"]


def test_sitemaps_indexes_and_gzip(serve):
    site = serve(shop())
    space = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
    urls = [f"{site.url}/list/3", "file:///etc/hostname", f"{site.url}/list/1"]
    urlset = f"<urlset {space}>" + "".join(f"<url><loc> {url} </loc></url>" for url in urls) + "</urlset>"
    index = f"\n<?xml version='1.0'?><sitemapindex {space}><sitemap><loc>{site.url}/a.gz</loc></sitemap></sitemapindex>"
    site.pages |= {"/sitemap.xml": index, "/map": index, "/a.gz": Reply(gzip.compress(urlset.encode()))}
    for path in ("/sitemap.xml", "/map"):
        found, _, problems = ran(site, path, wrapper(next=None))
        assert found == [5, 6, 1, 2]
        assert [str(problem) for problem in problems] == [f"{urls[1]}: failed: is not a web address (http or https)"]


def test_a_link_is_sent_in_its_pages_encoding(serve):
    first = Reply(listing([1], "/é?q=é").encode("cp1252"), headers={"Content-Type": "text/html; charset=iso-8859-1"})
    assert ran(serve({"/list/1": first, "/%C3%A9?q=%E9": listing([2])}))[0] == [1, 2]
