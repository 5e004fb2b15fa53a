"""How an exported script fetches pages."""

import ipaddress
import socket
import time
from typing import Any
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser

import requests
from requests.adapters import HTTPAdapter, Retry

from studio.exchange.standalone.pages import Page
from studio.exchange.standalone.searching import Failure, Request
from studio.limits import PAGE_BYTES

USER_AGENT = "WrapperStudioScript"
TIMEOUT_SECONDS = 30


def is_private(url: str | None) -> bool:
    try:
        found = socket.getaddrinfo(urlsplit(url or "").hostname, None)
    except (OSError, ValueError):
        return False
    return any(not ipaddress.ip_address(str(entry[4][0]).partition("%")[0]).is_global for entry in found)


class Client(requests.Session):
    """Obeys robots.txt, tries again after a passing fault, and lets no public site lead to a private address."""

    def __init__(self, delay: float) -> None:
        super().__init__()
        self.delay, self.public_only = delay, False
        self.robots: dict[str, RobotFileParser] = {}
        self.headers["User-Agent"] = USER_AGENT
        retry = Retry(3, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504), respect_retry_after_header=False)
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry))

    def send(self, request: requests.PreparedRequest, **settings: Any) -> requests.Response:
        if self.public_only and is_private(request.url):  # Redirects pass through here too.
            raise Failure("a public site leads to this private address")
        return super().send(request, **settings)

    def page(self, request: Request) -> Page:
        try:
            if not self.allows(request.url):
                raise Failure("the site's robots.txt forbids it")
            time.sleep(self.delay)
            method, headers = ("GET", {}) if request.body is None else ("POST", {"Content-Type": request.content_type})
            with self.request(
                method, request.url, data=request.body, headers=headers, timeout=TIMEOUT_SECONDS, stream=True
            ) as answer:
                answer.raise_for_status()
                content = bytearray()
                for piece in answer.iter_content(65536):
                    content += piece
                    if len(content) > PAGE_BYTES:
                        raise Failure("it is larger than the limit")
                return Page(bytes(content), answer.url, answer.headers.get("Content-Type", ""))
        except (requests.RequestException, ValueError) as error:
            raise Failure(str(error)) from None

    def allows(self, url: str) -> bool:
        origin = "://".join(urlsplit(url)[:2])
        if origin not in self.robots:
            answer = self.get(f"{origin}/robots.txt", timeout=TIMEOUT_SECONDS)
            self.robots[origin] = RobotFileParser()
            self.robots[origin].parse(answer.content.decode("utf-8-sig", "replace").splitlines() if answer.ok else [])
        return self.robots[origin].can_fetch(USER_AGENT, url)
