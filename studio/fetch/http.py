"""Pages over plain HTTP, within limits of size and time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from http import HTTPStatus
from http.client import HTTPException

from urllib3 import BaseHTTPResponse, exceptions

from studio.fetch.access import NO_ACCESS, Access
from studio.fetch.addresses import ANYWHERE, Address, AddressPolicy, split_address
from studio.fetch.cookies import cookie_header, keep_cookies, new_jar, read_cookies
from studio.fetch.errors import FetchError, is_failure, status_error
from studio.fetch.limits import REDIRECTS, TIMEOUT_SECONDS
from studio.fetch.request import Request, Snapshot
from studio.fetch.response_cache import CachedPage, CacheKey, ResponseCache
from studio.fetch.sources import without_login
from studio.fetch.transport.compression import CHUNK_BYTES, decompressed, too_large
from studio.fetch.transport.connections import Connections, Exchange
from studio.fetch.transport.proxies import ProxyRules
from studio.fetch.transport.redirects import REDIRECT_STATUSES, header_address, redirected, refresh_target
from studio.limits import PAGE_BYTES
from studio.page import Page

_LOOP = f"redirects in a loop, or more than {REDIRECTS} times"
_NOT_PAGES = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip")
_PLAIN_CHUNK_BYTES = 512 * 1024  # Of a body that is not compressed, so that most pages take one read.
_SMALL = 64 * 1024  # An unwanted body up to this size is read, so that the connection can be used again.


@dataclass(frozen=True)
class Answer:
    """A good response whose body is still to be read."""

    request: Request  # The last one, after redirects.
    public: bool  # Whether it came from a public address.
    response: BaseHTTPResponse
    cache_key: CacheKey | None = None
    unchanged: CachedPage | None = None  # The body, where the site has answered 304.

    @property
    def url(self) -> str:
        return without_login(self.request.url)

    @property
    def content_type(self) -> str:
        return self.unchanged.content_type if self.unchanged else self.response.headers.get("Content-Type", "")

    def chunks(self, limit: int) -> Iterator[bytes]:
        """Yield the body, decompressed. Raises a FetchError if it is cut or has more than `limit` bytes."""
        if (self.response.length_remaining or 0) > limit:
            raise too_large(limit)
        coding = self.response.headers.get("Content-Encoding", "")
        size = CHUNK_BYTES if coding else _PLAIN_CHUNK_BYTES
        received = iter(lambda: self.response.read(size), b"")
        yield from decompressed(received, coding, limit)
        next(received, None)  # Reading the end of a chunked body frees the connection for another request.

    def copy(self, write: Callable[[bytes], object], limit: int) -> None:
        """Pass the body to `write`, piece by piece."""
        for chunk in self.chunks(limit):
            write(chunk)


class HttpFetcher:
    """Fetches pages over HTTP, from any number of threads. `cookies` are shared by all of its requests."""

    def __init__(self, access: Access = NO_ACCESS, timeout: float = TIMEOUT_SECONDS) -> None:
        self.access, self.timeout = access, timeout
        self.cookies = read_cookies(access.cookie_file) if access.cookie_file else new_jar()
        for cookie in access.jar:
            self.cookies.set_cookie(cookie)
        self.proxies = ProxyRules(access.proxy, access.environment)
        self._connections = Connections()
        self.cache: ResponseCache | None = None  # With one, `get` makes conditional requests.

    def fetch(self, request: Request) -> list[Snapshot]:
        return [self.get(request)]

    def get(self, request: Request) -> Snapshot:
        """Return the page at the end of any redirects and meta refreshes."""
        previous = None
        for _ in range(REDIRECTS + 1):
            with self.open(request, cache=self.cache) as answer:
                body = _body_of(answer)
            if self.cache and answer.cache_key and answer.response.status == HTTPStatus.OK:
                self.cache.put(answer.cache_key, answer.response.headers, body)
            page = Page(body, answer.url, answer.content_type or None, datetime.now(UTC))
            target = refresh_target(page, answer.response.headers.get("Refresh"), previous)
            if target is None:
                return Snapshot(page, answer.public, headers=answer.response.headers)
            previous = answer.url
            request = redirected(replace(answer.request, referer=previous), target, HTTPStatus.SEE_OTHER, answer.public)
            request.admit(request.url, request.policy)
        raise FetchError(_LOOP)

    @contextmanager
    def open(
        self, request: Request, seconds: float | None = None, cache: ResponseCache | None = None
    ) -> Iterator[Answer]:
        """Follow redirects to the answer. Every fault, also while its body is read, becomes a FetchError."""
        for _ in range(REDIRECTS + 1):
            with self._exchange(request, seconds or self.timeout, cache) as answer:
                status, headers = answer.response.status, answer.response.headers
                if answer.unchanged or (status < HTTPStatus.MULTIPLE_CHOICES and not is_failure(status)):
                    yield answer
                    return
                if status not in REDIRECT_STATUSES or not headers.get("Location"):
                    raise status_error(status, headers.get("Retry-After"))
            request = redirected(request, header_address(headers["Location"]), status, answer.public)
            request.admit(request.url, request.policy)
        raise FetchError(_LOOP, status=status)

    def close(self) -> None:
        """Close the connections, and end the requests that are under way."""
        self._connections.close()
        if self.cache:
            self.cache.close()

    @contextmanager
    def _exchange(self, request: Request, seconds: float, cache: ResponseCache | None) -> Iterator[Answer]:
        address = split_address(request.url)
        proxy = self.proxies.proxy_for(address)
        if proxy:
            request.policy.check_name(address.host, address.port)
        headers = self._headers(request, address)
        key = cache.key(without_login(request.url), headers) if cache and request.body is None else None
        cached = cache.get(key) if cache and key else None
        late = FetchError(f"took longer than the limit of {seconds:g} s", retryable=True)
        with self._connections.exchange(address, proxy, ANYWHERE if proxy else request.policy, seconds) as exchange:
            try:
                with self._send(request, exchange, headers | (cached.conditions if cached else {})) as response:
                    unchanged = cached if response.status == HTTPStatus.NOT_MODIFIED else None
                    yield Answer(request, _is_public(exchange, request.policy), response, key, unchanged)
            except (exceptions.HTTPError, HTTPException) as error:
                raise (late if exchange.cut or _is_timeout(error) else _explained(error)) from None
        if exchange.cut:  # A body with no stated length just ends when it is cut off.
            raise late

    @contextmanager
    def _send(self, request: Request, exchange: Exchange, headers: dict[str, str]) -> Iterator[BaseHTTPResponse]:
        method = "GET" if request.body is None else "POST"
        try:
            response = self._connections.send(
                exchange, method=method, body=request.body, headers=headers, timeout=self.timeout
            )
        except ValueError:  # Its message would show the header.
            raise FetchError("the address or a cookie holds a character that HTTP cannot send") from None
        try:
            if lines := response.headers.getlist("Set-Cookie"):
                keep_cookies(exchange.address.url, lines, self.cookies, request.session)
            yield response
        finally:
            _release(response)

    def _headers(self, request: Request, address: Address) -> dict[str, str]:
        headers = self.access.headers_for(request.url)
        headers.update((name.title(), value) for name, value in request.headers)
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
    """Give the connection back to its pool, closed unless the body was read to its end."""
    if not response.tell() and response.length_remaining is not None and response.length_remaining <= _SMALL:
        response.drain_conn()
    if not response.isclosed():  # type: ignore[attr-defined]
        response.close()
    response.release_conn()


def _body_of(answer: Answer) -> bytes:
    if answer.unchanged:
        return answer.unchanged.body
    if answer.content_type.lower().startswith(_NOT_PAGES):
        raise FetchError(f"is not HTML but {answer.content_type[:60]}")
    return b"".join(answer.chunks(PAGE_BYTES))


def _is_public(exchange: Exchange, policy: AddressPolicy) -> bool:
    if exchange.proxy:
        return policy.is_public_name(exchange.address.host, exchange.address.port)
    return policy.is_public(exchange.peer)


def _is_timeout(error: Exception) -> bool:
    return isinstance(error, exceptions.TimeoutError) or any(isinstance(part, TimeoutError) for part in error.args)


def _explained(error: Exception) -> FetchError:
    inner = next((part for part in error.args if isinstance(part, Exception)), error)
    cause = getattr(inner, "verify_message", None) or getattr(inner, "strerror", None)
    if isinstance(error, exceptions.SSLError):
        return FetchError(f"the secure connection failed: {cause or inner}", retryable="CERTIFICATE" not in str(inner))
    party = "the proxy" if isinstance(error, exceptions.ProxyError) else "the connection"
    return FetchError(f"{party} failed: {cause or 'it broke off'}", retryable=True)
