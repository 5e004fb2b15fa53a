"""The server's longer measurements: python -m tests.benchmarks.server_proofs [faults] [scaling] [load] [overhead]"""

import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import psutil

from studio.repository.client import Client
from studio.repository.repository import Repository
from studio.server.settings import settings_for
from tests.cluster.services import free_port
from tests.cluster.trials import cluster, run_through_faults
from tests.server.running import PASSWORD, Api, studio_process
from tests.server.site import Site, item_records, items


@contextmanager
def served(folder):
    """`studio serve` in a process of its own, with no pause between requests to the loopback site."""
    settings, port = settings_for(folder), free_port()
    repository = Repository(settings.database_url, settings.key)
    repository.database.migrate()
    repository.accounts.create("ann", PASSWORD)
    repository.policies.change(allow=["127.0.0.1"], host_delay=0, host_concurrency=16)
    repository.database.close()
    url = f"http://127.0.0.1:{port}"
    with (
        studio_process("serve", "--port", port, "--data", folder),
        Api(url, Client.sign_in(url, "ann", PASSWORD).token) as api,
    ):
        api.url = url
        yield api


def median_seconds(job, times):
    def timed():
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return statistics.median([timed() for _ in range(times + 20)][20:])


def faults(folder):
    start = time.monotonic()
    clustered, local, again = run_through_faults(folder, 10_000, durable=True)
    assert clustered == local == item_records(1, 10_000)
    return f"{len(local):,} records equal the local run's; {again} pages asked twice; {time.monotonic() - start:.0f} s in all"


def scaling(folder):
    rates = {}
    for workers in (1, 4):
        with Site(latency=0.1) as site, cluster(folder, workers, concurrency=4, durable=True) as server:
            api, pages = server.api("ann"), 1000 * workers
            psutil.cpu_percent()
            run = api.ended(api.start(api.deploy(items(f"{site.url}/item/[1-{pages}]"))), 600)
            assert run["records"] == 2 * pages
            taken = datetime.fromisoformat(run["finished"]) - datetime.fromisoformat(run["created"])
            rates[workers] = pages / taken.total_seconds(), psutil.cpu_percent()
    told = [
        f"{workers} x 4 at once: {rate:.1f} pages/s, machine {busy:.0f}% busy"
        for workers, (rate, busy) in rates.items()
    ]
    return f"{'; '.join(told)}; {rates[4][0] / rates[1][0]:.2f}x"


def load(folder):
    with Site() as site, served(folder) as owner:
        path, end = f"/wrappers/{owner.deploy(items(site.url + '/item/{n}'))}/query", time.monotonic() + 60

        def client(number):
            outcomes = Counter()
            with Api(owner.url, owner.token) as api:
                while time.monotonic() < end:
                    response = api.get(path, params={"n": number})
                    right = response.is_success and response.json()["records"] == item_records(number, number)
                    outcomes["right" if right else response.text] += 1
            return outcomes

        with ThreadPoolExecutor(50) as threads:
            outcomes = sum(threads.map(client, range(1, 51)), Counter())
    right = outcomes.pop("right")
    assert not outcomes, outcomes
    return f"50 clients for 60 s: {right:,} right answers, no error"


def overhead(folder):
    with Site() as site, served(folder) as api, Api(site.url) as plain:
        path = f"/wrappers/{api.deploy(items(site.url + '/item/{n}'))}/query"
        through = median_seconds(lambda: api.call("GET", path, params={"n": 1}), 500)
        direct = median_seconds(lambda: plain.get(f"{site.url}/item/1"), 500)
    return f"median {through * 1000:.1f} ms by the API, {direct * 1000:.1f} ms to fetch the page alone"


if __name__ == "__main__":
    for name in sys.argv[1:] or ("faults", "scaling", "load", "overhead"):
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{name}: {globals()[name](Path(scratch))}", flush=True)
