"""Keeps a visit of the open page up to date, as the user navigates and as scripts change the DOM."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from http.cookiejar import Cookie

from PySide6.QtCore import QObject, QTimer, QUrl, Signal

from studio.errors import PageError, StudioError
from studio.fetch import is_web
from studio.gui.limits import FETCH_SECONDS
from studio.gui.viewer.browser import Browser, address_of
from studio.gui.viewer.scripts import Message
from studio.gui.viewer.visit import DataVisit, Visit
from studio.gui.work import Work, guarded, report
from studio.page import Page

Then = Callable[[], object]
_QUICK_MS, _SLOW_MS = 250, 4000  # The wait after a change; it grows on a page that never comes to rest.


class Watcher(QObject):
    left = Signal()
    looked = Signal(object)  # The new visit.

    def __init__(self, browser: Browser, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self.browser, self.work = browser, work
        self.address = ""
        self.visit: Visit | None = None
        self.refusal = ""  # Why plain HTTP did not give the page.
        self._served: Page | None = None
        self._needs: set[str] = set()  # What the next snapshot waits for.
        self._waiting: list[Then] = []
        self._wanted = False
        self._navigation = 0
        self._timer = QTimer(self, singleShot=True, interval=_QUICK_MS)
        self._timer.timeout.connect(self._catch_up)
        browser.on("hello", self._greeted)
        browser.on("ready", lambda _: self._supply("document"))
        browser.on("changed", lambda _: self._timer.isActive() or self._timer.start())
        browser.page.urlChanged.connect(self._moved)
        browser.crashed.connect(partial(self._begin, ""))

    @property
    def busy(self) -> bool:
        return bool(self.address and (self._needs or self._wanted))

    def refresh(self, then: Then | None = None) -> None:
        """Take a new snapshot. `then` is dropped if the browser leaves the page first."""
        self._waiting += [then] if then else []
        self._wanted = True
        self._timer.setInterval(_QUICK_MS if then else self._timer.interval())
        self._advance()

    def loader(self) -> Callable[[str], Page]:
        """Fetches as the scraper does, with the browser's cookies. Safe on any thread."""
        return partial(_fetch, self.browser.cookies())

    def _greeted(self, message: Message) -> None:
        if message["top"]:
            self._begin(address_of(QUrl(message["url"])), "document")

    def _moved(self) -> None:
        """A single-page application changes its address without a new document."""
        url = self.browser.url
        if self.visit and url.partition("#")[0] != self.address.partition("#")[0] and not self.browser.page.isLoading():
            self._begin(url)

    def _begin(self, address: str, *needs: str) -> None:
        self._navigation += 1
        self.address, self.visit, self._served, self.refusal = address, None, None, ""
        self._needs, self._waiting, self._wanted = {"served", *needs}, [], True
        self._timer.setInterval(_QUICK_MS)
        self.work.cancel("visit")
        self.work.cancel("served")
        self.left.emit()
        if self.browser.methods.posted:
            self._supply("served")
        elif address:
            self.work.run("served", partial(self.loader(), address), self._fetched, self._refused)

    def _fetched(self, page: Page) -> None:
        self._served = page
        self._supply("served")

    def _refused(self, error: StudioError) -> None:
        self.refusal = str(error)
        self._supply("served")

    def _supply(self, need: str) -> None:
        self._needs.discard(need)
        self._advance()

    def _catch_up(self) -> None:
        self._timer.setInterval(min(self._timer.interval() * 3 // 2, _SLOW_MS))
        self.refresh()

    def _advance(self) -> None:
        if self._wanted and self._served and self._served.is_data:  # What the browser makes of it plays no part.
            self._wanted, self._needs = False, set()
            self._finish(len(self._waiting), self.visit or DataVisit(self.address, self._served))
        elif self.address and self._wanted and not self._needs:
            self._wanted, self._needs = False, {"snapshot"}
            self.browser.page.evaluate(
                "wrapperStudio.shot()", partial(self._shot, self._navigation, len(self._waiting))
            )

    def _shot(self, navigation: int, answered: int, shots: list[str]) -> None:
        if navigation != self._navigation:
            return
        if not shots or (self.visit and shots == self.visit.shots):
            self._finish(answered, self.visit)
        else:
            job = partial(Visit, self.address, shots, self._served)
            self.work.run("visit", job, partial(self._finish, answered), self._failed)

    def _failed(self, error: StudioError) -> None:
        self._needs.clear()
        report(error)

    def _finish(self, answered: int, visit: Visit | None) -> None:
        waiting, self._waiting = self._waiting[:answered], self._waiting[answered:]
        if visit is not self.visit:
            self.visit = visit
            self.looked.emit(visit)
        self._supply("snapshot")
        for then in waiting if visit else ():
            guarded(then)()


def _fetch(cookies: list[Cookie], address: str) -> Page:
    from studio.fetch import FetchError, HttpFetcher, Request, fetch_page

    if not is_web(address):
        page = fetch_page(address)
    else:
        with closing(HttpFetcher(timeout=FETCH_SECONDS)) as http:
            for cookie in cookies:
                http.cookies.set_cookie(cookie)
            try:
                page = http.get(Request(address)).page
            except FetchError as error:
                raise PageError(f"{address}: {error}") from None
    page.document  # noqa: B018 (parse here, not on the UI thread)
    return page
