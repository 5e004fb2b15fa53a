"""What every request of a run waits for: robots.txt, its turn at the host, and any wait that the site asks for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from studio.crawl.engine.limiter import Limiter
from studio.crawl.limits import BACKOFF_SECONDS, CONCURRENCY, DELAY_SECONDS, LONGEST_WAIT_SECONDS, RETRIES
from studio.fetch import AddressPolicy, FetchError, HttpFetcher, Request, check_robots, is_loopback, split_address
from studio.model import RunOptions

_OVERLOADED = (429, 503)


class Politeness:
    """Spaces out one run's requests, and decides which failed ones are tried again."""

    def __init__(self, options: RunOptions, http: HttpFetcher, limiter: Limiter) -> None:
        self._options, self._http, self._limiter = options, http, limiter
        self._retries = RETRIES if options.retries is None else options.retries
        self._refusing: dict[str, FetchError] = {}  # Hosts that asked for a longer wait than a run will make.
        self.closed = threading.Event()
        self.going = threading.Event()  # Cleared while the run is paused.
        self.going.set()

    @contextmanager
    def turn(self, request: Request, attempts: int) -> Iterator[Request]:
        """Wait until the request may be sent, and yield it with its gap and its robots.txt check for redirects."""
        address = split_address(request.url)
        usual = 0.0 if is_loopback(address.host) else DELAY_SECONDS
        host, delay = address.authority, self._options.delay
        gap = max(usual if delay is None else delay, self._admit(request.url, request.policy))
        self._enter(host, gap)
        try:
            yield replace(request, gap=gap, admit=self._admit, last_try=attempts >= self._retries)
        except FetchError as error:
            if error.retryable and (error.wait or 0) > LONGEST_WAIT_SECONDS:
                cause = f"{error}, and asks for a wait of over {LONGEST_WAIT_SECONDS:g} s; resume the run later"
                self._refusing[host] = FetchError(cause, status=error.status)
                raise self._refusing[host] from None
            if error.retryable and (error.wait or error.status in _OVERLOADED):
                self._limiter.hold(host, _backoff(error, attempts))
            raise
        finally:
            self._limiter.leave(host)

    def retry_after(self, error: FetchError, attempts: int) -> float | None:
        """Return the seconds until the next try, or None if there is to be none."""
        if self.closed.is_set():  # A stopped run leaves the page to the run that resumes it.
            return 0.0
        if error.retryable and attempts < self._retries and (error.wait or 0) <= LONGEST_WAIT_SECONDS:
            return _backoff(error, attempts)
        return None

    def _admit(self, url: str, policy: AddressPolicy) -> float:
        asked = 0.0 if self._options.robots is False else check_robots(url, self._http, policy)
        if not asked <= LONGEST_WAIT_SECONDS:
            raise FetchError(f"the site's robots.txt asks for {asked:g} s between pages")
        return asked

    def _enter(self, host: str, gap: float) -> None:
        while not self.closed.is_set():
            if refusal := self._refusing.get(host):
                raise FetchError(str(refusal), status=refusal.status)
            if self.going.wait(0.2):
                if not (wait := self._limiter.enter(host, self._options.concurrency or CONCURRENCY, gap)):
                    return
                self.closed.wait(wait)
        raise FetchError("the run was stopped", retryable=True)


def _backoff(error: FetchError, attempts: int) -> float:
    return max(error.wait or 0, min(BACKOFF_SECONDS * 2.0**attempts, 60))
