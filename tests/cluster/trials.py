"""Whole clusters on this machine, for the tests and, at full size, for the benchmarks."""

import time
from collections import Counter
from contextlib import ExitStack, contextmanager

from studio import model
from studio.crawl.plan.planning import plan_job
from studio.crawl.run import Run
from tests.cluster.services import postgres, redis_server, wait_for
from tests.server.running import kill, running, worker
from tests.server.site import Site, items


@contextmanager
def cluster(folder, workers, concurrency, durable=False):
    with ExitStack() as stack:
        database, redis = stack.enter_context(postgres(durable)), stack.enter_context(redis_server())
        server = stack.enter_context(running(folder, database=database.url, redis=redis.url))
        server.repository.policies.change(host_concurrency=workers * concurrency)
        sizes = ("--queue", "pages", "--processes", 1, "--concurrency", concurrency)
        server.redis = redis
        server.workers = [stack.enter_context(worker(database.url, redis.url, folder, *sizes)) for _ in range(workers)]
        wait_for(lambda: sum(one.queue == "pages" for one in server.repository.workers.all()) == workers)
        yield server


def run_through_faults(folder, pages, durable=False):
    """Gives the records of a run on three workers, one killed and Redis restarted, and those of a local run."""
    with Site() as site, cluster(folder, workers=3, concurrency=4, durable=durable) as server:
        api, wrapper = server.api("ann"), items(f"{site.url}/item/[1-{pages}]")
        site.gate_at = pages // 3
        run_id = api.start(api.deploy(wrapper))
        wait_for(lambda: site.inside == 12, 600)  # Every worker has pages in hand.
        kill(server.workers[0])
        site.gate_at, first_gate, site.gate = 2 * pages // 3, site.gate, type(site.gate)()
        first_gate.set()
        wait_for(lambda: len(site.asked) > 2 * pages // 3 and site.inside == 8, 600)
        server.redis.kill()
        site.gate.set()
        time.sleep(1)
        assert not api.call("GET", f"/runs/{run_id}")["finished"]
        server.redis.start()
        run = api.ended(run_id, 600)
        assert (run["state"], run["pages"], run["failures"]) == ("done", pages, 0), run
        again = sum(count - 1 for path, count in Counter(site.asked).items() if path.startswith("/item/"))
        return api.records(run_id, 10_000), list(Run(plan_job(model.from_json(wrapper)), verify=False)), again
