import json
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest
from click.testing import CliRunner

from studio.cli.doctor import command as doctor
from studio.crawl.browsing import browser_fetcher
from studio.crawl.plan.planning import plan_job
from studio.fetch.access import Access
from studio.fetch.addresses import AddressPolicy
from studio.fetch.browser.pool import BrowserPool
from studio.fetch.http import HttpFetcher
from studio.fetch.request import Request
from studio.model import Clue, Property
from studio.storage import save
from tests.crawl.browsing.sites import LIST, Site
from tests.crawl.browsing.wrappers import MAKER, causes, records, reports, tools

PUBLIC = {"policy": AddressPolicy(allowed=("127.0.0.1/32",))}  # So that 127.0.0.2 stands for a private machine.


def pages(site, count):
    site.count, site.size = count * 2, 2
    return tools(f"{site.url}/scripted?page=[1-{count}]")


def are_gone(processes):
    def lives(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False

    deadline = time.monotonic() + 20
    while any(map(lives, processes)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return processes and not any(map(lives, processes))


def test_a_killed_browser_loses_nothing_and_none_outlives_the_run(site):
    seen = []

    def kill(path, query):
        if path == "/items" and site.hits[path] == 5:
            seen.extend(pool.browsers[0].processes())
            seen[0].kill()

    site.hook = kill
    with BrowserPool(1) as pool:
        assert records(pages(site, 12), pool) == site.items
        assert pool.statistics().replaced == 1
        seen += pool.browsers[0].processes()
    assert are_gone(seen)


def test_no_browser_outlives_a_killed_command_and_the_run_resumes(site, tmp_path):
    save(pages(site, 8), tmp_path / "w.json")
    command = [sys.executable, "-m", "studio", "run", tmp_path / "w.json", "-o", tmp_path / "out.json"]
    children = []

    def kill(path, query):
        if path == "/items" and site.hits[path] == 6:
            children.extend(process.children(recursive=True))
            process.kill()

    site.hook = kill
    process = psutil.Popen(command)
    process.wait()
    assert are_gone(children)
    subprocess.run([*command, "--resume"], check=True)
    assert json.loads((tmp_path / "out.json").read_bytes()) == site.items


def test_a_frozen_browser_is_replaced(site, monkeypatch):
    monkeypatch.setattr("studio.fetch.browser.pool_tab.CLOSING_SECONDS", 1)
    frozen = []

    def freeze(path, query):
        if path == "/items" and not frozen:
            frozen.extend(pool.browsers[0].processes())
            frozen[0].suspend()

    site.hook = freeze
    with BrowserPool(1) as pool:
        assert records(pages(site, 1), pool, timeout=6) == site.items
        assert are_gone(frozen)


def test_a_grown_browser_is_replaced(site, monkeypatch):
    monkeypatch.setattr("studio.fetch.browser.pool.WEIGHING_PAGES", 3)
    with BrowserPool(1, memory=1) as pool:
        assert records(pages(site, 3), pool, concurrency=1) == site.items
        assert pool.statistics().replaced == 1


def test_a_hanging_page_is_given_up_and_the_run_goes_on(site, pool):
    records(tools(site.url + "/scripted"), pool)
    found = reports(tools(site.url + "/hanging", site.url + "/scripted"), pool, timeout=6, retries=0, concurrency=1)
    assert [report.status for report in found] == ["failed", "ok"]
    assert "longer than the limit of 6 s" in causes(found)


@pytest.mark.parametrize("media", [True, False])
def test_media_load_only_when_asked_for(site, pool, media):
    assert records(tools(site.url + "/media", media=media), pool)
    assert [path in site.hits for path in ("/image.png", "/font.woff2", "/video.mp4")] == [media] * 3


def test_each_run_has_a_fresh_context(site, pool):
    site.pages["/marking"] = LIST + "<script>if (!document.cookie && !localStorage.seen) batch(1).then(show);"
    site.pages["/marking"] += "document.cookie = 'seen=1'; localStorage.seen = 1</script>"
    assert records(tools(site.url + "/marking"), pool) == records(tools(site.url + "/marking"), pool) == site.items[:10]


def test_a_public_page_reaches_no_private_address(site, pool):
    with Site(host="127.0.0.2") as private:
        site.pages[
            "/prying"
        ] = f"""{LIST}<iframe src={private.url}/frame></iframe><script src={private.url}/js></script>
            <script>new WebSocket("{private.url.replace("http", "ws")}/socket");
            fetch("/redirect?to={private.url}/data").catch(() => 0).then(() => batch(1)).then(show)</script>"""
        wrapper = tools(site.url + "/prying", f"{site.url}/redirect?to={private.url}/served")
        found = reports(wrapper, pool, run=PUBLIC)
        assert [report.status for report in found] == ["ok", "failed"]
        assert "private address" in causes(found)
        assert not private.hits
        assert records(tools(site.url + "/prying"), pool)
        assert {"/js", "/data", "/socket"} <= private.hits.keys()


def test_credentials_go_to_no_other_host(site, pool):
    with Site() as other:
        access = {"access": Access(headers=(("X-Key", "k"),))}
        assert records(tools(f"{site.url}/redirect?to={other.url}/scripted"), pool, run=access)
        assert site.headers["/redirect"]["X-Key"] == "k"
        assert "X-Key" not in other.headers["/scripted"]
        assert other.headers["/items"]["User-Agent"].startswith("WrapperStudio")


def test_robots_txt_holds_for_a_redirect(site, pool):
    site.pages["/robots.txt"] = "\nUser-agent: *\nDisallow: /served\n"
    assert "robots.txt" in causes(reports(tools(site.url + "/redirect?to=/served"), pool))
    assert "/served" not in site.hits


@pytest.mark.parametrize("plain", [(), ("link",)])
def test_browser_and_plain_pages_mix(site, pool, plain):
    site.count, site.size = 4, 2
    wrapper = tools(site.url + "/served", onward=Clue(css="[rel=next]"), plain=plain)
    link = Property(name="link", css="a", attribute="href", clue=True, follow=MAKER)
    wrapper = replace(wrapper, buckets=(replace(wrapper.buckets[0], children=(link,)),))
    assert [one["maker"] for one in records(wrapper, pool)] == [f"Maker {n}" for n in (1, 2, 3, 4)]
    assert ("Sec-Fetch-Mode" not in site.headers["/tool"]) == bool(plain)


def test_a_form_is_posted_in_the_browser(site, pool):
    wrapper = tools(site.url + "/served")
    fetcher = browser_fetcher(HttpFetcher(), plan_job(wrapper), pool=pool)
    [snapshot] = fetcher.fetch(Request(site.url + "/served", body=b"page=3", wrapper=wrapper))
    fetcher.close()
    assert snapshot.result.records == site.items[20:]


def test_doctor_says_how_to_get_what_is_missing(monkeypatch):
    monkeypatch.setattr("studio.extras.is_installed", lambda extra: extra == "browser")
    monkeypatch.setenv("STUDIO_BROWSER", "no-such-browser")
    result = CliRunner().invoke(doctor)
    assert 'pip install ".[server]"' in result.output
    assert "STUDIO_BROWSER names no-such-browser" in result.output
    assert result.exit_code == 1
