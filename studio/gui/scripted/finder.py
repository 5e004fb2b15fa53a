"""Looks for the request behind the list after each edit that may have changed the answer."""

from dataclasses import replace
from functools import partial
from http.cookiejar import Cookie
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from studio.errors import StudioError
from studio.gui.parts import Studio
from studio.gui.scripted.traffic import TRAFFIC, ask_page, requests_in
from studio.model import PLACE, Browsing, Property, Wrapper, by_browser, has_learnt_request, is_only_in_response
from studio.page import Page

if TYPE_CHECKING:
    from studio.gui.scripted.backstage import Backstage
    from studio.scripted import Recording, Route

_WORK = "request"
_IDLE_SECONDS = 1.0  # After an edit, in case another follows.


class RequestFinder(QObject):
    """`route` is the latest result, and `is_looking` says that another is on its way."""

    changed = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio.shell)
        self._studio = studio
        self.route: Route | None = None
        self.is_looking = False
        self._backstage: Backstage | None = None
        self._recordings: dict[object, Recording] = {}  # Of one visit, by the ways of wrappers that it serves.
        self._is_applying = self._wants_one_page = False
        studio.document.completions.append(self._completed)
        studio.document.opened.connect(self._forget)

    def look_again(self) -> None:
        """Record the list afresh, even if the user had chosen the browser."""
        wrapper = self._studio.document.wrapper
        if not _is_list(wrapper):
            raise StudioError("collect a column of the list first")
        self._forget()
        self._studio.document.edit("Find the list's request", _pinned(wrapper, False))
        self._look(is_asked=True)

    def use_browser(self) -> None:
        wrapper = _pinned(self._studio.document.wrapper, True)
        self._studio.document.edit("Use a browser", _in_browser(wrapper))

    def _forget(self) -> None:
        self._studio.work.cancel(_WORK)
        self.route, self.is_looking, self._recordings, self._wants_one_page = None, False, {}, False

    def _completed(self, before: Wrapper, after: Wrapper) -> Wrapper:
        """Completes an edit. Until the request is checked against the new rules, runs use the browser."""
        if self._is_applying or (_way(before) == _way(after) and _rules(after) <= _rules(before)):
            return after
        self._wants_one_page = not _is_paged(after) and (self._wants_one_page or _is_paged(before))
        self._studio.work.post(partial(self._look, is_asked=False))
        return _in_browser(after) if has_learnt_request(after) else after

    def _look(self, is_asked: bool) -> None:
        studio, wrapper = self._studio, self._studio.document.wrapper
        is_wanted = not (self._wants_one_page or (wrapper.browsing and wrapper.browsing.pinned))
        page, served = studio.pages.rendered, studio.pages.served
        if not (is_wanted and _is_list(wrapper) and page and page.url and served and not served.is_data):
            return
        if not (is_asked or wrapper.browser) and wrapper.next:
            return
        is_sure = is_asked or wrapper.request is not None

        def check(notes: str) -> None:
            worth_it = partial(_is_promising, wrapper, page, served, notes)
            studio.work.run(_WORK, lambda: is_sure or worth_it(), self._record, long=True, delay=_IDLE_SECONDS)

        ask_page(studio.browser.page, f"JSON.stringify({TRAFFIC}.answers)", check)

    def _record(self, is_promising: bool) -> None:
        self._set_looking(is_promising)
        if not is_promising:
            return
        from studio.gui.scripted.backstage import Backstage

        studio, wrapper = self._studio, self._studio.document.wrapper
        self._backstage = self._backstage or Backstage(studio)
        browsing = wrapper.browsing or Browsing()
        sign_in = studio.browser.cookies() if browsing.login or browsing.cookies else []
        address = next((one for one in wrapper.start if not PLACE.search(one)), studio.pages.address)
        job = partial(self._chosen, self._backstage, wrapper, address, sign_in)
        studio.work.run(_WORK, job, partial(self._apply, wrapper), lambda _: self._set_looking(False), long=True)

    def _chosen(self, backstage: "Backstage", wrapper: Wrapper, address: str, sign_in: list[Cookie]) -> "Route":
        from studio.scripted import choose_route, without_request

        recording = self._recordings.get(_way(wrapper)) or backstage.recorded(without_request(wrapper), address)
        route = choose_route(wrapper, recording, sign_in)
        self._recordings = {_way(wrapper): recording, _way(route.wrapper): recording}
        return route

    def _apply(self, asked_for: Wrapper, route: "Route") -> None:
        document = self._studio.document
        if document.wrapper != asked_for:
            self._set_looking(False)
            self._look(is_asked=False)
            return
        self.route = route
        if asked_for.browser or asked_for.request or route.wrapper.request:
            self._is_applying = True
            try:
                document.amend(route.kept())
            finally:
                self._is_applying = False
        self._set_looking(False)

    def _set_looking(self, is_looking: bool) -> None:
        self.is_looking = is_looking
        self.changed.emit()


def _is_promising(wrapper: Wrapper, page: Page, served: Page, notes: str) -> bool:
    from studio.scripted import may_have_request

    return may_have_request(wrapper, page, [served.source, *(one.answer or "" for one in requests_in(notes))])


def _is_list(wrapper: Wrapper) -> bool:
    return bool(wrapper.buckets) and wrapper.buckets[0].case == "list"


def _is_paged(wrapper: Wrapper) -> bool:
    return bool(wrapper.next or (wrapper.browsing and wrapper.browsing.paging))


def _in_browser(wrapper: Wrapper) -> Wrapper:
    """The wrapper set to use the browser for its list. It keeps its request, and the columns that only that gives."""
    return replace(wrapper, browser=True, browsing=by_browser(wrapper).browsing)


def _pinned(wrapper: Wrapper, pinned: bool) -> Wrapper:
    browsing = replace(wrapper.browsing or Browsing(), pinned=pinned)
    return replace(wrapper, browsing=None if browsing == Browsing() else browsing)


def _way(wrapper: Wrapper) -> object:
    """What decides which pages a browser shows."""
    browsing = replace(wrapper.browsing or Browsing(), plain=(), pinned=False)
    return wrapper.start, wrapper.search, wrapper.sequence, wrapper.next, wrapper.clues, browsing


def _rules(wrapper: Wrapper) -> set[Property]:
    """The rules that read the list on screen, without what a rename or a detail page changes."""
    found, pending = set(), list(wrapper.buckets)
    for prop in pending:
        pending += prop.children
        if not is_only_in_response(prop):
            found.add(replace(prop, name="", children=(), follow=(), next=None, clue=False, memory=None, signs=None))
    return found
