"""All that one process needs in order to do runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from studio.crawl import Job
from studio.extras import require
from studio.fetch import Fetcher, GivenSecrets, HttpFetcher, ResponseCache
from studio.repository.policy import Policy
from studio.repository.repository import Repository
from studio.repository.tables import Run
from studio.server.delivery.datasets import Datasets
from studio.server.settings import Settings
from studio.server.work.frontiers import Frontiers
from studio.server.work.jobs import addresses_of
from studio.server.work.limiter import FileLimiter
from studio.server.work.memory import limit_memory
from studio.verify import Store

if TYPE_CHECKING:
    from studio.cluster.limiter import RedisLimiter
    from studio.cluster.queues import Queues
    from studio.crawl import Visitor
    from studio.fetch import BrowserPool

HOSTS = "hosts.sqlite"
RESPONSES = "responses.sqlite"


class _StoredSecrets(GivenSecrets):
    """A user's secrets, read from the database only if a run asks for one."""

    def __init__(self, read: Callable[[], Mapping[str, str]]) -> None:
        self._read = cache(read)

    def get(self, site: str, name: str) -> str | None:
        return self._read().get(name)


class WorkerContext:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.repository = Repository(settings.database_url, settings.key)
        self.history = Store(self.repository.database.engine)
        self.datasets = Datasets(self.repository, settings)
        self.frontiers = Frontiers(settings)
        self.pool: BrowserPool | None = None
        self.visitors: dict[int, Visitor] = {}  # Kept between a run's slices, with its connections and its login.

    def prepare(self) -> None:
        """Once, as a server or a worker starts."""
        if self.settings.clustered:
            from studio.cluster.connection import check

            check(self.settings.redis)
        else:
            with closing(FileLimiter(self.settings.data / HOSTS)) as limiter:
                limiter.reset()
        self.repository.database.migrate()
        self.frontiers.prepare()
        self.history.keys()

    @cached_property
    def limiter(self) -> FileLimiter | RedisLimiter:
        if not self.settings.clustered:
            return FileLimiter(self.settings.data / HOSTS)
        from studio.cluster.limiter import RedisLimiter

        return RedisLimiter(self.settings.redis)

    @cached_property
    def queues(self) -> Queues:
        from studio.cluster.queues import Queues

        return Queues(self.settings.redis)

    def visiting(self, user_id: int, wrapper_id: int, policy: Policy) -> dict[str, Any]:
        """The arguments of a `Visitor` that keeps to the server's rules, and knows only this user's secrets."""

        secrets = _StoredSecrets(lambda: self.repository.secrets.values(user_id, wrapper_id))

        def browser(http: HttpFetcher, job: Job) -> Fetcher:
            require("browser")
            from studio.crawl.browsing import browser_fetcher

            return browser_fetcher(http, job, pool=self._browsers(), secrets=secrets)

        addresses = replace(addresses_of(policy), open_port=self.settings.sample_port)
        return {"policy": addresses, "limiter": self.limiter, "fetcher": browser, "secrets": secrets}

    def visiting_for(self, run: Run, policy: Policy) -> dict[str, Any]:
        """The same for a run, which makes conditional requests. No user is given a page that was kept for another."""
        responses = ResponseCache(self.settings.data / RESPONSES, scope=f"{run.wrapper_id} {run.user_id}")
        return self.visiting(run.user_id, run.wrapper_id, policy) | {"cache": responses}

    def tidy(self) -> None:
        """Close the visitors of runs that have ended."""
        if self.visitors:
            for run_id in self.visitors.keys() - self.repository.claims.open_among(self.visitors):
                self.visitors.pop(run_id).close()

    def close(self) -> None:
        self.frontiers.close()
        self.repository.database.close()

    def _browsers(self) -> BrowserPool:
        from studio.fetch import BrowserPool

        if self.pool is None:
            limit_memory(None)  # Chromium would inherit the limit, and reserves far more than it uses.
            self.pool = BrowserPool(size=1)
        return self.pool
