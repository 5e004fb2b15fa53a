"""One browser with a Playwright driver of its own, so that whatever dies, replacing this replaces all of it."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, TypeVar

import psutil
from playwright.async_api import Browser, CDPSession, Error, Playwright, async_playwright

from studio.errors import StudioError
from studio.fetch.browser.finding import ADVICE, can_sandbox, installed_browser
from studio.fetch.browser.limits import ANSWER_SECONDS, CLOSING_SECONDS, LAUNCH_SECONDS
from studio.fetch.errors import FetchError

T = TypeVar("T")
# Chromium heeds only one list of features to turn off, so this one repeats those that Playwright relies on.
_UNWANTED = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,PaintHolding",
    "OptimizationHints,PreconnectToSearch,ThirdPartyStoragePartitioning,Translate,msForceBrowserSignIn",
    "SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin,msEdgeUpdateLaunchServicesPreferredVersion",
    # A new frame host for every page, and a toolbar that nobody sees, take over a quarter of a run's time.
    "RenderDocument,InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton",
)
_FLAGS = (
    f"--disable-features={','.join(_UNWANTED)}",
    "--disable-background-networking",
    # Whatever the browser would still ask for itself meets a proxy that does not exist.
    "--proxy-server=http://offline.invalid",
    "--host-resolver-rules=MAP offline.invalid ~NOTFOUND",
    # UDP would pass the gate by.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
)
_WITH_MEDIA = ("--blink-settings=lazyLoadEnabled=false",)
_WITHOUT_MEDIA = ("--blink-settings=lazyLoadEnabled=false,imagesEnabled=false", "--disable-remote-fonts")


class Chromium:
    """One browser. Playwright is not thread-safe, so it has its own thread, on which others `run` their work."""

    browser: Browser

    def __init__(self, media: bool) -> None:
        self.media = media
        self.busy = self.pages = 0  # The pool's counts.
        self.worn = False  # It takes no more work.
        self.dead = False
        self._driver: Playwright | None = None
        self._process: psutil.Process | None = None
        self._lock = threading.Lock()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda *_: None)  # A closing browser fails many calls that nobody awaits.
        self._thread = threading.Thread(target=self._loop.run_forever, name="browser", daemon=True)
        self._thread.start()

    def start(self) -> None:
        with self._lock:
            if not self._process:
                try:
                    self.run(self._launch(), LAUNCH_SECONDS)
                except Exception:
                    self.worn = self.dead = True
                    raise

    def run(self, work: Coroutine[Any, Any, T], seconds: float) -> T:
        if self.dead:
            work.close()
            raise _crashed()
        try:
            return self._await(work, seconds)
        except TimeoutError:
            raise FetchError(f"took longer than the limit of {seconds:g} s", retryable=True) from None
        except StudioError:
            raise
        except CancelledError:
            raise _crashed() from None
        except Exception as error:
            if self.dead or not isinstance(error, Error):  # A lost driver raises a bare Exception.
                self.worn = True
                raise _crashed() from None
            raise FetchError(f"the browser failed: {first_line(error)}", retryable=True) from None

    def insist(self, work: Coroutine[Any, Any, T]) -> T:
        """Run work that no page can delay, and kill the browser if it fails."""
        try:
            return self.run(work, ANSWER_SECONDS)
        except FetchError:
            self.kill()
            raise

    def processes(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self._process, *self._process.children(recursive=True)] if self._process else []
        return []

    def memory(self) -> int:
        total = 0
        for process in self.processes():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def kill(self) -> None:
        self.worn = self.dead = True
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()

    def close(self) -> None:
        """Kill the browser and stop its driver, which deletes the profile."""
        with self._lock:
            if self._loop.is_closed():
                return
            self.kill()
            with suppress(Exception):
                self._await(self._stop(), CLOSING_SECONDS)
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _await(self, work: Coroutine[Any, Any, T], seconds: float) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result(seconds)
        finally:
            future.cancel()

    async def _launch(self) -> None:
        self._driver = await async_playwright().start()
        try:
            self.browser = await self._driver.chromium.launch(
                executable_path=installed_browser(),
                args=[*_FLAGS, *(_WITH_MEDIA if self.media else _WITHOUT_MEDIA)],
                chromium_sandbox=can_sandbox(),
                handle_sigint=False,
                timeout=0,
            )
        except Error as error:
            raise FetchError(f"no browser could be started: {_launch_fault(error)}") from None
        self.browser.on("disconnected", lambda _: self.kill())
        session = await self.browser.new_browser_cdp_session()
        running = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
        self._process = psutil.Process(next(one["id"] for one in running if one["type"] == "browser"))
        if not self.media:
            await _block_media(session)

    async def _stop(self) -> None:
        try:
            if self._driver:
                await asyncio.wait_for(self._driver.stop(), CLOSING_SECONDS / 2)
        finally:
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)


async def _block_media(session: CDPSession) -> None:
    """Refuse the media that the flags let through: sound, video, icons and preloads."""

    async def refuse(paused: dict[str, Any]) -> None:
        with suppress(Error):
            await session.send("Fetch.failRequest", {"requestId": paused["requestId"], "errorReason": "Aborted"})

    session.on("Fetch.requestPaused", refuse)
    await session.send("Fetch.enable", {"patterns": [{"resourceType": kind} for kind in ("Image", "Font", "Media")]})


def first_line(error: Error) -> str:
    """Return an error's message without Playwright's log of the call, which may hold what was typed."""
    line = error.message.partition("\n")[0]
    return line.partition(": ")[2] or line


def _launch_fault(error: Error) -> str:
    if "doesn't exist" in error.message:
        return ADVICE
    if "sandboxing failed" in error.message or "No usable sandbox" in error.message:
        return "its sandbox needs user namespaces or, on Debian, the package chromium-sandbox"
    return first_line(error)


def _crashed() -> FetchError:
    return FetchError("the browser crashed", retryable=True)
