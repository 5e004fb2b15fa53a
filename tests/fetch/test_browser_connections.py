from contextlib import closing

import pytest

from studio.fetch import Access, BrowserPool, FetchError, HttpFetcher, Request, Session
from tests.crawl.site import Reply
from tests.fetch.servers import HttpProxy, SocksProxy, dropping_packets


@pytest.fixture(scope="module")
def pool():
    with BrowserPool(1) as pool:
        yield pool


def visit(pool, url, proxy=None):
    """The page's title once it has loaded."""
    with closing(Session(pool, HttpFetcher(Access(proxy=proxy), 20))) as session, session.tab(Request(url)) as tab:
        tab.request(Request(url))
        tab.run(tab.page.wait_for_load_state())
        return tab.look().page.title


def test_all_proxy_carries_the_browser(pool, serve, started, monkeypatch):
    site = serve()
    monkeypatch.setenv("ALL_PROXY", started(HttpProxy()).url)
    assert (visit(pool, site.url), site.hits) == ("Proxied", [])


def test_the_browser_logs_in_to_a_socks_proxy(pool, serve, started):
    site, proxy = serve({"/": "<title>Hi</title>"}), started(SocksProxy(("ann", "pw")))
    assert visit(pool, f"http://shop.test:{site.server_port}/", proxy.url.replace("//", "//ann:pw@")) == "Hi"
    assert f"shop.test:{site.server_port}" in proxy.asked


@pytest.mark.parametrize("kind", [HttpProxy, SocksProxy])
def test_a_page_in_no_proxy_takes_no_other_host_past_the_proxy(pool, serve, started, monkeypatch, kind):
    other, proxy = serve({"/a.js": "document.title = 'Loaded'"}), started(kind())
    site = serve({"/": f"<title>Bare</title><script src={other.url}/a.js></script>"}, host="127.0.0.2")
    monkeypatch.setenv("ALL_PROXY", proxy.url)
    monkeypatch.setenv("NO_PROXY", "127.0.0.2/31")
    assert visit(pool, site.url) == "Loaded"
    assert set(proxy.asked) == {other.url.removeprefix("http://")}


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_browser_names_a_407(pool, serve, started, scheme):
    with pytest.raises(FetchError, match="407"):
        visit(pool, serve().url.replace("http", scheme), started(HttpProxy("Basic other")).url)


def test_the_browser_takes_no_206_for_a_page(pool, serve):
    with pytest.raises(FetchError, match="206"):
        visit(pool, serve({"/": Reply("<p>", 206, {"Content-Range": "bytes 0-2/900"})}).url)


def test_the_browser_reaches_a_second_address(pool, serve, hosts):
    site = serve({"/": "<title>Second</title>"})
    hosts["shop.test"] = ["127.0.0.2", "127.0.0.1"]
    with dropping_packets("127.0.0.2", site.server_port):
        assert visit(pool, f"http://shop.test:{site.server_port}/") == "Second"
