"""A tab of one of the pool's browsers, driven from a run's thread."""

import asyncio
import json
import re
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import urlsplit

from playwright.async_api import Dialog, ElementHandle, Error, Frame, Page

from studio.fetch.addresses import split_address
from studio.fetch.browser.chromium import Chromium
from studio.fetch.browser.data_requests import DataRequest
from studio.fetch.browser.limits import CLICK_SECONDS, CLOSING_SECONDS, FRAME_SECONDS
from studio.fetch.browser.snapshot import Shot
from studio.fetch.browser.tab import View
from studio.fetch.browser.traffic import Traffic
from studio.fetch.errors import FetchError, status_error
from studio.fetch.request import Request
from studio.fetch.sources import is_web

T = TypeVar("T")
_PROXY_LOGIN_CODES = ("INVALID_AUTH_CREDENTIALS", "PROXY_AUTH_UNSUPPORTED", "PROXY_AUTH_REQUESTED")
_SHOT = """async (stamped) => {
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done, true));
  const shot = wrapperStudio.snapshot(stamped ? wrapperStudio.idOf : undefined);
  return JSON.stringify({ ...shot, frame: wrapperStudio.idOf(document).split(".")[0] });
}"""
_CALL = "([name, given]) => JSON.stringify(wrapperStudio[name](...JSON.parse(given)) ?? null)"
_LEAVING = re.compile("context was destroyed|navigat|detached|Cannot find context|wrapperStudio is not defined")
_COVERED_SECONDS = 0.3
_STANDING_SECONDS = 8.0  # A request that is open for longer is a standing connection, and is not waited for.


class PoolTab:
    def __init__(self, browser: Chromium, page: Page, seconds: float) -> None:
        self.browser, self.page, self.seconds = browser, page, seconds
        self.traffic = Traffic(page)
        self.loads = 0
        self._requested_at: datetime | None = None  # One time for all looks, so that "5 minutes ago" keeps its value.
        self.stamped = True  # Unset, a look is quicker, and nothing in it can be acted on.
        self._is_covered = False  # The last target lay under something, such as a cookie banner.
        self._popups: list[Page] = []
        self._frames: dict[str, Frame] = {}
        self._last: tuple[list[str], View] | None = None
        page.set_default_timeout(0)
        page.on("popup", lambda popup: self._popups.append(popup))
        page.on("dialog", _confirm)

    @classmethod
    async def open(cls, browser: Chromium, page: Page, seconds: float) -> "PoolTab":
        tab = cls(browser, page, seconds)
        await tab.traffic.watch()
        return tab

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return self.browser.run(work, self.seconds)

    def go(self, url: str) -> None:
        self.request(Request(url))

    def request(self, request: Request) -> None:
        split_address(request.url)
        self.loads += 1
        self._requested_at = datetime.now(UTC)
        self.run(self._go(request))

    def look(self) -> View:
        frames, texts = self.run(self._shoot())
        if not self._last or self._last[0] != texts:
            shots: list[Shot] = list(map(json.loads, texts))
            self._frames = {shot["frame"]: frame for shot, frame in zip(shots, frames, strict=True)}
            shots[0]["url"] = frames[0].url  # A page can make its scripts say anything.
            self._last = texts, View(shots, self._requested_at)
        return self._last[1]

    def call(self, stamp: str | None, function: str, *arguments: Any) -> Any:
        answer = self.run(_evaluate(self._frame_of(stamp), _CALL, [function, json.dumps(arguments)]))
        return answer and json.loads(answer)

    def act(self, stamp: str, verb: str, text: str = "") -> bool:
        return self.run(self._act_for_real(stamp, verb, text)) or bool(self.call(stamp, "perform", stamp, verb, text))

    def site_of(self, stamp: str) -> str:
        return urlsplit(self._frame_of(stamp).url).hostname or ""

    def is_loading(self) -> bool:
        return self.traffic.is_loading(_STANDING_SECONDS)

    def screenshot(self) -> bytes:
        for stamp in [None, *self._frames]:
            self.call(stamp, "hideTyped", True)
        return self.run(self.page.screenshot())

    def take_requests(self) -> list[DataRequest]:
        """Return the answered requests for data since the last call."""
        return [one for one in self.run(self.traffic.take_requests()) if one.answer is not None and not one.error]

    def html(self) -> str:
        return self.run(self.page.content())

    def cookies(self) -> dict[str, str]:
        """Return the cookies that the page's scripts can read."""
        held = self.run(self.page.context.cookies(self.page.url))
        return {cookie["name"]: cookie["value"] for cookie in held if not cookie["httpOnly"]}

    def press(self, key: str) -> None:
        self.run(self.page.keyboard.press(key))

    def back(self) -> None:
        self.run(_evaluate(self.page.main_frame, "history.back()", None))

    @property
    def has_opened(self) -> bool:
        return bool(self.traffic.held or self._popups)

    def opened(self) -> "PoolTab | None":
        """Return the tab that the last click opened, or a new one at the address to which it would have led."""
        held, self.traffic.held = self.traffic.held, None
        if not held and not self._popups:
            return None
        other = self.run(self._beside(None if held else self._popups[-1]))
        if held:
            other.request(replace(self.traffic.rules.request, url=held, body=None, referer=self.page.url))
        elif is_web(other.page.url):
            request = self.traffic.rules.request
            request.admit(other.page.url, request.policy)
        return other

    async def close_popups(self) -> None:
        while self._popups:
            await self._popups.pop().close()

    def close(self) -> None:
        """Close the tab, and kill a browser that cannot even do that."""
        try:
            self.browser.run(self.close_popups(), CLOSING_SECONDS)
            self.browser.run(self.page.close(), CLOSING_SECONDS)
        except FetchError:
            self.browser.kill()

    async def _beside(self, popup: Page | None) -> "PoolTab":
        if not popup:
            self._popups.append(popup := await self.page.context.new_page())
        other = await PoolTab.open(self.browser, popup, self.seconds)
        other.traffic.rules = replace(self.traffic.rules, request=replace(self.traffic.rules.request, url=""))
        return other

    async def _go(self, request: Request) -> None:
        if "#" in request.url or "#" in self.page.url:  # Or the last page's records would still be showing.
            await self.page.goto("about:blank")
        await self.traffic.prepare(request)
        try:
            await self.page.goto(request.url, wait_until="commit", referer=request.referer)
        except Error as error:
            if fault := self._fault(error, request.url):
                raise fault from None
            if not (self.traffic.answer and self.traffic.answer.status >= 400):  # An error with no body.
                raise
        if self.traffic.answer and self.traffic.answer.status == HTTPStatus.PARTIAL_CONTENT:
            raise status_error(HTTPStatus.PARTIAL_CONTENT)

    def _fault(self, error: Error, url: str) -> FetchError | None:
        gate, code = self.traffic.rules.gate, re.search(r"net::ERR_(\w+)", error.message)
        if self.traffic.refusal or "Download is starting" in error.message:
            return self.traffic.refusal or FetchError("is a file to download, not a page")
        if not code or code[1] == "HTTP_RESPONSE_CODE_FAILURE":
            return None
        if gate and gate.faults and code[1].startswith("SOCKS"):
            return gate.faults.get(split_address(url).host) or list(gate.faults.values())[-1]
        if code[1] in _PROXY_LOGIN_CODES:
            return status_error(HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)
        permanent = code[1].startswith(("CERT", "TOO_MANY_REDIRECTS", "UNSAFE"))
        return FetchError(f"the connection failed: {code[1].replace('_', ' ').lower()}", retryable=not permanent)

    async def _shoot(self) -> tuple[list[Frame], list[str]]:
        while not (text := await _evaluate(self.page.main_frame, _SHOT, self.stamped)):
            await asyncio.sleep(0.02)
        inner = [frame for frame in self.page.frames if frame.parent_frame and frame.url]
        answers = zip(inner, await asyncio.gather(*map(self._shoot_inner, inner)), strict=True)
        answered = {self.page.main_frame: text} | {frame: answer for frame, answer in answers if answer}
        return list(answered), list(answered.values())

    async def _shoot_inner(self, frame: Frame) -> Any:
        with suppress(Error, TimeoutError):
            return await asyncio.wait_for(frame.evaluate(_SHOT, self.stamped), FRAME_SECONDS)

    def _frame_of(self, stamp: str | None) -> Frame:
        return self._frames.get((stamp or "").partition(".")[0], self.page.main_frame)

    async def _act_for_real(self, stamp: str, verb: str, text: str) -> bool:
        """Act with the pointer and the keys, where that makes a difference and can be done."""
        with suppress(Error):
            handle = await self._frame_of(stamp).evaluate_handle("(id) => wrapperStudio.elementOf(id)", stamp)
            element, wait = handle.as_element(), CLICK_SECONDS * 1000
            if not element or verb in ("choose", "scroll"):
                return False
            if verb in ("click", "hover"):
                await self._hover(element)  # Only this may time out, so that nothing is ever clicked twice.
            if verb == "click":
                await element.click(force=True, no_wait_after=True)
            elif verb == "type":
                await element.fill(text, timeout=wait)
            elif verb == "submit":
                if await element.evaluate("(element) => element instanceof HTMLFormElement"):
                    return False
                await element.press("Enter", no_wait_after=True)
            with suppress(Error):
                await handle.dispose()
            return True
        return False

    async def _hover(self, element: ElementHandle) -> None:
        """Point at the element. What covered the last target is not waited for again."""
        seconds = _COVERED_SECONDS if self._is_covered else CLICK_SECONDS
        self._is_covered = True
        await element.hover(timeout=seconds * 1000)
        self._is_covered = False


async def _evaluate(frame: Frame, source: str, argument: Any) -> Any:
    """Return a script's result in a frame, or None if the page is just being left."""
    try:
        return await frame.evaluate(source, argument)
    except Error as error:
        if _LEAVING.search(error.message):
            return None
        raise


async def _confirm(dialog: Dialog) -> None:
    """Accept a dialog that informs or asks to leave. Dismiss any other, which may ask "Delete this?"."""
    with suppress(Error):
        await (dialog.accept() if dialog.type in ("alert", "beforeunload") else dialog.dismiss())
