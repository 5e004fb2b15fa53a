"""A tab's requests: which may go, with what headers, and which are still under way."""

import asyncio
import re
import time
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import CDPSession, Error, Page, Response
from playwright.async_api import Request as Load

from studio.fetch.access import NO_ACCESS, Access
from studio.fetch.addresses import split_address
from studio.fetch.browser.data_requests import DataRequest
from studio.fetch.browser.gate import Gate
from studio.fetch.errors import FetchError, status_error
from studio.fetch.request import Request
from studio.fetch.sources import is_web

_DATA = ("xhr", "fetch")
_AWAITED = ("document", "script", "stylesheet", *_DATA)
_BROWSERS_OWN = ("Accept", "Accept-Encoding", "User-Agent")


@dataclass(frozen=True)
class Rules:
    request: Request
    access: Access = NO_ACCESS
    gate: Gate | None = None  # Without one, the user's own proxy connects.


class Traffic:
    """Checks and records a tab's requests. It is written on the browser's thread, and read on the visit's."""

    def __init__(self, page: Page) -> None:
        self.rules = Rules(Request(""))
        self.started = 0  # Requests so far.
        self.answer: Response | None = None  # To the last page that was opened.
        self.refusal: FetchError | None = None  # Of the last page that was asked for.
        self.faults: list[tuple[str, FetchError]] = []  # Requests for data that failed, by endpoint.
        self.holding = False  # While set, the tab stays on its page, and `held` is where it wanted to go.
        self.held: str | None = None
        self.opening: Request | None = None  # Whose body the next page is asked with.
        self._page, self._pending = page, dict[Load, float]()
        self._data: dict[Load, DataRequest] = {}  # Since `take_requests` was last called.
        self._intercepts_all: bool | None = None
        page.on("request", self._start)
        page.on("response", self._answered)
        page.on("requestfinished", self._finished)
        page.on("requestfailed", self._failed)

    def is_loading(self, seconds: float) -> bool:
        """Return whether a request is under way. One older than `seconds` is taken for a standing connection."""
        return any(time.monotonic() - start < seconds for start in list(self._pending.values()))

    async def watch(self) -> None:
        """Start intercepting. Playwright's routes would turn the cache off, and send headers on after redirects."""
        self._session: CDPSession = await self._page.context.new_cdp_session(self._page)
        self._session.on("Fetch.requestPaused", self._paused)
        self._top = (await self._session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]

    async def prepare(self, request: Request) -> None:
        self.opening, self.refusal, self.answer, self.faults = request, None, None, []
        self._pending.clear()
        self._data.clear()
        access = self.rules.access
        everything = bool(access.headers or access.cookies or access.logins or not self.rules.gate)
        if everything != self._intercepts_all:
            self._intercepts_all = everything
            await self._session.send("Fetch.enable", {"patterns": [{} if everything else {"resourceType": "Document"}]})

    async def take_requests(self) -> list[DataRequest]:
        """Return the requests for data since the last call, with their answers. One under way comes again."""
        taken = list(self._data.items())
        self._data = {load: request for load, request in taken if load in self._pending}
        await asyncio.gather(*(_read_answer(load, request) for load, request in taken if request.is_answered))
        return [request for _, request in taken]

    async def _paused(self, paused: dict[str, Any]) -> None:
        is_page = paused["resourceType"] == "Document" and paused["frameId"] == self._top
        try:
            order, details = "Fetch.continueRequest", await self._changes(paused["request"], is_page)
        except FetchError as error:
            self.refusal = error if is_page and not self.held else self.refusal
            order, details = "Fetch.failRequest", {"errorReason": "Aborted"}
        with suppress(Error):
            await self._session.send(order, {"requestId": paused["requestId"], **details})

    async def _changes(self, load: dict[str, Any], is_page: bool) -> dict[str, Any]:
        url, request, opening = load["url"], self.rules.request, None
        if not is_web(url):
            raise FetchError("is not a web address (http or https)")
        if is_page:
            opening, self.opening = self.opening, None
            if self.holding and load["method"] == "GET" and not opening:
                self.held = url + load.get("urlFragment", "")
                raise FetchError("is opened in another tab")
            self.holding = False  # The redirect that follows a POST belongs to it.
            if not (opening and opening.url == request.url):  # The run has admitted the visit's own address.
                await asyncio.to_thread(self._check, url)  # Before its robots.txt is asked for.
                await asyncio.to_thread(request.admit, url, request.policy)
        if not self.rules.gate:
            await asyncio.to_thread(self._check, url)
        added = {name: text for name, text in self.rules.access.headers_for(url).items() if name not in _BROWSERS_OWN}
        changes: dict[str, Any] = {}
        if opening and opening.body is not None:
            changes = {"method": "POST", "postData": b64encode(opening.body).decode()}
            added["Content-Type"] = opening.content_type or "application/x-www-form-urlencoded"
        if added:
            headers = {name.title(): text for name, text in load["headers"].items()} | added
            changes["headers"] = [{"name": name, "value": text} for name, text in headers.items()]
        return changes

    def _check(self, url: str) -> None:
        address = split_address(url)
        self.rules.request.policy.check_name(address.host, address.port)

    def _start(self, load: Load) -> None:
        if load.resource_type in _AWAITED:
            self.started += 1
            self._pending[load] = time.monotonic()
        if load.resource_type in _DATA:
            self._data[load] = DataRequest(
                load.url, load.post_data_buffer or b"", method=load.method, headers=load.headers
            )

    def _answered(self, response: Response) -> None:
        load = response.request
        if load.resource_type == "document" and load.frame is self._page.main_frame:
            self.answer = response
        elif load.resource_type in _DATA and response.status >= 400:
            self._note(load, status_error(response.status, response.headers.get("retry-after")))

    def _finished(self, load: Load) -> None:
        self._pending.pop(load, None)
        if request := self._data.get(load):
            request.is_answered = True

    def _failed(self, load: Load) -> None:
        self._pending.pop(load, None)
        if load.resource_type in _DATA and "ERR_ABORTED" not in (load.failure or ""):
            self._note(load, FetchError("the connection failed", retryable=True))

    def _note(self, load: Load, error: FetchError) -> None:
        self.faults.append((re.sub(r"(?<=/)\d+(?=/|$)", "", load.url.partition("?")[0]), error))
        if request := self._data.get(load):
            request.error = error


async def _read_answer(load: Load, request: DataRequest) -> None:
    """Read the answer to a request for data, which the browser forgets when its page is left."""
    with suppress(Error):
        if response := await load.response():
            request.answer_headers = response.headers
            request.answer = (await response.body()).decode(errors="replace")
