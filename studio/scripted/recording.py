"""Turns a few pages of a list in a browser tab, and keeps what was shown and what was loaded."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

from studio.crawl import clue_elements, clue_links, label_of, record_nodes
from studio.crawl.browsing import read_when_ready, usable
from studio.discover import more_button, scripted_next
from studio.extract import Result, extract, finder
from studio.fetch import ANYWHERE, AddressPolicy, DataRequest, Tab, View
from studio.learn import rule_for
from studio.model import Browsing, Clue, Paging, Wrapper
from studio.page import Element, Match, Page
from studio.scripted.limits import LIST_SECONDS, PAGES_TURNED, TURN_SECONDS

_SCREENS = 30  # Scrolled past, in search of the place where more rows load.
_GLANCE_SECONDS = 0.1


class RecordingTab(Tab, Protocol):
    def take_requests(self) -> list[DataRequest]:
        """Return the answered requests for data since the last call."""

    def html(self) -> str:
        """Return the page's markup as it is now, with its scripts."""

    def cookies(self) -> dict[str, str]:
        """Return the cookies that the page's scripts can read."""


@dataclass
class Recording:
    """One visit to a list. It does not depend on the wrapper's columns, so it serves while they are edited."""

    address: str
    loaded: Page  # The first page with its scripts, and with the tokens of this very visit.
    views: list[Page] = field(default_factory=list)  # On screen: at first, and after each turn.
    requests: list[DataRequest] = field(default_factory=list)
    cookies: list[dict[str, str]] = field(default_factory=list)  # At each view.
    paging: Paging | None = None  # How a browser turns the list, where the wrapper did not say.
    has_ended: bool = False  # The last view shows the end of the list.
    policy: AddressPolicy = ANYWHERE  # Under which its pages and requests may be fetched again.

    def with_paging(self, wrapper: Wrapper) -> Wrapper:
        """The wrapper, able to turn the list's pages in a browser."""
        has_own = wrapper.browsing and wrapper.browsing.paging
        if not self.paging or (has_own and self.paging.do != "scroll"):  # Scrolling shows its button to be useless.
            return wrapper
        if self.paging.do == "next" and not self.paging.expression:
            return replace(wrapper, next=wrapper.next or Clue(kind="auto"))
        return replace(wrapper, browsing=replace(wrapper.browsing or Browsing(), paging=self.paging))


def record(tab: RecordingTab, wrapper: Wrapper, address: str, policy: AddressPolicy = ANYWHERE) -> Recording:
    """Record the list that is open in the tab, which was opened at `address`."""

    def read(view: View) -> Result:
        return extract(wrapper, view.page, raw=True)

    view, _ = read_when_ready(tab, read, LIST_SECONDS)
    recording = Recording(address, Page(tab.html(), view.url), policy=policy)
    _note(recording, tab, view)
    for _ in range(PAGES_TURNED):
        turned = _turned(tab, wrapper, view, read)
        if turned is None:
            recording.has_ended = True
            break
        view, paging = turned
        recording.paging = recording.paging or paging
        _note(recording, tab, view)
    return recording


def _note(recording: Recording, tab: RecordingTab, view: View) -> None:
    recording.views.append(view.page)
    recording.requests += tab.take_requests()
    recording.cookies.append(tab.cookies())


def _turned(
    tab: Tab, wrapper: Wrapper, view: View, read: Callable[[View], Result]
) -> tuple[View, Paging | None] | None:
    """The view with further rows, and how a run would get there; None at the end of the list."""
    before = read(view).records

    def awaited(seconds: float) -> tuple[View, Result] | None:
        after, result = read_when_ready(tab, read, seconds, lambda result: result.records != before)
        return (after, result) if any(record not in before for record in result.records) else None

    stamp = usable(tab, view, _controls(wrapper, view.page))
    if not (stamp and (control := view.element_of(stamp))):
        scrolled = next(filter(None, map(awaited, _scrolling(tab, wrapper, view))), None)
        return scrolled and (scrolled[0], Paging(do="scroll"))
    tab.act(stamp, "click")
    if not (clicked := awaited(TURN_SECONDS)):
        return None
    if wrapper.next and clue_links(wrapper.next, view.page):
        return clicked[0], None
    return clicked[0], _paging_by(control, keeps_rows=clicked[1].records[: len(before)] == before)


def _controls(wrapper: Wrapper, page: Page) -> Iterator[Match]:
    """What may lead to further rows: the wrapper's own choice, or else whatever says Next or More."""
    paging = wrapper.browsing.paging if wrapper.browsing else None
    if paging and paging.expression:
        yield from finder(paging).every(page.document)
    elif wrapper.next:
        yield from clue_elements(wrapper.next, page)
    elif not paging:
        records = set(record_nodes(wrapper, page))
        yield from filter(None, (find(page, records) for find in (more_button, scripted_next)))


def _paging_by(control: Element, keeps_rows: bool) -> Paging:
    if label_of(control).isdecimal():  # The next number is another control on each page.
        return Paging(do="next")
    rule = rule_for(control)
    return Paging(do="more" if keeps_rows else "next", css=rule.css, xpath=rule.xpath)


def _scrolling(tab: Tab, wrapper: Wrapper, view: View) -> Iterator[float]:
    """Scroll to the last row and then on by screens. Yields how long to wait for rows after each move."""
    nodes = record_nodes(wrapper, view.page)
    last = next((view.stamp_of(node) for node in reversed(nodes) if isinstance(node, Element)), None)
    has_moved = bool(tab.call(last, "scrollPast", last))
    yield _GLANCE_SECONDS
    for _ in range(_SCREENS):
        if not tab.call(last, "scrollOn", last):
            break
        has_moved = True
        yield _GLANCE_SECONDS
    if has_moved:
        yield TURN_SECONDS
