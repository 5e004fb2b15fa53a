"""The server over HTTP. Its longer measurements are in server_proofs.py."""

from studio import model
from studio.repository.client import Client
from tests.benchmarks.harness import Seconds, benchmark
from tests.benchmarks.server_proofs import median_seconds, served
from tests.server.running import running
from tests.server.site import Site, items


@benchmark("One-page query, median", "HTTP", 15, "queries", rounds=1)
def query(size, folder):
    with Site() as site, served(folder) as api:
        path = f"/wrappers/{api.deploy(items(site.url + '/item/{n}'))}/query"
        yield lambda: Seconds(median_seconds(lambda: api.call("GET", path, params={"n": 1}), size))


@benchmark("Run on the server, with its download", "HTTP", 200, "pages", rounds=2)
def run(size, folder):
    with Site() as site, served(folder) as api:
        wrapper_id = api.deploy(items(f"{site.url}/item/[1-{size}]"))
        yield lambda: api.get(f"/runs/{api.ended(api.start(wrapper_id))['id']}/download").raise_for_status()


@benchmark("Deploy, then list on a page", "HTTP", 20, "wrappers", rounds=1)
def deploy(size, folder):
    with running(folder, work=False) as server:
        client, pages = Client(server.url, server.api("ann").token), server.pages("ann")

        def job():
            for number in range(size):
                client.deploy(model.from_json(items(name=f"wrapper {number}")))
            pages.get("/?q=title").raise_for_status()

        yield job
