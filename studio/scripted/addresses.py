"""A wrapper from an address alone, for a page whose list needs its scripts."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from studio.crawl import record_nodes, with_next_page
from studio.crawl.browsing import Player, polls
from studio.crawl.replay import postback_control
from studio.discover import more_button, scripted_next
from studio.errors import StudioError
from studio.fetch import ANYWHERE, AddressPolicy, LocalSecrets, is_web
from studio.model import Clue, Rule, Wrapper
from studio.page import BOILERPLATE, Element, Page, is_shown
from studio.scripted.errors import NeedsBrowser
from studio.scripted.limits import LIST_SECONDS
from studio.scripted.recording import record
from studio.scripted.routing import POSTBACK, Route, choose_route, source_of
from studio.scripted.tabs import opened_tab
from studio.scripted.trial import replayed_pages

if TYPE_CHECKING:
    from studio.fetch import PoolTab

_SCRIPTS = "script:not([type*=json i])"
_ENDLESS = "[class*=infinite i], [id*=infinite i], [class*=sentinel i], [id*=sentinel i], [hx-trigger*=revealed]"
_SCROLLS = re.compile(r"IntersectionObserver|onscroll|['\"]scroll['\"]|\.scroll\(")
_LOADS = re.compile(r"fetch\(|XMLHttpRequest|\$\.(?:ajax|get|post)")
_LIST_CHARACTERS = 300  # A list with less text, on a page with scripts, may be a menu or a placeholder.
MakeWrapper = Callable[[Page], Wrapper | None]


class Built(NamedTuple):
    route: Route
    page: Page  # That the wrapper was made on.

    @property
    def note(self) -> str:
        """One sentence on the way that runs take."""
        if self.route.wrapper.browser:
            return f"Runs use a browser, because {self.route.reason}."
        return f"Runs read {source_of(self.route.wrapper)}, with no browser."


def beyond_served(
    served: Page, wrapper: Wrapper | None, make: MakeWrapper, policy: AddressPolicy = ANYWHERE
) -> Built | None:
    """A wrapper for the whole list, where the served page lacks it or its paging; else None.

    `wrapper` is what `make` gave for the served page. It is called again for what a browser shows.
    """
    if not is_web(served.url or "") or served.is_data or (wrapper and not wrapper.buckets[0].many):
        return None
    wrapper = wrapper and with_next_page(wrapper, [served], policy)
    if wrapper and (paged := _with_postback(wrapper, served, policy)):
        return Built(Route(paged), served)
    if not _may_need_scripts(served, wrapper):
        return None
    return _built_in_browser(served.url or "", make, policy)


def _may_need_scripts(served: Page, wrapper: Wrapper | None) -> bool:
    if not served.document.select_one(_SCRIPTS):
        return False
    if wrapper is None or _lacks_list(served, wrapper):
        return True
    return not wrapper.next and bool(scripted_next(served) or more_button(served) or _loads_on_scrolling(served))


def _loads_on_scrolling(served: Page) -> bool:
    """Whether the page's markup or one of its own scripts speaks of loading more as it is scrolled."""
    scripts = (script.text for script in served.document.select(_SCRIPTS))
    return bool(served.document.select_one(_ENDLESS)) or any(
        _SCROLLS.search(one) and _LOADS.search(one) for one in scripts
    )


def _with_postback(wrapper: Wrapper, served: Page, policy: AddressPolicy) -> Wrapper | None:
    """The wrapper with paging by the page's form, if it has such paging and that gives a second page."""
    if wrapper.next or not postback_control(Rule(), served, 1):
        return None
    paged = replace(wrapper, request=POSTBACK, next=Clue(kind="auto"))
    with suppress(NeedsBrowser):
        if len(list(filter(None, islice(replayed_pages(paged, {}, (), policy), 2)))) == 2:
            return paged
    return None


def _built_in_browser(address: str, make: MakeWrapper, policy: AddressPolicy) -> Built | None:
    with opened_tab(address, policy=policy) as (tab, _):
        page, wrapper = _awaited(tab, make)
        if wrapper is None:
            return None
        wrapper = with_next_page(replace(wrapper, start=(address,), browser=True), [page], policy)
        if not wrapper.buckets[0].many:
            return Built(Route(wrapper, "scripts put the data on the page"), page)
        recording = record(tab, wrapper, address, policy)
    return Built(choose_route(wrapper, recording), page)


def _awaited(tab: "PoolTab", make: MakeWrapper) -> tuple[Page, Wrapper | None]:
    """The page once it shows a list, or as it is when the time is up, and the wrapper for it."""
    view, wrapper, refusal = None, None, None
    for _ in polls(LIST_SECONDS / 2):
        if (latest := tab.look()) is view:
            continue
        Player(tab, LocalSecrets(), {}).rest()
        view = tab.look() if view else latest
        try:
            wrapper, refusal = make(view.page), None
        except StudioError as error:
            wrapper, refusal = None, error
        if wrapper and not _lacks_list(view.page, wrapper):
            break
    if refusal:
        raise refusal
    return (view or tab.look()).page, wrapper


def _lacks_list(page: Page, wrapper: Wrapper) -> bool:
    """Whether the wrapper's records are too slight to be the page's list, or are not on screen at all."""
    nodes = record_nodes(wrapper, page)
    shown = (node for node in nodes if isinstance(node, Element) and node.closest("body") and is_shown(node))
    return sum(len(node.text.strip()) for node in shown if not node.closest(BOILERPLATE)) < _LIST_CHARACTERS
