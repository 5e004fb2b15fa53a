"""Changes between runs. `python -m tests.benchmarks.bench_changes quick|million|year` prints one stated figure."""

import os
import random
import resource
import sys
import tempfile
import time
from pathlib import Path

import studio
from studio.datasets import DatasetStore, Layout, Recording
from studio.model import Property
from tests.benchmarks.harness import benchmark
from tests.crawl.site import DETAIL, PRICE, TITLE, Site, shop, wrapper

FIELDS = (Property(name="title"), Property(name="price", type="money"), Property(name="link", type="link"))
LAYOUT = Layout.of(Property(name="item", many=True, children=(*FIELDS, Property(name="about"))))


def record_day(store, size, day):
    """Each day, another 1% of the prices change."""
    recording, noise = Recording(store, "shop", {}, LAYOUT), random.Random(0)
    for start in range(0, size, 1000):
        recording.add(
            {
                "title": f"Lamp {n}",
                "price": 10 + (day + n) // 100,
                "link": f"https://shop.example/item/{n}",
                "about": noise.randbytes(40).hex(),
            }
            for n in range(start, start + 1000)
        )
    return recording.commit(time=time.time() - (365 - day) * 86400)


@benchmark("Recording a version, and its changes", "Python", 20_000, "records")
def versions(size, folder):
    store, days = DatasetStore(folder / "datasets.sqlite"), iter(range(365))
    record_day(store, size, next(days))
    yield lambda: list(store.changes(record_day(store, size, next(days))))


def million(folder):
    store = DatasetStore(folder / "datasets.sqlite")
    record_day(store, 1_000_000, 0)
    start = time.process_time()
    version = record_day(store, 1_000_000, 1)
    middle = time.process_time()
    counts = store.changes(version).counts
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{counts}; making, comparing and storing {middle - start:.1f} s of CPU")
    print(f"reading the changes {time.process_time() - middle:.1f} s; peak {peak:.0f} MB")


def year(folder):
    store = DatasetStore(folder / "datasets.sqlite")
    for day in range(365):
        record_day(store, 10_000, day)
    size = sum(path.stat().st_size for path in folder.iterdir())
    print(f"{len(store.versions('shop'))} versions in {size / 2**20:.1f} MB")


def quick(folder):
    os.environ["STUDIO_HOME"] = str(folder)
    pages = shop(100, 100)

    def slow(hit):
        time.sleep(0.05)
        return pages[hit.path]

    site = Site(dict.fromkeys(pages, slow))
    rules, seconds = wrapper(TITLE, PRICE, DETAIL, start=[site.url + "/list/1"]), []
    for is_quick in (False, True):
        start = time.perf_counter()
        assert sum(1 for _ in studio.run(rules, quick=is_quick)) == 10_000
        seconds.append(time.perf_counter() - start)
        pages |= {path: page.replace(".50<", ".25<", 1) for path, page in pages.items()}
    site.close()
    print(f"full {seconds[0]:.1f} s, quick {seconds[1]:.1f} s: {seconds[0] / seconds[1]:.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        {"quick": quick, "million": million, "year": year}[sys.argv[1]](Path(name))
