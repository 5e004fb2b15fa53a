"""Whole commands over real pages: a folder beside parsel, a site beside Scrapy, and memory as a run grows.

python -m tests.benchmarks.proof_crawl [--only folder|page|site|memory] [--scrapy PYTHON] RECORDS NAME=CSS,... PAGE...
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.benchmarks import crawl_peers as peers


def measured(command):
    """The seconds that it took, and the peak megabytes of its processes together."""
    start, peak, process = time.perf_counter(), 0, psutil.Popen(command)
    while True:
        try:
            process.wait(0.25)
            return time.perf_counter() - start, peak / 1e6
        except psutil.TimeoutExpired:
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children()]))


def best(folder, *commands, rounds=3):
    def seconds(command):
        start = time.perf_counter()
        peers.first_run(command, folder)
        return time.perf_counter() - start

    return [min(times) for times in zip(*([seconds(one) for one in commands] for _ in range(rounds)), strict=True)]


def beside(what, name, times, folder):
    counts = [sum(1 for _ in (folder / f"{side}.jsonl").open("rb")) for side in ("ours", "peer")]
    print(
        f"{what}: {times[0]:.2f} s, {name} {times[1]:.2f} s: {times[1] / times[0]:.1f}x; records {counts}", flush=True
    )


def main(asked, folder):
    os.environ["STUDIO_HOME"] = str(folder / "home")
    peers.keep_bytecode(folder)
    rules = asked.records, dict(field.split("=", 1) for field in asked.fields.split(","))
    contents = [path.read_bytes().decode(errors="replace").encode() for path in asked.pages]
    print(f"{len(contents)} pages of {sum(map(len, contents)) / len(contents) / 1000:.0f} kB on average")
    run, theirs = [peers.wrapper_file(folder, *rules), "-o", folder / "ours.jsonl"], folder / "peer.jsonl"
    if "folder" in asked.only:
        saved = peers.spread(contents, 5000, folder / "saved")
        times = best(
            folder, peers.ours(*run, saved), peers.peer(peers.PARSEL, *rules, saved, theirs), rounds=asked.rounds
        )
        beside("5,000 saved pages", "parsel", times, folder)
    if "page" in asked.only:
        print(f"One saved page: {best(folder, peers.ours(*run, asked.pages[0]), rounds=9)[0]:.3f} s")
    with peers.nginx(peers.spread(contents, 2000, folder / "site"), folder) as url:
        if "site" in asked.only:
            scrapy = peers.peer(peers.SCRAPY, *rules, url, 2000, theirs, python=asked.scrapy)
            times = best(
                folder, peers.ours(*run, f"{url}/[0-1999].html", "--concurrency", 8), scrapy, rounds=asked.rounds
            )
            beside("2,000 served pages, 8 at once", "Scrapy", times, folder)
        for count in (10_000, 100_000) if "memory" in asked.only else ():
            seconds, peak = measured(peers.ours(*run, f"{url}/[1-{count // 2000}]/[0-1999].html", "--concurrency", 8))
            print(f"{count:,} served pages: {seconds:.0f} s, {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="folder,page,site,memory")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scrapy", default=sys.executable, help="a Python that has Scrapy")
    parser.add_argument("records", help="the CSS selector of a record")
    parser.add_argument("fields")
    parser.add_argument("pages", nargs="+", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args(), Path(scratch))
