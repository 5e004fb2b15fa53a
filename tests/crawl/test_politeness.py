import threading
import time
from itertools import pairwise

import pytest

import studio
from studio.crawl.plan.planning import plan_job
from studio.crawl.run import Run, Stopped
from studio.fetch.addresses import AddressPolicy
from studio.model.options import RunOptions
from tests.crawl.site import DETAIL, TITLE, Reply, dripping, in_turn, listing, numbers, redirect, shop, wrapper

pytestmark = pytest.mark.filterwarnings("ignore::studio.api.running.RunWarning")


def ran(site, path="/list/[1-3]", **options):
    run = studio.run(wrapper(next=None), site.url + path, **options)
    return numbers(run), [problem.cause for problem in run.problems]


@pytest.mark.parametrize(
    ("robots", "found"),
    [
        ("User-agent: *\nDisallow: /list/2", [1, 3]),
        ("\ufeffuser-agent: *\r\ndisallow: /\r\nallow: /*/3$", [3]),
        ("User-agent: *\nDisallow: /\n\nUser-agent: wrapperstudio\nDisallow: /list/1", [2, 3]),
        (Reply("", 403), [1, 2, 3]),
        (redirect("/robots.txt"), [1, 2, 3]),
        (redirect("/rules"), [2, 3]),
        (Reply("", 500), []),
        (in_turn(Reply("", 500), ""), [1, 2, 3]),
    ],
)
def test_robots(serve, robots, found):
    site = serve(shop(3, 1) | {"/robots.txt": robots, "/rules": "User-agent: *\nDisallow: /list/1"})
    records, causes = ran(site)
    assert (records, len(causes)) == (found, 3 - len(found))
    assert all("robots.txt" in cause for cause in causes)
    assert len([path for path in site.paths if "list" in path]) == len(found)


def test_robots_holds_after_a_redirect_unless_it_is_ignored(serve):
    site = serve(shop(3, 1) | {"/robots.txt": "User-agent: *\nDisallow: /list", "/in": redirect("/list/1")})
    assert ran(site, "/in") == ([], ["the site's robots.txt forbids it"])
    assert ran(site, "/in", robots=False) == ([1], [])


@pytest.mark.parametrize(("robots", "options"), [("", {"delay": 0.15}), ("User-agent: *\nCrawl-delay: 0.15", {})])
def test_delay(serve, robots, options):
    start = time.monotonic()
    site = serve(shop() | {"/robots.txt": robots})
    ran(site, **options)
    assert site.hits[-1].time - start >= 0.3


def test_the_limit_for_a_host_is_kept_and_used(serve):
    inside, most, gate = [], [], threading.Barrier(3, timeout=20)

    def page(hit):
        inside.append(1)
        most.append(len(inside))
        gate.wait()
        inside.pop()
        return listing([hit.query["n"]])

    site, other = serve({"/": page}), serve(shop())
    list(studio.run(wrapper(next=None), site.url + "/?n=[1-12]", other.url + "/list/1", concurrency=3))
    assert (max(most), len(most)) == (3, 12)


def test_back_off_grows_and_ends(serve):
    site = serve({"/": Reply("", 500)})
    assert ran(site, "/") == ([], ["the site answered 500 Internal Server Error (tried 4 times)"])
    gaps = [after.time - before.time for before, after in pairwise(site.hits[1:])]
    assert all(gap >= least for gap, least in zip(gaps, (0.02, 0.04, 0.08), strict=True))


def test_retry_after_holds_the_whole_host(serve):
    site = serve(shop(3, 1) | {"/list/1": in_turn(Reply("", 429, {"Retry-After": "1"}), listing([1]))})
    assert ran(site, concurrency=1) == ([1, 2, 3], [])
    assert site.hits[2].time - site.hits[1].time >= 1


def test_a_host_that_asks_for_hours_is_left_alone(serve):
    site = serve({"/": Reply("", 429, {"Retry-After": "36000"})})
    found, causes = ran(site, "/?n=[1-5]", concurrency=1)
    assert (found, len(site.paths)) == ([], 1)
    assert ["resume the run later" in cause for cause in causes] == [True] * 5


def test_a_public_page_leads_to_no_private_address(serve):
    private = serve(shop())
    page = listing([1], private.url + "/list/2").replace("/item/1", private.url + "/item/1")
    form = f'<form action="{private.url}/list/1"><input name=q></form>'
    sitemap = f"<urlset><url><loc>{private.url}/list/1</loc></url></urlset>"
    away = redirect(private.url + "/list/1")
    public = serve({"/": page, "/form": form, "/sitemap.xml": sitemap, "/away": away}, host="127.0.0.2")
    for path, keywords, refusals in (
        ("/", [], 2),
        ("/form", [{"q": "x"}], 1),
        ("/sitemap.xml", [], 1),
        ("/away", [], 1),
    ):
        job = plan_job(wrapper(TITLE, DETAIL), [public.url + path], keywords=keywords)
        reports = Run(job, policy=AddressPolicy(allowed=("127.0.0.2/32",))).pages()
        causes = [problem.cause for report in reports for problem in report.problems]
        assert causes == ["refused: 127.0.0.1 is a private address"] * refusals
    assert private.hits == []


def test_headers_and_cookies_stay_at_home_and_out_of_the_ledger(serve, studio_home):
    other = serve(shop())
    site = serve({"/": listing([1]).replace("/item/1", other.url + "/item/1")})
    address = site.url.replace("//", "//ann:hunter2@") + "/"
    list(studio.run(wrapper(TITLE, DETAIL), address, headers={"X-Key": "hunter2"}, cookies={"id": "hunter2"}))
    assert {"X-Key", "Cookie", "Authorization"} <= site.hits[-1].headers.keys()
    assert other.paths == ["/item/1"]
    assert not any({"X-Key", "Cookie", "Authorization"} & hit.headers.keys() for hit in other.hits)
    assert not any(b"hunter2" in path.read_bytes() for path in studio_home.rglob("*") if path.is_file())


def test_stop_does_not_wait_for_a_slow_page(serve):
    site = serve({"/": lambda hit: run.stop() or dripping()})
    run = Run(plan_job(wrapper(), [site.url + "/"]))
    with pytest.raises(Stopped):
        list(run)


def test_pause_sends_nothing_until_it_proceeds(serve):
    site = serve({"/": lambda hit: (hit.query["n"] == "1" and run.pause()) or listing([hit.query["n"]])})
    run, asked = Run(plan_job(wrapper(), [site.url + "/?n=[1-4]"], options=RunOptions(concurrency=1))), []
    threading.Timer(1, lambda: (asked.extend(site.paths), run.proceed())).start()
    assert numbers(run) == [1, 2, 3, 4]
    assert len(asked) <= 1
