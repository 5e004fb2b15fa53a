"""Gives each of a run's pages to a browser or to plain HTTP, in one session."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from studio import extras
from studio.crawl.browsing.clicking import has_clicks
from studio.crawl.browsing.login import Login, SignedOutError
from studio.crawl.browsing.steps import Player
from studio.crawl.browsing.visit import BrowserVisit
from studio.crawl.plan.job import Job
from studio.errors import StudioError
from studio.extract import extract, followed_wrapper
from studio.fetch import (
    Fetcher,
    FetchError,
    GivenSecrets,
    HttpFetcher,
    LocalSecrets,
    Request,
    Secrets,
    Snapshot,
    is_web,
    read_sign_in,
    split_address,
)
from studio.model import Browsing, Wrapper

if TYPE_CHECKING:
    from studio.fetch import BrowserPool, PoolTab, Session

_SITEMAPS = (".xml", ".xml.gz", ".txt", ".txt.gz")
_LOGINS = 3  # Tried for one page.


def browser_fetcher(
    http: HttpFetcher, job: Job, *, secrets: Secrets | None = None, pool: "BrowserPool | None" = None
) -> Fetcher:
    """The fetcher for a job that uses a browser.

    Without a pool, the run has one of its own. An untrusted job never gets this computer's secrets or sign-ins.
    """
    return BrowserFetcher(http, job, secrets or (LocalSecrets() if job.trusted else GivenSecrets()), pool)


class BrowserFetcher:
    """Fetches each page in a tab or by plain HTTP, whichever it needs, and keeps the run signed in."""

    def __init__(self, http: HttpFetcher, job: Job, secrets: Secrets, pool: "BrowserPool | None") -> None:
        self._http, self._job, self._secrets, self._pool = http, job, secrets, pool
        self._session: Session | None = None
        self._lock = threading.Lock()
        self._closed = False
        wrappers = job.wrappers.values()
        self._logins = {steps: Login(steps) for wrapper in wrappers if (steps := _browsing(wrapper).login)}
        self._is_live = any(map(is_web, job.sources)) or bool(job.wrapper.search)
        if self._is_live and (self._logins or any(_needs_tab(wrapper, None) for wrapper in wrappers)):
            extras.require("browser")
        self._origins = [origin for one in wrappers if _browsing(one).cookies for origin in self._sign_in_by_hand(one)]

    def fetch(self, request: Request) -> list[Snapshot]:
        """The request's snapshots. Where the session has expired, it signs in and asks again."""
        login = self._logins.get(_browsing(request.wrapper or self._job.wrapper).login)
        if not login:
            return self._fetch(request, None)
        for tries in range(1, _LOGINS + 1):
            generation = login.ensure(lambda: self._sign_in(login, request))
            try:
                snapshots = self._fetch(request, login)
                if generation == login.generation or tries == _LOGINS:  # Else it was read while signed out.
                    return snapshots
            except FetchError as error:
                if not isinstance(error, SignedOutError) and error.status not in login.expiring_statuses:
                    raise
                if error.status == 403 and tries > 1:  # On this site it means no more than it says.
                    login.expiring_statuses.discard(403)
                    raise
                if tries == _LOGINS:
                    raise
                login.expire(generation)
        raise SignedOutError

    def close(self) -> None:
        with self._lock:
            self._closed, session = True, self._session
        if session:
            (session.close if self._pool else session.pool.close)()

    def _fetch(self, request: Request, login: Login | None) -> list[Snapshot]:
        wrapper = request.wrapper
        if wrapper is None or not _needs_tab(wrapper, request):
            snapshot = self._http.get(request)
            if login and login.is_asked_for(snapshot.page) and not _is_recognised(snapshot, request):
                raise SignedOutError
            return [snapshot]
        with self._tab(request, _browsing(wrapper).media) as (tab, request):
            player = Player(tab, self._secrets, request.keywords, self._job.trusted)
            return BrowserVisit(tab, request, wrapper, player, login).snapshots()

    def _sign_in(self, login: Login, request: Request) -> None:
        with self._tab(request, _browsing(request.wrapper or self._job.wrapper).media) as (tab, request):
            session, tab.stamped = self._opened(), True
            tab.traffic.rules = replace(tab.traffic.rules, request=replace(request, admit=lambda url, policy: None))
            if login.generation > 1:
                session.forget(tab)
            if login.actions[0].do != "go":
                tab.go(request.url)
            login.play(Player(tab, self._secrets, request.keywords, self._job.trusted))
            session.remember(tab)

    @contextmanager
    def _tab(self, request: Request, media: bool) -> Iterator[tuple["PoolTab", Request]]:
        """A tab, and the request as it is to be made there: whatever a public page loads must be public too."""
        if _is_public(request):
            request = replace(request, policy=request.policy.tightened())
        with self._opened().tab(request, media) as tab:
            yield tab, request

    def _opened(self) -> "Session":
        extras.require("browser")
        from studio.fetch import BrowserPool, Session

        with self._lock:
            if self._closed:
                raise FetchError("the run was stopped", retryable=True)
            if not self._session:
                self._session = Session(self._pool or BrowserPool(), self._http)
                self._session.origins = self._origins
            return self._session

    def _sign_in_by_hand(self, wrapper: Wrapper) -> list[object]:
        """Puts the kept cookies into the run's jar, and gives the kept local storage."""
        if not self._is_live:
            return []
        if not self._job.trusted:
            raise StudioError("a sign-in by hand stays on the computer where it was made; record the login instead")
        addresses = (*wrapper.start, *([wrapper.search.url] if wrapper.search else ()), *self._job.sources)
        for address in filter(is_web, addresses):
            if kept := read_sign_in(address):
                for cookie in kept[0]:
                    self._http.cookies.set_cookie(cookie)
                return kept[1]
        raise StudioError("this wrapper needs your sign-in; open it in the window and choose Sign in by hand")


def _browsing(wrapper: Wrapper) -> Browsing:
    return wrapper.browsing or Browsing()


def _needs_tab(wrapper: Wrapper, request: Request | None) -> bool:
    """Whether this request needs a browser; with None, whether the wrapper's lists do."""
    browsing = _browsing(wrapper)
    if request and request.link:
        link = request.link
        return (wrapper.browser and link.name not in browsing.plain) or has_clicks(link.follow) or bool(link.paging)
    if request and request.url.partition("?")[0].lower().endswith(_SITEMAPS):
        return False
    clicks = any(has_clicks(bucket.children) for bucket in wrapper.buckets)
    return bool(wrapper.browser or browsing.paging or clicks or (wrapper.sequence and (not request or request.start)))


def _is_public(request: Request) -> bool:
    """Whether the address is a public one. A name that only a proxy knows counts as public."""
    address = split_address(request.url)
    return request.policy.public_only or request.policy.is_public_name(address.host, address.port)


def _is_recognised(snapshot: Snapshot, request: Request) -> bool:
    if request.link:
        return extract(followed_wrapper(request.link), snapshot.page, raw=True).status != "unrecognised"
    if request.wrapper:
        return extract(request.wrapper, snapshot.page, raw=True).status != "unrecognised"
    return snapshot.page.url == request.url
