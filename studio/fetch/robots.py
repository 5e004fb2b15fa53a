"""robots.txt, as RFC 9309 has it."""

import math
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from studio.fetch.access import AGENT
from studio.fetch.addresses import AddressPolicy, split_address
from studio.fetch.cookies import new_jar
from studio.fetch.errors import FetchError
from studio.fetch.http import Answer, HttpFetcher
from studio.fetch.limits import DOWNLOAD_BYTES, ROBOTS_BYTES, ROBOTS_SECONDS
from studio.fetch.request import Request
from studio.lazy import lazy_regex

if TYPE_CHECKING:
    from protego import Protego

# Only the product's name counts in "User-agent: WrapperStudio/0.1", but Protego compares the whole line.
_OUR_GROUP = lazy_regex(rf"(user[- ]?agent[ \t:]+{AGENT})(?![\w-])[^\r\n]*", re.IGNORECASE)
_FAULT_SECONDS = 0.4  # Shorter than the first back-off, so that a page's next try asks again.


@dataclass
class _Site:
    lock: threading.Lock = field(default_factory=threading.Lock)
    until: float = -math.inf
    rules: "Protego | None" = None
    fault: FetchError | None = None
    policy: AddressPolicy | None = None  # Under which the fault arose.


@lru_cache(maxsize=1024)
def _site(origin: str, proxy: str | None) -> _Site:
    """Return what is known of a site. The runs of one process share it, so that a server does not ask each time."""
    return _Site()


def check_robots(url: str, http: HttpFetcher, policy: AddressPolicy) -> float:
    """Return the site's Crawl-delay. Raises a FetchError if the address is forbidden or the rules cannot be had."""
    address = split_address(url)
    site = _site(address.origin, http.access.proxy)
    with site.lock:
        if site.until < time.monotonic() or (site.fault and site.policy != policy):
            # A session of its own: a cookie that all lists shared would mix up their searches.
            _refresh(site, Request(f"{address.origin}/robots.txt", policy=policy, session=new_jar()), http)
        rules, fault = site.rules, site.fault
    if fault:
        cause = f"robots.txt cannot be read: {fault}" if fault.status else str(fault)
        raise type(fault)(cause, retryable=fault.retryable, wait=fault.wait, status=fault.status)
    if rules and not rules.can_fetch(address.url, AGENT):
        raise FetchError("the site's robots.txt forbids it")
    return (rules and rules.crawl_delay(AGENT)) or 0.0


def _refresh(site: _Site, request: Request, http: HttpFetcher) -> None:
    site.rules, site.fault, site.policy = None, None, request.policy
    try:
        with http.open(request) as answer:
            content = _start_of(answer)
    except FetchError as error:
        # A file that is not there allows everything; a site that cannot answer allows nothing.
        is_absent = error.status and error.status < 500 and not error.retryable
        site.fault = None if is_absent else error
    else:
        from protego import Protego

        with suppress(ValueError):
            site.rules = Protego.parse(_OUR_GROUP.sub(r"\1", content.decode("utf-8-sig", "replace")))
    site.until = time.monotonic() + (_FAULT_SECONDS if site.fault else ROBOTS_SECONDS)


def _start_of(answer: Answer) -> bytes:
    """Return the part of the file that counts."""
    content = b""
    for chunk in answer.chunks(DOWNLOAD_BYTES):
        content += chunk
        if len(content) >= ROBOTS_BYTES:
            break
    return content[:ROBOTS_BYTES]
