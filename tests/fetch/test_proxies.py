import pytest

from studio.errors import StudioError
from studio.fetch import Access, HttpFetcher, check_robots, split_address
from studio.fetch.addresses import ANYWHERE
from studio.fetch.transport.proxies import ProxyRules, exempt_from_proxies
from tests.crawl.site import dripping
from tests.fetch.servers import HttpProxy, SocksProxy, dropping_packets, fault, get, secured

LOGIN = "Basic YW5uOnBAc3M="


def with_login(url, login="ann:p%40ss"):
    return url.replace("//", f"//{login}@")


@pytest.mark.parametrize("variable", ["ALL_PROXY", "all_proxy", "http_proxy", "HTTP_PROXY", "STUDIO_PROXY"])
def test_the_environments_proxy_is_never_bypassed(serve, started, monkeypatch, variable):
    site, proxy = serve(), started(HttpProxy())
    monkeypatch.setenv(variable, proxy.url.removeprefix("http://"))
    assert get(site.url + "//a?b=50%&c=%20").title == "Proxied"
    assert (proxy.asked, site.hits) == ([site.url + "//a?b=50%&c=%20"], [])


@pytest.mark.parametrize("proxy", ["ftp://ann:secret@127.0.0.1", "http://ann:secret@127.0.0.1:port"])
def test_a_proxy_that_cannot_be_used_stops_the_request(serve, monkeypatch, proxy):
    site = serve({"/": "<p>"})
    monkeypatch.setenv("ALL_PROXY", proxy)
    with pytest.raises(StudioError, match="the proxy must be") as raised:
        get(site.url)
    assert not site.hits and "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("entries", "direct", "proxied"),
    [
        ("10.0.0.0/8, 192.168.1.7/24", "10.2.3.4 192.168.1.200", "11.0.0.1 shop.test [::1]"),
        ("fd00::/8,[::1]:81,::2", "[fd00::5] [::1]:81 [::2]", "[::1] 10.0.0.1"),
        (".Shop.test,*.b.test c.test:81", "shop.test a.shop.test a.b.test c.test:81", "myshop.test c.test"),
        ("0.0.1,10.0.0.2", "10.0.0.2", "10.0.0.1 10.0.0.20"),
        ("*", "shop.test 10.0.0.1", ""),
    ],
)
def test_no_proxy_takes_domains_ports_and_ranges(monkeypatch, entries, direct, proxied):
    monkeypatch.setenv("ALL_PROXY", "socks5://proxy.test")
    monkeypatch.setenv("NO_PROXY", entries)
    hosts = f"{direct} {proxied}".split()
    assert [host for host in hosts if not ProxyRules().proxy_for(split_address(f"http://{host}"))] == direct.split()


def test_a_site_of_this_process_needs_no_proxy(serve, started, monkeypatch):
    site = serve({"/": "<title>Sample"})
    monkeypatch.setattr("studio.fetch.transport.proxies._own_origins", set())
    monkeypatch.setenv("ALL_PROXY", started(HttpProxy()).url)
    exempt_from_proxies(site.url)
    assert (get(site.url).title, get(serve().url).title) == ("Sample", "Proxied")


def test_socks_resolves_the_name_and_takes_a_login(serve, started):
    site, proxy = serve({"/": "<title>Hi"}), started(SocksProxy(("ann", "p@ss")))
    url = site.url.replace("127.0.0.1", "shop.test")
    assert get(url, Access(proxy=with_login(proxy.url))).title == "Hi"
    assert proxy.asked == [f"shop.test:{site.server_port}"]
    assert "wants a valid login" in str(fault(url, access=Access(proxy=with_login(proxy.url, "ann:no"))))


@pytest.mark.parametrize("kind", ["http", "https", "socks"])
@pytest.mark.parametrize("tls", [False, True])
def test_each_kind_of_proxy_carries_each_kind_of_site(serve, started, authority, kind, tls):
    site = serve({"/": "<title>Proxied"})
    proxy = started(SocksProxy(("ann", "p@ss")) if kind == "socks" else HttpProxy(LOGIN))
    if tls:
        secured(site, authority)
    if kind == "https":
        secured(proxy, authority)
    assert get(site.url, Access(proxy=with_login(proxy.url))).title == "Proxied"
    assert len(proxy.asked) == 1
    assert not any("Proxy-Authorization" in hit.headers for hit in site.hits)


def test_the_deadline_holds_through_an_https_proxy(serve, started, authority):
    site, proxy = secured(serve({"/": dripping}), authority), secured(started(HttpProxy()), authority)
    assert "took longer" in str(fault(site.url, access=Access(proxy=proxy.url), timeout=0.5))


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_407_is_named_and_is_not_a_missing_robots_file(serve, started, scheme):
    url, access = serve().url.replace("http", scheme), Access(proxy=started(HttpProxy(LOGIN)).url)
    error = fault(url, access=access)
    assert "407" in str(error) and not error.retryable
    with pytest.raises(StudioError, match="407"):
        check_robots(url, HttpFetcher(access), ANYWHERE)


def test_a_host_is_reached_by_its_second_address(serve, hosts):
    site = serve({"/": "<title>Second"})
    hosts["shop.test"] = ["127.0.0.2", "127.0.0.3", "127.0.0.1"]
    with dropping_packets("127.0.0.2", site.server_port):
        assert get(f"http://shop.test:{site.server_port}/").title == "Second"
        assert "took longer" in str(fault(f"http://127.0.0.2:{site.server_port}/", timeout=0.3))
