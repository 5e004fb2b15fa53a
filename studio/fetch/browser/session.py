"""One run's share of the pool: fresh contexts, their tabs, and the cookies that outlive any one browser."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import BrowserContext, Error, ProxySettings

from studio.fetch.addresses import AddressPolicy, split_address
from studio.fetch.browser import cookies
from studio.fetch.browser.chromium import Chromium
from studio.fetch.browser.gate import Gate
from studio.fetch.browser.limits import CLOSING_SECONDS, TAB_PAGES
from studio.fetch.browser.pool import BrowserPool
from studio.fetch.browser.pool_tab import PoolTab
from studio.fetch.browser.traffic import Rules
from studio.fetch.errors import FetchError
from studio.fetch.http import HttpFetcher
from studio.fetch.limits import VIEWPORT_HEIGHT, VIEWPORT_WIDTH
from studio.fetch.request import Request
from studio.fetch.transport.proxies import Proxy


class Session:
    """Lends tabs to the threads of one run. Plain pages and browser pages share the HTTP fetcher's cookie jar."""

    def __init__(self, pool: BrowserPool, http: HttpFetcher) -> None:
        self.pool, self.http = pool, http
        self.origins: list[Any] = []  # The local storage with which a context starts.
        self._contexts: dict[tuple[Chromium, AddressPolicy, Proxy | None], Context] = {}
        self._lock = threading.Lock()
        self._closed = False

    @contextmanager
    def tab(self, request: Request, media: bool = False) -> Iterator[PoolTab]:
        """Yield a tab that obeys the request's policy. One in which something failed is not used again."""
        with self.pool.lease(media) as browser:
            context = self._context(browser, request)
            tab = browser.insist(context.take(request))
            tab.traffic.rules = Rules(request, self.http.access, context.gate)
            try:
                yield tab
                browser.run(context.give_back(tab), self.http.timeout)
            except BaseException:
                tab.close()
                raise

    def forget(self, tab: PoolTab) -> None:
        """Sign out, as far as the browser knows."""
        tab.run(self._context_of(tab).forget(tab))

    def remember(self, tab: PoolTab) -> None:
        """Make the other contexts start again from this one's state, as after a login."""
        context = self._context_of(tab)
        self.origins = tab.run(context.playwright.storage_state())["origins"]
        tab.run(context.store_cookies())
        context.origins = self.origins

    def close(self) -> None:
        with self._lock:
            self._closed, contexts, self._contexts = True, self._contexts, {}
        for context in contexts.values():
            with suppress(FetchError):
                context.browser.run(context.close(), CLOSING_SECONDS)

    def _context_of(self, tab: PoolTab) -> "Context":
        return next(one for one in list(self._contexts.values()) if one.playwright is tab.page.context)

    def _context(self, browser: Chromium, request: Request) -> "Context":
        proxy = self.http.proxies.proxy_for(split_address(request.url))
        key = (browser, request.policy, proxy)
        with self._lock:
            if self._closed:
                raise FetchError("the run was stopped", retryable=True)
            self._contexts = {held: one for held, one in self._contexts.items() if not one.browser.dead}
            if key not in self._contexts:
                context = Context(self, browser)
                browser.insist(context.open(request, proxy))
                self._contexts[key] = context
            return self._contexts[key]


class Context:
    """A browser context with its idle tabs. It is used only on the browser's thread."""

    playwright: BrowserContext

    def __init__(self, session: Session, browser: Chromium) -> None:
        self.session, self.browser = session, browser
        self.gate: Gate | None = None
        self.origins = session.origins
        self._idle: list[PoolTab] = []
        self._known: cookies.BrowserCookies = {}
        self._syncing = asyncio.Lock()

    async def open(self, request: Request, proxy: Proxy | None) -> None:
        """Open the context. Chromium talks to a site's HTTP proxy itself; all else passes the gate."""
        http = self.session.http
        if proxy and not proxy.is_socks:
            settings = _proxy_settings(proxy)
        else:
            self.gate = Gate(request.policy, http.proxies, http.timeout)
            settings = {"server": await self.gate.open()}
        headers = http.access.headers_for(request.url)
        self.playwright = await self.browser.browser.new_context(
            proxy=settings,
            user_agent=headers["User-Agent"],
            viewport={"width": VIEWPORT_WIDTH, "height": VIEWPORT_HEIGHT},
            storage_state={"cookies": [], "origins": self.origins},
            service_workers="block",
            accept_downloads=False,
            reduced_motion="reduce",
        )
        await self.playwright.add_init_script(page_scripts())

    async def take(self, request: Request) -> PoolTab:
        if self.origins is not self.session.origins:
            self.origins = self.session.origins
            await self.playwright.set_storage_state({"cookies": [], "origins": self.origins})
            self._known = {}
        await self._load_cookies(request)
        if self._idle:
            return self._idle.pop()
        return await PoolTab.open(self.browser, await self.playwright.new_page(), self.session.http.timeout)

    async def give_back(self, tab: PoolTab) -> None:
        await self.store_cookies()
        await tab.close_popups()
        if tab.loads < TAB_PAGES:
            self._idle.append(tab)
        else:
            await tab.page.close()

    async def store_cookies(self) -> None:
        async with self._syncing:
            current = cookies.keyed(await self.playwright.cookies())
            cookies.store(self.session.http.cookies, current, self._known)
            self._known = current

    async def forget(self, tab: PoolTab) -> None:
        await self.playwright.clear_cookies()
        await self.store_cookies()
        with suppress(Error):
            await tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")

    async def close(self) -> None:
        if self.gate:
            self.gate.close()
        await self.playwright.close()

    async def _load_cookies(self, request: Request) -> None:
        async with self._syncing:
            wanted = cookies.browser_cookies(self.session.http.cookies)
            wanted |= cookies.browser_cookies(request.session) if request.session else {}
            for cookie in cookies.differing(wanted, self._known):
                with suppress(Error):  # One that a browser would never have accepted.
                    await self.playwright.add_cookies([cookie])
                    self._known |= cookies.keyed([cookie])


@cache
def page_scripts() -> str:
    """Return the scripts that each page gets. What bridge.js logs is for the window, so it is silenced."""
    folder = files("studio.resources") / "scripts"
    names = ("snapshot.js", "bridge.js", "acting.js", "consent_words.js", "consent.js")
    sources = ((folder / name).read_text("utf-8") for name in names)
    return "((console) => {\n" + "\n".join(sources) + "\n})({debug() {}});"


def _proxy_settings(proxy: Proxy) -> ProxySettings:
    return {"server": proxy.url, "username": proxy.username, "password": proxy.password}
