"""A list that a script builds, read by its learnt request, beside a Playwright script and a Scrapy spider."""

import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

import studio
from studio.fetch.browser.finding import installed_browser
from tests.benchmarks import crawl_peers as peers
from tests.benchmarks.bench_browser import OFFLINE, UNRESOLVED
from tests.benchmarks.bench_crawl import SCRAPY
from tests.benchmarks.harness import benchmark
from tests.crawl.site import Site
from tests.scripted.shop import data, lamps

SIZE = 20
PAGE = """<!doctype html><html lang=en><title>Lamps</title><h1>Lamps</h1><ul id=list></ul>
<button id=more>Load more</button><script>
let page = 1;
async function load() {
  const { results, total } = await (await fetch(`/api/${page++}.json`)).json();
  list.insertAdjacentHTML("beforeend", results.map((x) => `<li class=card><a href="/item/${x.id}">` +
    `<h3>${x.title}</h3></a> <span class=price>$${(x.cents / 100).toFixed(2)}</span>`).join(""));
  if (list.children.length >= total) more.remove();
}
more.onclick = load;
load();
</script>"""
# It asks for all the pages at once, as soon as the first has told their number.
SPIDER = """
import sys, scrapy
from scrapy.crawler import CrawlerProcess
site = sys.argv[1]
class Spider(scrapy.Spider):
    name, start_urls = "lamps", [f"{site}/api/1.json"]
    def parse(self, response):
        yield from self.rows(response)
        for page in range(2, -(-response.json()["total"] // 20) + 1):
            yield scrapy.Request(f"{site}/api/{page}.json", self.rows)
    def rows(self, response):
        for x in response.json()["results"]:
            yield {"title": x["title"], "price": x["cents"] / 100, "link": f"{site}/item/{x['id']}"}
process = CrawlerProcess({
    "FEEDS": {sys.argv[2]: {"format": "jsonlines", "overwrite": True}}, "LOG_LEVEL": "ERROR", "ROBOTSTXT_OBEY": True,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 4, "DOWNLOAD_DELAY": 0, "TELNETCONSOLE_ENABLED": False,
})
process.crawl(Spider)
process.start()
"""
ROWS_ON_SCREEN = """(cards) => cards.map((card) => ({title: card.querySelector("h3").textContent,
  price: Number(card.querySelector(".price").textContent.slice(1)), link: card.querySelector("a").href}))"""


def playwright_script(url):
    """Clicks for more as soon as the rows have come, never sleeps, and reads them all in one call at the end."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser(), proxy=OFFLINE, args=[UNRESOLVED])
        page, shown = browser.new_page(proxy={"server": url}), 0
        page.goto(url)
        while True:
            shown = page.wait_for_function(
                "(n) => list.children.length > n && list.children.length", arg=shown
            ).json_value()
            if not page.locator("#more").count():
                break
            page.click("#more")
        found = page.eval_on_selector_all("li.card", ROWS_ON_SCREEN)
        browser.close()
    return found


def serve(size):
    """Serves the site until standard input closes."""
    rows, pages = lamps(size), {"/": PAGE}
    for number, first in enumerate(range(0, size, SIZE), 1):
        pages[f"/api/{number}.json"] = data({"total": size, "results": rows[first : first + SIZE]})
    with Site(pages) as site:
        print(site.url, flush=True)
        sys.stdin.read()


@contextmanager
def served(size):
    """In a process of its own, so that it takes no time from the side that runs in this one."""
    command = [sys.executable, "-m", __name__, str(size)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()


@contextmanager
def discovered(size, folder):
    """Yields the site's address, the wrapper that `studio discover` makes of it, and the true records."""
    rows, wrapper = lamps(size), folder / "lamps.wrapper.json"
    peers.keep_bytecode(folder)
    with served(size) as url:
        subprocess.run(
            [sys.executable, "-m", "studio", "discover", url, "-o", wrapper], check=True, capture_output=True
        )
        yield (
            url,
            wrapper,
            [{"title": x["title"], "price": x["cents"] / 100, "link": f"{url}/item/{x['id']}"} for x in rows],
        )


def checked(job, expected):
    def run():
        assert job() == expected

    return run


@benchmark("A list that a script builds", "Python", 2000, "records", peer="a Playwright script", rounds=2)
def beside_playwright(size, folder):
    with discovered(size, folder) as (url, wrapper, expected):
        yield checked(lambda: list(studio.run(wrapper)), expected), checked(lambda: playwright_script(url), expected)


@benchmark("A list that a script builds", "command line", 2000, "records", peer="Scrapy" if SCRAPY else None)
def beside_scrapy(size, folder):
    def written(command, path):
        def run():
            subprocess.run([*command, path], check=True)
            return len(path.read_text().splitlines())

        return checked(run, size)

    with discovered(size, folder) as (url, wrapper, _):
        (folder / "spider.py").write_text(SPIDER)
        ours = written(peers.ours(wrapper, "-o"), folder / "ours.jsonl")
        yield (ours, written([SCRAPY, folder / "spider.py", url], folder / "peer.jsonl")) if SCRAPY else ours


if __name__ == "__main__":
    serve(int(sys.argv[1]))
