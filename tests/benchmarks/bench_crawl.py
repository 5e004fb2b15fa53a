"""Runs: saved pages, a served site, searches, conditions and resuming. proof_crawl.py has the long proofs."""

import importlib.util
import os
import statistics
import sys
import time
from contextlib import closing
from functools import partial

import studio
from studio.crawl.conditions.parsing import parse_condition
from studio.crawl.plan.planning import plan_job
from studio.crawl.run import Run
from tests.benchmarks import crawl_peers as peers
from tests.benchmarks.harness import Seconds, benchmark
from tests.crawl.site import DETAIL, PRICE, TITLE, Site, listing, rules, shop, wrapper

RULES = "ul.items > li", {"title": "a", "price": "b"}
MENU = '<div class="menu"><a href="/somewhere/else" title="A link">A link</a> <span>and some words</span></div>' * 800
SCRAPY = os.environ.get("SCRAPY_PYTHON") or (importlib.util.find_spec("scrapy") and sys.executable)


def pages(count, folder):
    """Of about 90 kB, most of it no part of any record, as on real sites."""
    peers.keep_bytecode(folder)
    return peers.spread([listing(range(n, n + 20), more=MENU).encode() for n in range(5)], count, folder / "pages")


@benchmark("A folder of saved pages", "command line", 200, "pages", peer="parsel", rounds=2)
def folder_of_pages(size, folder):
    saved = pages(size, folder)
    ours = peers.ours(peers.wrapper_file(folder, *RULES), saved, "-o", folder / "ours.jsonl")
    peers.job(ours)()
    yield peers.job(ours), peers.job(peers.peer(peers.PARSEL, *RULES, saved, folder / "peer.jsonl"))


@benchmark("Saved pages, named one by one", "command line", 1, "pages")
def few_pages(size, folder):
    ours = peers.ours(peers.wrapper_file(folder, *RULES), *pages(size, folder).iterdir(), "-o", folder / "ours.jsonl")
    peers.job(ours)()
    yield peers.job(ours)


@benchmark("A site, 8 requests at once", "command line", 60, "pages", peer="Scrapy" if SCRAPY else None, rounds=2)
def served_site(size, folder):
    with peers.nginx(pages(size, folder), folder) as url:
        call = [f"{url}/[0-{size - 1}].html", "--concurrency", 8, "-o", folder / "ours.jsonl"]
        (ours := partial(peers.first_run, peers.ours(peers.wrapper_file(folder, *RULES), *call), folder))()
        scrapy = peers.peer(peers.SCRAPY, *RULES, url, size, folder / "peer.jsonl", python=SCRAPY)
        yield (ours, peers.job(scrapy)) if SCRAPY else ours


@benchmark("The same site again, unchanged", "command line", 60, "pages", rounds=2)
def unchanged_site(size, folder):
    with peers.nginx(pages(size, folder), folder) as url:
        call = [f"{url}/[0-{size - 1}].html", "--concurrency", 8, "-o", folder / "ours.jsonl"]
        (ours := peers.job(peers.ours(peers.wrapper_file(folder, *RULES), *call)))()
        yield ours


@benchmark("Paging with detail pages", "Python", 200, "records")
def paging_and_details(size, folder):
    with closing(Site(shop(size // 20, 20))) as site:
        yield lambda: list(studio.run(wrapper(TITLE, PRICE, DETAIL), site.url + "/list/1"))


@benchmark("Resuming a finished run", "Python", 200, "records")
def resuming(size, folder):
    with closing(Site(shop(size // 20, 20))) as site:
        list(studio.run(wrapper(TITLE, DETAIL), site.url + "/list/1"))
        yield lambda: list(studio.run(wrapper(TITLE, DETAIL), site.url + "/list/1", resume=True))


@benchmark("Searching by a form", "Python", 30, "keywords")
def searching(size, folder):
    form = "<form method=post action=/find><input name=q></form>"
    with closing(Site({"/": form, "/find": lambda hit: listing([hit.form["q"]])})) as site:
        yield lambda: list(studio.run(wrapper(), site.url + "/", keywords=[{"q": n} for n in range(size)]))


@benchmark("A run of one page, median", "Python", 20, "runs", rounds=1)
def one_page_run(size, folder):
    def once():
        start = time.perf_counter()
        list(Run(plan_job(wrapper(TITLE, PRICE), [site.url + "/list/1"]), verify=False))
        return time.perf_counter() - start

    with closing(Site(shop(1, 20))) as site:
        yield lambda: Seconds(statistics.median(once() for _ in range(size)))


@benchmark("A condition", "Python", 20_000, "records")
def condition(size, folder):
    records = [{"title": f"Item {n}", "price": n / 2} for n in range(size)]
    test = parse_condition("price > 10 and not title contains 7", wrapper(TITLE, PRICE).buckets[0])
    yield lambda: list(filter(test, records))


@benchmark("Only new records, without duplicates", "Python", 5_000, "records")
def sifting(size, folder):
    (path := folder / "page.html").write_text(listing(range(size)))
    yield lambda: list(studio.run(wrapper(TITLE, PRICE), path, unique="title", only_new=True))


@benchmark("A run in the Run panel", "window", 200, "records", rounds=1)
def run_panel(size, folder):
    from PySide6.QtWidgets import QApplication

    from tests.gui.driver import Driver
    from tests.gui.runs.running import ended, opened

    application = QApplication.instance() or QApplication([])
    with closing(Site(shop(size // 20, 20))) as site, closing(Driver()) as driver:
        opened(driver, site.url + "/list/1", rules(TITLE, PRICE, DETAIL))
        yield lambda: (driver.press("Run"), ended(driver))
    application.processEvents()
