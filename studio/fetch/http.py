"""Pages over plain HTTP, within limits of size and time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from http.client import HTTPException

from urllib3 import BaseHTTPResponse, exceptions

from studio.fetch.access import NO_ACCESS, Access
from studio.fetch.addresses import ANYWHERE, Address, split_address
from studio.fetch.connections import Connections
from studio.fetch.cookies import cookie_header, keep_cookies, new_jar, read_cookies
from studio.fetch.limits import REDIRECTS, TIMEOUT_SECONDS
from studio.fetch.request import FetchError, Request, Snapshot, status_error
from studio.fetch.sources import without_login
from studio.limits import MEGABYTE, PAGE_BYTES
from studio.page import Page
from studio.page.links import resolve

_REDIRECTING = {301, 302, 303, 307, 308}
_NOT_PAGES = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip")
_CHUNK = MEGABYTE
_SMALL = 64 * 1024  # An unwanted body up to this size is read, so that the connection can be used again.


@dataclass(frozen=True)
class Answer:
    """A good response whose body is still to be read."""

    url: str
    public: bool
    response: BaseHTTPResponse

    @property
    def content_type(self) -> str:
        return self.response.headers.get("Content-Type", "")

    def copy(self, write: Callable[[bytes], object], limit: int) -> None:
        """The limit counts inflated bytes, and only a chunk is inflated at a time."""
        size = 0
        while (self.response.length_remaining or 0) <= limit and size <= limit:
            if not (chunk := self.response.read(_CHUNK)):
                return
            size += len(chunk)
            write(chunk)
        raise FetchError(f"is larger than the limit of {limit / MEGABYTE:g} MB")

    def read(self, limit: int = PAGE_BYTES) -> bytes:
        chunks: list[bytes] = []
        self.copy(chunks.append, limit)
        return b"".join(chunks)


class HttpFetcher:
    """Thread-safe. `cookies` are shared by all of its requests."""

    def __init__(self, access: Access = NO_ACCESS, timeout: float = TIMEOUT_SECONDS) -> None:
        self.access, self.timeout = access, timeout
        self.cookies = read_cookies(access.cookie_file) if access.cookie_file else new_jar()
        for cookie in access.jar:
            self.cookies.set_cookie(cookie)
        self._connections = Connections()

    def fetch(self, request: Request) -> list[Snapshot]:
        return [self.get(request)]

    def get(self, request: Request) -> Snapshot:
        with self.open(request) as answer:
            if answer.content_type.lower().startswith(_NOT_PAGES):
                raise FetchError(f"is not HTML but {answer.content_type[:60]}")
            return Snapshot(
                Page(answer.read(), answer.url, answer.content_type or None, datetime.now(UTC)), answer.public
            )

    @contextmanager
    def open(self, request: Request, seconds: float | None = None) -> Iterator[Answer]:
        """Follow redirects to the answer. Every fault, also while its body is read, becomes a FetchError."""
        for _ in range(REDIRECTS + 1):
            with self._exchange(request, seconds or self.timeout) as answer:
                status, headers = answer.response.status, answer.response.headers
                if status < 300:
                    yield answer
                    return
                if status not in _REDIRECTING or not headers.get("Location"):
                    raise status_error(status, headers.get("Retry-After"))
            request = _redirected(request, answer)
            request.admit(request.url, request.policy)
        raise FetchError(f"redirects in a loop, or more than {REDIRECTS} times", status=status)

    def close(self) -> None:
        """Also ends the requests that are under way."""
        self._connections.close()

    @contextmanager
    def _exchange(self, request: Request, seconds: float) -> Iterator[Answer]:
        address, proxy = split_address(request.url), self.access.proxy_for(request.url)
        public = _is_public_behind_proxy(address, request) if proxy else None
        late = FetchError(f"took longer than the limit of {seconds:g} s", passing=True)
        with self._connections.exchange(ANYWHERE if proxy else request.policy, seconds) as exchange:
            try:
                with self._send(request, address, proxy) as response:
                    public = request.policy.is_public(exchange.peer) if public is None else public
                    yield Answer(without_login(request.url), public, response)
            except (exceptions.HTTPError, HTTPException) as error:
                raise (late if exchange.cut or _is_timeout(error) else _explained(error)) from None
        if exchange.cut:  # A body with no stated length just ends when it is cut off.
            raise late

    @contextmanager
    def _send(self, request: Request, address: Address, proxy: str | None) -> Iterator[BaseHTTPResponse]:
        method = "GET" if request.body is None else "POST"
        headers = self._headers(request, address)
        try:
            response = self._connections.send(
                address, proxy, method=method, body=request.body, headers=headers, timeout=self.timeout
            )
        except ValueError:  # Its message would show the header.
            raise FetchError("the address or a cookie holds a character that HTTP cannot send") from None
        try:
            if lines := response.headers.getlist("Set-Cookie"):
                keep_cookies(address.url, lines, self.cookies, request.session)
            yield response
        finally:
            _release(response)

    def _headers(self, request: Request, address: Address) -> dict[str, str]:
        headers = self.access.headers_for(request.url)
        if cookie := cookie_header(address.url, headers.get("Cookie"), request.session, self.cookies):
            headers["Cookie"] = cookie
        if request.referer:
            source = split_address(request.referer)
            headers.setdefault("Referer", source.url if source.origin == address.origin else f"{source.origin}/")
            if request.body is not None:
                headers["Origin"] = source.origin
        if request.body is not None and request.content_type:
            headers["Content-Type"] = request.content_type
        return headers


def _release(response: BaseHTTPResponse) -> None:
    if not response.tell() and response.length_remaining is not None and response.length_remaining <= _SMALL:
        response.drain_conn()
    if not response.isclosed():  # type: ignore[attr-defined]
        response.close()
    response.release_conn()


def _redirected(request: Request, answer: Answer) -> Request:
    location = answer.response.headers["Location"].encode("latin-1").decode(errors="surrogateescape")
    return replace(
        request,
        url=split_address(resolve(request.url, location)).url,
        body=request.body if answer.response.status in (307, 308) else None,
        policy=request.policy.tightened() if answer.public else request.policy,
    )


def _is_public_behind_proxy(address: Address, request: Request) -> bool:
    """The proxy connects for us, so the name is checked here. One that only the proxy knows counts as public."""
    try:
        ips = ANYWHERE.resolve(address.host, address.port)
    except FetchError:
        return True
    for ip in ips:
        request.policy.check(ip)
    return any(map(request.policy.is_public, ips))


def _is_timeout(error: Exception) -> bool:
    return isinstance(error, exceptions.TimeoutError) or any(isinstance(part, TimeoutError) for part in error.args)


def _explained(error: Exception) -> FetchError:
    inner = next((part for part in error.args if isinstance(part, Exception)), error)
    cause = getattr(inner, "verify_message", None) or getattr(inner, "strerror", None)
    if isinstance(error, exceptions.SSLError):
        return FetchError(f"the secure connection failed: {cause or inner}", passing="CERTIFICATE" not in str(inner))
    if isinstance(error, exceptions.DecodeError):
        return FetchError("its compressed body is damaged")
    party = "the proxy" if isinstance(error, exceptions.ProxyError) else "the connection"
    return FetchError(f"{party} failed: {cause or 'it broke off'}", passing=True)
