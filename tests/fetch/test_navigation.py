from contextlib import closing
from datetime import UTC, datetime
from itertools import count

import pytest

from studio.fetch import ANYWHERE, AddressPolicy, FetchError, HttpFetcher, Request, check_robots
from studio.page import Page
from tests.crawl.site import Reply, redirect
from tests.fetch.servers import fault, get


def refresh(content):
    return f'<title>Old</title><meta http-equiv="Refresh" content="{content}">'


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("/a//b?off=50%&c=red%20shoes#x", "/a//b?off=50%&c=red%20shoes"),
        ("//a/%2e%2E/b/../%7e[1]?", "//%7e[1]?"),
        ("/é {x}?é '{|}", "/%C3%A9%20%7Bx%7D?%C3%A9%20%27{|}"),
        ("/caf\udce9", "/caf%E9"),
    ],
)
def test_an_address_is_sent_as_a_browser_sends_it(serve, written, sent):
    site = serve()
    with closing(HttpFetcher()) as http, pytest.raises(FetchError, match="404"):
        http.get(Request(site.url + written))
    assert site.paths == ["/" + sent.lstrip("/")]  # http.server joins leading slashes.


def test_a_redirect_keeps_its_bytes(serve):
    site = serve({"/": redirect("/caf\xe9?a=5%"), "/caf%E9?a=5%": "<title>There"})
    assert get(site.url).title == "There"


@pytest.mark.parametrize(
    "old", [refresh("0; URL='/new'"), refresh("5,new"), Reply("<title>Old", headers={"Refresh": "0;url=/new"})]
)
def test_a_refresh_is_followed(serve, old):
    site = serve({"/": old, "/new": "<title>New"})
    page = get(site.url, body=b"q=1")
    assert (page.title, page.url, site.hits[1].body) == ("New", site.url + "/new", b"")


@pytest.mark.parametrize(
    "old",
    [
        refresh("5"),
        refresh("0; url=/#top"),
        refresh("900; url=/new"),
        refresh("0; url=app://open"),
        refresh("0; url=http://["),
        "<title>Old</title><noscript><meta http-equiv=refresh content='0; url=/new'></noscript>",
    ],
)
def test_what_is_no_redirect(serve, old):
    site = serve({"/": old, "/new": "<title>New"})
    assert (get(site.url).title, site.paths) == ("Old", ["/"])


def test_a_reload_with_a_changing_query_is_no_loop(serve):
    ticks = count()
    assert get(serve({"/": lambda hit: refresh(f"5; url=?t={next(ticks)}")}).url).title == "Old"


def test_a_refresh_obeys_the_rules_of_redirects(serve):
    private = serve({"/": "<p>"})
    pages = {"/in": refresh(f"0;url={private.url}"), "/a": refresh("0;url=b"), "/b": refresh("0;url=a")}
    site = serve(pages | {"/robots.txt": "User-agent: *\nDisallow: /b"}, host="127.0.0.2")
    assert "private" in str(fault(site.url + "/in", policy=AddressPolicy(allowed=("127.0.0.2/32",))))
    assert "loop" in str(fault(site.url + "/a"))
    with closing(HttpFetcher()) as http:
        assert "forbids" in str(fault(site.url + "/a", admit=lambda url, policy: check_robots(url, http, policy)))
    assert not private.hits


@pytest.mark.parametrize("domain", ["Domain=", "domain= ; Path=/", "Domain=.", "Domain"])
def test_a_cookie_with_an_empty_domain_is_the_hosts(serve, domain):
    site = serve({"/": redirect("/in", **{"Set-Cookie": f"id=1; {domain}"}), "/in": "<p>"})
    get(site.url)
    assert site.hits[1].headers["Cookie"] == "id=1"


def test_a_cookie_from_robots_txt_is_not_kept(serve):
    site = serve({"/robots.txt": Reply("", 404, {"Set-Cookie": "id=1"}), "/": "<p>"})
    with closing(HttpFetcher()) as http:
        check_robots(site.url, http, ANYWHERE)
        http.get(Request(site.url))
    assert "Cookie" not in site.hits[1].headers


@pytest.mark.parametrize("agent", ["WrapperStudio/0.1", "wrapperstudio/2", "WrapperStudio/0.1 (web scraper)"])
def test_a_robots_group_with_a_version_is_ours(serve, agent):
    rules = f"User-agent: WrapperStudioScript\rDisallow: /\r\rUser-agent: {agent}\rDisallow: /a=b\rCrawl-delay: 2"
    site = serve({"/robots.txt": rules})
    with closing(HttpFetcher()) as http:
        assert check_robots(site.url + "/a", http, ANYWHERE) == 2
        with pytest.raises(FetchError, match="forbids"):
            check_robots(site.url + "/a=b", http, ANYWHERE)


def test_only_a_fetched_page_has_a_time(serve):
    before = datetime.now(UTC)
    assert before <= get(serve({"/": "<p>"}).url).fetched_at <= datetime.now(UTC)
    assert Page("<p>").fetched_at is None
