"""What verification adds to a run, and how long a verdict and a repair take."""

import os
import subprocess
import sys
import time
from contextlib import closing

from studio import storage
from studio.features import remember
from studio.page import Page
from studio.repair import repair
from studio.verify.history.store import Store
from studio.verify.verdict import verdict_of
from tests.benchmarks.harness import benchmark
from tests.crawl.site import Site
from tests.repair.test_repair import DESIGNS, DETAIL, NEW_DETAIL, OLD_DETAIL, wrapper_of
from tests.verify.shop import WRAPPER, books, html_of, page_of, record_run


def command(folder, *arguments, **environment):
    environment = os.environ | {"STUDIO_HOME": str(folder / "home")} | environment
    line = [sys.executable, "-m", "studio", *map(str, arguments)]
    return lambda: subprocess.run(line, env=environment, check=True, capture_output=True, stdin=subprocess.DEVNULL)


def saved_wrapper(folder):
    storage.save(remember(WRAPPER, page_of(books(1))), folder / "books.json")
    return folder / "books.json"


def with_and_without(size, folder):
    (folder / "pages").mkdir()
    for number in range(size):
        (folder / "pages" / f"{number}.html").write_text(html_of(books(number, 50)), encoding="utf-8")
    run = "run", saved_wrapper(folder), folder / "pages"
    return command(folder, *run), command(folder, *run, STUDIO_VERIFY="off")


@benchmark("Verified run, shortest", "command line", 1, "pages", peer="verification off", rounds=7)
def short_run(size, folder):
    yield with_and_without(size, folder)


@benchmark("Verified run", "command line", 300, "pages", peer="verification off")
def long_run(size, folder):
    yield with_and_without(size, folder)


@benchmark("Verified run, with 50 ms of latency", "command line", 40, "pages", peer="verification off")
def served_run(size, folder):
    def slow(hit):
        time.sleep(0.05)
        return html_of(books(int(hit.path[1:]), 50))

    with closing(Site({f"/{number}": slow for number in range(size)})) as site:
        run = "run", saved_wrapper(folder), f"{site.url}/[0-{size - 1}]"
        yield command(folder, *run), command(folder, *run, STUDIO_VERIFY="off")


@benchmark("Verdict", "Python", 20, "stored runs")
def verdict(size, folder):
    store = Store(folder / "history.sqlite")
    for seed in range(size):
        record_run(store, page_of(books(seed)))
    yield lambda: verdict_of(store, "books")


@benchmark("Repair of a list", "Python", 50, "records")
def list_repair(size, folder):
    wrapper, html = remember(WRAPPER, page_of(books(1))), html_of(books(2, size), *DESIGNS["tiles"])
    yield lambda: repair(wrapper, Page(html))


@benchmark("Repair of a list", "command line", 50, "records", rounds=2)
def repair_command(size, folder):
    (folder / "new.html").write_text(html_of(books(2, size), *DESIGNS["tiles"]), encoding="utf-8")
    yield command(folder, "repair", saved_wrapper(folder), folder / "new.html")


@benchmark("Repair of six single values", "Python", 500, "elements", peer="Scrapling", rounds=2)
def value_repair(size, folder):
    from scrapling.parser import Selector

    others = html_of(books(3, size // 7), *DESIGNS["tiles"])
    old, new = OLD_DETAIL.format(n=1200, **books(1)[0]), NEW_DETAIL.format(n=7345, **books(4)[1]) + others
    wrapper = wrapper_of({"name": "book", "children": DETAIL}, Page(old))
    elements = [Selector(old).css(prop["css"])[0] for prop in DETAIL]

    def relocate():
        page = Selector(new)
        return [page.relocate(element, 0) for element in elements]

    yield lambda: repair(wrapper, Page(new)), relocate
