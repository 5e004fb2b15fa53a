"""What plain HTTP and the browser pool are both asked, and both give."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from studio.fetch.addresses import ANYWHERE, AddressPolicy
from studio.model import Property, StopReason, Wrapper
from studio.page import Page

if TYPE_CHECKING:
    from http.cookiejar import CookieJar


@dataclass(frozen=True)
class Request:
    """One visit. With a body it is a POST."""

    url: str
    body: bytes | None = None
    content_type: str | None = None
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False, kw_only=True)
    confined: bool = field(default=False, kw_only=True)  # It holds tokens, so no redirect takes it to another origin.
    referer: str | None = None
    policy: AddressPolicy = ANYWHERE
    # Raises a FetchError for an address that robots.txt forbids; that file is fetched under the given policy.
    admit: Callable[[str, AddressPolicy], object] = lambda url, policy: None
    session: CookieJar | None = None  # Takes the cookies of this list alone, so that two searches do not mix.
    # For a browser.
    wrapper: Wrapper | None = None
    link: Property | None = None  # Set for a detail page, which `link.follow` reads.
    keywords: Mapping[str, str] = field(default_factory=dict)
    start: bool = False  # The first page of a list.
    pages: int | None = None  # At most so many snapshots.
    gap: float = 0.0  # Seconds to leave between loads.
    raw: bool = False
    last_try: bool = False  # No other follows, so a list that breaks off gives the batches that it has.


@dataclass(frozen=True)
class Snapshot:
    """A page as it was at one moment of a visit."""

    page: Page
    public: bool = True  # It came from a public address, so its links may lead to no private one.
    result: Any = None  # An `extract.Result`, where the fetcher had to read the page itself.
    end: StopReason | None = None  # Why the fetcher stopped paging, where it did the paging.
    headers: Mapping[str, str] = field(default_factory=dict)  # Of the HTTP response, which finds them in any case.


class Fetcher(Protocol):
    """Turns a request into pages. It is called from many threads."""

    def fetch(self, request: Request) -> Iterable[Snapshot]: ...

    def close(self) -> None: ...
