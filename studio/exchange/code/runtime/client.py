"""How an exported script fetches pages."""

import time
from datetime import UTC, datetime
from typing import Any

import requests
from protego import Protego
from requests.adapters import HTTPAdapter, Retry

from studio.crawl.replay import Response
from studio.fetch import ANYWHERE, FetchError, Request, cookies_for, split_address
from studio.limits import PAGE_BYTES
from studio.page import Page

USER_AGENT = "WrapperStudioScript"
TIMEOUT_SECONDS = 30


class Client(requests.Session):
    """Obeys robots.txt, tries again after a passing fault, and lets no public site lead to a private address."""

    def __init__(self, delay: float) -> None:
        super().__init__()
        self.delay, self.public_only = delay, False
        self.robots: dict[str, Protego] = {}
        self.headers["User-Agent"] = USER_AGENT
        retry = Retry(3, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504), respect_retry_after_header=False)
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry))

    def send(self, request: requests.PreparedRequest, **settings: Any) -> requests.Response:
        if self.public_only and is_private(request.url or ""):  # Redirects pass through here too.
            raise FetchError("a public site leads to this private address")
        return super().send(request, **settings)

    def page(self, request: Request) -> Page:
        return self.response(request).page

    def response(self, request: Request) -> Response:
        """Fetch one page. Any failure is a FetchError."""
        try:
            if not self.allows(request.url):
                raise FetchError("the site's robots.txt forbids it")
            time.sleep(self.delay)
            method, headers = ("GET", {}) if request.body is None else ("POST", {"Content-Type": request.content_type})
            with self.request(
                method,
                request.url,
                data=request.body,
                headers=headers | dict(request.headers),
                timeout=TIMEOUT_SECONDS,
                stream=True,
                allow_redirects=not request.confined,
            ) as answer:
                answer.raise_for_status()
                if answer.is_redirect:
                    raise FetchError("the site redirects a request that holds its tokens")
                page = Page(_whole_body(answer), answer.url, answer.headers.get("Content-Type"), datetime.now(UTC))
                return Response(page, answer.headers)
        except (requests.RequestException, ValueError) as error:
            raise FetchError(str(error)) from None

    def cookies_at(self, url: str) -> dict[str, str]:
        """The cookies that go to this address."""
        return cookies_for(url, self.cookies)

    def allows(self, url: str) -> bool:
        origin = split_address(url).origin
        if origin not in self.robots:
            answer = self.get(f"{origin}/robots.txt", timeout=TIMEOUT_SECONDS)
            self.robots[origin] = Protego.parse(answer.content.decode("utf-8-sig", "replace") if answer.ok else "")
        return bool(self.robots[origin].can_fetch(url, USER_AGENT))


def is_private(url: str) -> bool:
    """Whether the address is that of a machine on a private network. One that cannot be looked up is not."""
    try:
        address = split_address(url)
        return not all(map(ANYWHERE.is_public, ANYWHERE.resolve(address.host, address.port)))
    except FetchError:
        return False


def _whole_body(answer: requests.Response) -> bytes:
    if answer.status_code == requests.codes.partial_content:
        raise FetchError("the site sent only a part of the page")
    content = bytearray()
    for piece in answer.iter_content(65536):
        content += piece
        if len(content) > PAGE_BYTES:
            raise FetchError("it is larger than the limit")
    return bytes(content)
