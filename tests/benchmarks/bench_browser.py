"""Browser runs. `python -m tests.benchmarks.bench_browser` follows the memory over 1,000 pages."""

import subprocess
import sys
import time
from functools import partial

import psutil
from playwright.sync_api import sync_playwright

from studio.crawl.browsing import browser_fetcher
from studio.crawl.plan.planning import plan_job
from studio.crawl.run import Run
from studio.fetch.browser.finding import installed_browser
from studio.fetch.browser.pool import BrowserPool
from studio.model.sequence import Paging
from studio.storage import save
from tests.benchmarks.harness import benchmark
from tests.crawl.browsing.sites import Site
from tests.crawl.browsing.wrappers import tools

ROWS = 20


def plain_script(url, pages):
    """Opens each page, waits for its load and its first row, and reads it through locators."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser(), proxy=OFFLINE, args=[UNRESOLVED])
        page, found = browser.new_page(proxy={"server": url}), []
        for number in range(1, pages + 1):
            page.goto(f"{url}/scripted?page={number}", wait_until="load")
            page.locator("li.item").first.wait_for()
            for row in page.locator("li.item").all():
                found.append({"name": row.locator("h3").inner_text(), "price": row.locator(".price").inner_text()})
        browser.close()
    return found


# So that the peer's browser, like the pool's, asks nothing of any other machine.
OFFLINE, UNRESOLVED = {"server": "http://offline.invalid"}, "--host-resolver-rules=MAP offline.invalid ~NOTFOUND"


def checked(site, job):
    def run():
        assert job() == site.items

    return run


def records_of(wrapper):
    return list(Run(plan_job(wrapper), verify=False))


@benchmark("Pages in a browser", "Python", 10, "pages", peer="a Playwright script", rounds=1)
def pages(size, folder):
    with Site(size * ROWS, ROWS) as site:
        ours = partial(records_of, tools(f"{site.url}/scripted?page=[1-{size}]"))
        yield checked(site, ours), checked(site, partial(plain_script, site.url, size))


@benchmark("Load More in a browser", "command line", 100, "records", rounds=1)
def load_more(size, folder):
    with Site(size, ROWS) as site:
        save(tools(site.url + "/more", paging=Paging(do="more", css="#more")), folder / "w.json")

        def run():
            done = subprocess.run([sys.executable, "-m", "studio", "run", folder / "w.json"], capture_output=True)
            assert len(done.stdout.splitlines()) == size

        yield run


@benchmark("Scrolling recycled rows", "Python", 50, "records", rounds=1)
def recycled(size, folder):
    with Site(size) as site:
        yield checked(site, partial(records_of, tools(site.url + "/recycled", paging=Paging(do="scroll"))))


def follow_memory(count):
    with Site(count * ROWS, ROWS) as site, BrowserPool() as pool:
        job, start = plan_job(tools(f"{site.url}/scripted?page=[1-{count}]")), time.monotonic()
        for number, report in enumerate(Run(job, fetcher=partial(browser_fetcher, pool=pool), verify=False).pages(), 1):
            assert len(report.records) == ROWS
            if number % (count // 10) == 0:
                own, now = psutil.Process().memory_info().rss, pool.statistics()
                spent = time.monotonic() - start
                print(f"{number} pages, {spent:.0f} s: scraper {own / 1e6:.0f} MB, browser {now.memory / 1e6:.0f} MB")
        print(f"{pool.statistics().replaced} browsers replaced")


if __name__ == "__main__":
    follow_memory(int(sys.argv[1]) if sys.argv[1:] else 1000)
