"""The one function that turns a task into its outcome, on this computer and on every worker."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from studio.crawl.engine.harvest import Harvester
from studio.crawl.engine.limiter import Limiter, LocalLimiter
from studio.crawl.engine.page_results import cause_of
from studio.crawl.engine.politeness import Politeness
from studio.crawl.frontier.database import FrontierError
from studio.crawl.frontier.tasks import PageResult, Task, TaskOutcome, failure
from studio.crawl.limits import SITEMAP_DEPTH
from studio.crawl.outcome.excuses import excuse_of_failure
from studio.crawl.plan.job import Job
from studio.crawl.plan.sitemaps import looks_like_sitemap, read_sitemap
from studio.crawl.plan.starts import homes_of
from studio.errors import PageError
from studio.fetch import (
    ANYWHERE,
    NO_ACCESS,
    TIMEOUT_SECONDS,
    Access,
    AddressPolicy,
    Fetcher,
    FetchError,
    GivenSecrets,
    HttpFetcher,
    LocalSecrets,
    PrivateAddressError,
    Request,
    ResponseCache,
    Secrets,
    Snapshot,
    is_web,
    new_jar,
    pack,
)
from studio.page import Page

T = TypeVar("T")
MakeFetcher = Callable[[HttpFetcher, Job], Fetcher]


class Visitor:
    """Fetches and reads the page of a task. It is thread-safe.

    `fetcher` makes the fetcher of a job that uses a browser, where the default pool will not do. `secrets` are
    those of a replayed request, where they are not this computer's; likewise `cache`, for conditional requests.
    """

    def __init__(
        self,
        job: Job,
        *,
        access: Access = NO_ACCESS,
        policy: AddressPolicy = ANYWHERE,
        limiter: Limiter | None = None,
        fetcher: MakeFetcher | None = None,
        secrets: Secrets | None = None,
        cache: ResponseCache | None = None,
    ) -> None:
        self.job, self._policy = job, policy
        homes = access.homes or (homes_of(job) if access.headers or access.cookies else ())
        access = replace(access, homes=homes, environment=access.environment and job.trusted).with_logins(job.logins)
        self.http = HttpFetcher(access, job.options.timeout or TIMEOUT_SECONDS)
        if job.options.cache is not False and not _reads_headers(job):
            self.http.cache = cache or (ResponseCache.local() if job.trusted else None)
        self.politeness = Politeness(job.options, self.http, limiter or LocalLimiter())
        self.harvester = Harvester(job)
        self._fetcher = (fetcher or _browser_fetcher)(self.http, job) if job.uses_browser else self.http
        self._replayer = None
        if any(wrapper.request for wrapper in job.wrappers.values()):
            from studio.crawl.replay.replayer import Replayer

            secrets = secrets or (LocalSecrets() if job.trusted else GivenSecrets())
            self._replayer = Replayer(self.harvester, self.http, secrets)
        self.has_session = bool(self.http.cookies or access.cookies or "Cookie" in map(str.title, dict(access.headers)))

    def visit(self, task: Task) -> TaskOutcome:
        """Return the task's outcome, which for a page that fails is a failure or a later try, never an exception."""
        try:
            return self._visit(task)
        except FetchError as error:
            retry = self.politeness.retry_after(error, task.attempts)
            if retry is not None:
                return TaskOutcome(task, retry=retry)
            tries = f" (tried {task.attempts + 1} times)" if task.attempts else ""
            is_private = isinstance(error, PrivateAddressError)
            return failure(task, f"{error}{tries}", is_private, excuse_of_failure(task, error))
        except FrontierError:  # A full disk is no fault of this page.
            raise
        except Exception as error:  # One odd page must not end a long run.
            return failure(task, cause_of(error, task.url), excuse=excuse_of_failure(task, error))

    def close(self) -> None:
        self.politeness.closed.set()
        self.http.close()
        self._fetcher.close()

    def _visit(self, task: Task) -> TaskOutcome:
        request = self._request(task)
        if task.kind == "file":
            return self._download(task, request)
        if task.kind == "search":
            return self._search(task, request)
        if self._replayer and task.position:
            return self._replayer.later_page(task, request, partial(self._fetch_one, task))
        snapshots = self._fetch(task, request, self.http if task.kind == "sitemap" else self._fetcher)
        if task.kind == "sitemap" or (request.start and looks_like_sitemap(snapshots[0].page.content)):
            return self._listed(task, snapshots[0])
        return self._harvest(task, request, snapshots)

    def _harvest(self, task: Task, request: Request, snapshots: Sequence[Snapshot]) -> TaskOutcome:
        starts_list = task.via != "link" and not task.saved
        if self._replayer and starts_list and self.job.wrappers[task.wrapper].request:
            return self._replayer.first_page(task, request, snapshots[0], partial(self._fetch_one, task))
        return self.harvester.harvest(task, snapshots, _cookies(request))

    def _fetch_one(self, task: Task, request: Request) -> Snapshot:
        return self._fetch(task, request, self._fetcher)[0]

    def _request(self, task: Task) -> Request:
        before = task.linked_depth if task.link else task.depth
        limits = [limit - before for limit in (self.job.options.max_pages, self.job.options.pages_each) if limit]
        return Request(
            task.url,
            referer=task.referer,
            policy=self._policy.tightened() if task.public else self._policy,
            session=new_jar(task.cookies),
            wrapper=self.job.wrappers[task.wrapper],
            link=self.harvester.link_of(task),
            keywords=task.keywords,
            start=task.via in ("start", "listed"),
            pages=max(1, min(limits)) if limits else None,
            raw=self.job.raw,
        )

    def _fetch(self, task: Task, request: Request, fetcher: Fetcher) -> Sequence[Snapshot]:
        if task.saved:
            return [Snapshot(Page.from_file(task.url))]
        if not is_web(request.url) and ":" not in request.url and not task.referer:
            raise PageError("this link of a saved page leads to no web address, and to no page in the run's folders")
        with self.politeness.turn(request, task.attempts) as admitted:
            if not (snapshots := list(fetcher.fetch(admitted))):
                raise FetchError("the visit gave no page", retryable=True)
            return snapshots

    def _search(self, task: Task, request: Request) -> TaskOutcome:
        from studio.crawl.search.searcher import Searcher

        searcher = Searcher(task, request, lambda asked: self._fetch(task, asked, self._fetcher))
        if options := searcher.options():
            return TaskOutcome(task, onward=self._within_limit(options))
        return self._harvest(task, request, searcher.results())

    def _listed(self, task: Task, snapshot: Snapshot) -> TaskOutcome:
        content = snapshot.page.content
        urls, is_index = read_sitemap(content if isinstance(content, bytes) else content.encode())
        if is_index and task.hops >= SITEMAP_DEPTH:
            raise PageError(f"its sitemaps are nested deeper than the limit of {SITEMAP_DEPTH}")
        base = Task(kind="sitemap" if is_index else "page", url="", via="listed", seed=task.seed, hops=task.hops + 1)
        public = snapshot.public and not task.saved
        listed = urls if is_index else self._within_limit(urls)
        return TaskOutcome(task, onward=[replace(base, url=url, chain=url, public=public) for url in listed])

    def _within_limit(self, listed: list[T]) -> list[T]:
        """Return as many as the run may read, and one more, by which the reader knows that the limit was reached."""
        limit = self.job.options.max_pages
        return listed[: limit + 1] if limit else listed

    def _download(self, task: Task, request: Request) -> TaskOutcome:
        from studio.crawl.engine.downloads import download

        with self.politeness.turn(request, task.attempts) as admitted:
            name = download(self.http, admitted, self.job.downloads or "")
        return TaskOutcome(task, [PageResult(task.url, "ok", [{"file": name}])])


def _reads_headers(job: Job) -> bool:
    """Return whether a cursor, total or token comes in a response's headers, which a 304 need not repeat."""
    requests = filter(None, (wrapper.request for wrapper in job.wrappers.values()))
    return any(source.header for request in requests for source in request.sources)


def _cookies(request: Request) -> list[Any]:
    return pack(request.session) if request.session is not None else []


def _browser_fetcher(http: HttpFetcher, job: Job) -> Fetcher:
    from studio.crawl.browsing import browser_fetcher

    return browser_fetcher(http, job)
