import gzip
import socket
import time
import tracemalloc
from contextlib import closing
from email.utils import formatdate

import pytest
import trustme

from studio.errors import StudioError
from studio.fetch.access import Access
from studio.fetch.addresses import AddressPolicy, split_address
from studio.fetch.errors import FetchError, status_error
from studio.fetch.http import HttpFetcher
from studio.fetch.pages import fetch_page
from studio.fetch.request import Request
from tests.crawl.site import Reply, dripping, redirect
from tests.fetch.servers import fault, get, secured

PUBLIC = AddressPolicy(allowed=("127.0.0.2/32",))  # So a second loopback address stands in for a public site.


def test_a_page_has_its_final_address_and_encoding(serve):
    page = Reply(gzip.compress("<title>Привет".encode("cp1251")), headers={"Content-Encoding": "gzip"})
    page.headers["Content-Type"] = "text/html; charset=windows-1251"
    site = serve({"/a": redirect("b c"), "/b%20c": page})
    assert (found := get(site.url + "/a#top")).title == "Привет"
    assert found.url == site.url + "/b%20c"
    assert site.hits[0].headers["User-Agent"].startswith("WrapperStudio/")
    assert site.hits[0].connection is site.hits[1].connection


@pytest.mark.parametrize(
    ("reply", "cause", "retryable"),
    [
        (Reply("", 404), "404 Not Found", False),
        (Reply("", 503), "503 Service Unavailable", True),
        (redirect("/"), "redirects in a loop", False),
        (redirect("file:///etc/hostname"), "not a web address", False),
        (lambda hit: None, "connection failed", True),
        (Reply([b"<p>half"], headers={"Content-Length": "99"}), "connection failed", True),
        (Reply(b"plain", headers={"Content-Encoding": "gzip"}), "damaged", False),
        (Reply(b"%PDF-", headers={"Content-Type": "application/pdf"}), "is not HTML", False),
        (Reply([b""], headers={"Content-Length": str(10**10)}), "larger than the limit of 64 MB", False),
        (dripping, "took longer than the limit of 0.3 s", True),
    ],
)
def test_faults_are_named(serve, reply, cause, retryable):
    error = fault(serve({"/": reply}).url, timeout=0.3 if reply is dripping else 5)
    assert cause in str(error)
    assert error.retryable == retryable


def test_dripping_headers_end_too(serve):
    def drip(hit):
        hit.connection.sendall(b"HTTP/1.1 200 OK\r\nX: ")
        for piece in dripping().body:
            hit.connection.sendall(piece)

    assert "took longer" in str(fault(serve({"/": drip}).url, timeout=0.3))


def test_a_gzip_bomb_is_not_inflated_past_the_limit(serve):
    bomb = gzip.compress(gzip.compress(bytes(1 << 20)) * 4000)
    headers = {"Content-Encoding": "gzip, gzip"}
    site = serve({"/": Reply(bomb, headers=headers), "/on": Reply(bomb, 302, headers | {"Location": "/"})})
    tracemalloc.start()
    error, peak = fault(site.url + "/on"), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "larger than the limit" in str(error)
    assert peak < 100 << 20


def test_a_closed_port_is_retryable():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        error = fault(f"http://127.0.0.1:{own.getsockname()[1]}/")
    assert error.retryable
    assert "refused" in str(error)


def test_retry_after_is_seconds_or_a_date():
    assert status_error(429, "7").wait == 7
    assert 50 < status_error(429, formatdate(time.time() + 60, usegmt=True)).wait <= 60
    assert status_error(429, "soon").wait is None


def test_credentials_go_to_no_other_origin(serve):
    other = serve({"/": "<p>"})
    site = serve({"/": redirect(other.url), "/trick": redirect(f"{other.url}\\@127.0.0.1:1/")})
    headers = (("authorization", "Bearer x"), ("X-Key", "k"), ("Accept-Language", "de"))
    access = Access(headers, (("id", "1"),), homes=(site.url,))
    get(site.url, access)
    assert fault(site.url + "/trick", access=access).status == 404
    assert {"Authorization", "X-Key", "Cookie"} <= site.hits[0].headers.keys()
    for hit in other.hits:
        assert not {"Authorization", "X-Key", "Cookie"} & hit.headers.keys()
        assert hit.headers["Accept-Language"] == "de"


def test_a_login_in_the_address_is_sent_but_not_kept(serve):
    site = serve({"/": "<p>"})
    assert fetch_page(site.url.replace("//", "//ann:p%40ss@") + "/").url == site.url + "/"
    assert site.hits[0].headers["Authorization"] == "Basic YW5uOnBAc3M="


def test_cookie_files(serve, tmp_path):
    site, path = serve({"/": "<p>"}), tmp_path / "cookies.txt"
    rows = ["#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\ta\t1", "127.0.0.1\tFALSE\t/\tFALSE\t5\told\t1"]
    path.write_text("\ufeff" + "\r\n".join([*rows, "", ".shop.example\tTRUE\t/\tFALSE\t0\tb\t2"]), encoding="utf-8")
    get(site.url, Access(cookie_file=path))
    assert site.hits[0].headers["Cookie"] == "a=1"
    path.write_text("a=1")
    with pytest.raises(StudioError, match="line 1"):
        HttpFetcher(Access(cookie_file=path))


def test_a_header_cannot_smuggle_another():
    with pytest.raises(StudioError, match="line break"):
        Access(headers=(("X", "a\r\nHost: b"),))


def test_proxy(serve):
    site, proxy = serve(), serve({"/page": "<title>Proxied"})
    access = Access(proxy=proxy.url.replace("//", "//ann:pw@"))
    assert get(site.url + "/page", access).title == "Proxied"
    assert (proxy.paths, site.paths) == ([site.url + "/page"], [])
    assert proxy.hits[0].headers["Proxy-Authorization"] == "Basic YW5uOnB3"
    assert "private" in str(fault(site.url + "/page", access=access, policy=PUBLIC.tightened()))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_the_policy_refuses_before_connecting(serve, host):
    site = serve({"/": "<p>"})
    assert "private address" in str(fault(site.url.replace("127.0.0.1", host), policy=PUBLIC.tightened()))
    assert site.hits == []


def test_a_public_site_cannot_redirect_to_a_private_one_even_over_an_open_connection(serve):
    private = serve({"/": "<p>"})
    public = serve({"/": redirect(private.url + "/")}, host="127.0.0.2")
    with closing(HttpFetcher()) as http:
        assert not http.get(Request(private.url, policy=PUBLIC)).public
        with pytest.raises(FetchError, match="private address"):
            http.get(Request(public.url, policy=PUBLIC))
    assert len(private.hits) == 1


def test_what_counts_as_public():
    private = (
        "127.0.0.1 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1 fc00::1"
    )
    wrapped = "::ffff:127.0.0.1 64:ff9b::a00:1 2002:7f00:1:: ::127.0.0.1 fec0::1"
    assert [ip for ip in f"{private} {wrapped}".split() if AddressPolicy().is_public(ip)] == []
    assert all(map(AddressPolicy().is_public, ["1.2.3.4", "2600::1", "::ffff:1.2.3.4"]))


def test_addresses_are_read_as_browsers_read_them():
    assert split_address("HTTP://Bücher.example:80/é d?a=[é]#x").url == (
        "http://xn--bcher-kva.example/%C3%A9%20d?a=[%C3%A9]"
    )
    for wrong in ("http://", "http://[", "http://a:x/", "ftp://a/", "http://a b/"):
        with pytest.raises(FetchError):
            split_address(wrong)


def test_no_file_is_read_under_a_public_policy(tmp_path):
    (path := tmp_path / "a b.html").write_text("<title>Saved")
    assert fetch_page(path.as_uri()).title == fetch_page(path).title == "Saved"
    with pytest.raises(StudioError, match="not a web address"):
        fetch_page(path, AddressPolicy(public_only=True))


def test_https_checks_the_certificate(serve, authority):
    assert get(secured(serve({"/": "<title>ok"}), authority).url).title == "ok"
    error = fault(secured(serve(), trustme.CA()).url)
    assert ("certificate" in str(error), error.retryable) == (True, False)
