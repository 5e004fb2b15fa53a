"""How a list goes on, found without asking: by a link to its next page, or by a button."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from studio.crawl.links.clues import label_of
from studio.crawl.links.levels import level_list
from studio.crawl.links.pointing import address_at, next_clue
from studio.discover import is_page_of, more_button, next_elements, scripted_next
from studio.errors import PageError
from studio.extract import SourcedRecord, extract, trace
from studio.fetch import ANYWHERE, AddressPolicy, fetch_page, front_of, is_web, split_address
from studio.learn import rule_for
from studio.model import Browsing, Clue, Paging, Trail, Wrapper, edits, walk
from studio.page import Node, Page

Fetch = Callable[[str], Page]
_TRIED_LINKS = 3


def linked_fetcher(page: Page, policy: AddressPolicy = ANYWHERE) -> Fetch:
    """Return what fetches the page's links as a run would: only a page on a private address leads to such."""
    own = split_address(page.url) if page.url and is_web(page.url) else None
    is_private = own is not None and not ANYWHERE.is_public_name(own.host, own.port)
    return partial(fetch_page, policy=policy if is_private else policy.tightened())


def with_next_page(wrapper: Wrapper, pages: Iterable[Page], policy: AddressPolicy = ANYWHERE) -> Wrapper:
    """Return a list's wrapper with the first next link that its sample pages show, checked by opening it."""
    if wrapper.next or not has_list(wrapper):
        return wrapper
    clues = (proposed_next(wrapper, page, linked_fetcher(page, policy)) for page in pages)
    return replace(wrapper, next=next(filter(None, clues), None))


def proposed_paging(wrapper: Wrapper, level: Trail, page: Page, fetch: Fetch | None = None) -> Clue | Paging | None:
    """Return how the level's list goes on after this page. With `fetch`, a link is checked by opening it.

    A linked list that fits on this page may be longer behind another link, so its next link is sought on each page.
    """
    rows = level_list(wrapper, level)
    found = proposed_next(rows, page, fetch, is_linked=bool(level)) or proposed_button(rows, page)
    return found or (Clue(kind="auto") if level else None)


def proposed_next(wrapper: Wrapper, page: Page, fetch: Fetch | None, is_linked: bool = False) -> Clue | None:
    """Return a clue for the likeliest next link whose page has other records of the same kind."""
    if page.is_data:  # Data states its next page, so there is no guess to check.
        rules = map(rule_for, next_elements(page))
        return next((Clue(css=rule.css, xpath=rule.xpath) for rule in rules), None)
    for element in next_elements(page, set(record_nodes(wrapper, page)))[:_TRIED_LINKS]:
        address = address_at(element, page)
        if not address or (is_linked and not is_page_of(page.url or "", address)):
            continue
        can_check = is_web(page.url or "") and front_of(address) == front_of(page.url or "")
        if fetch is None or not can_check or _may_continue(wrapper, page, address, fetch):
            return next_clue(element, page)
    return None


def proposed_button(wrapper: Wrapper, page: Page) -> Paging | None:
    """Return the paging by the page's own Next or Load More button, which only a browser can press."""
    records = set(record_nodes(wrapper, page))
    turning = scripted_next(page, records)
    adding = more_button(page, records)
    if (button := adding or turning) is None:
        return None
    if label_of(button).isdecimal():  # The next number is another control on each page, so it has no rule.
        return Paging(do="next")
    rule = rule_for(button)
    return Paging(do="more" if adding else "next", css=rule.css, xpath=rule.xpath)


def with_paging(wrapper: Wrapper, level: Trail, paging: Clue | Paging | None) -> Wrapper:
    """Return the wrapper whose list on this level goes on in this way alone; with None, not at all."""
    clue = paging if isinstance(paging, Clue) else None
    button = paging if isinstance(paging, Paging) else None
    if button and button.do == "next" and not button.expression:
        clue = Clue(kind="auto")
    if level:
        return edits.change(wrapper, level, next=clue, paging=button)
    browsing = replace(wrapper.browsing or Browsing(), paging=button)
    browser = wrapper.browser or button is not None
    return replace(wrapper, next=clue, browser=browser, browsing=None if browsing == Browsing() else browsing)


def has_list(wrapper: Wrapper) -> bool:
    return any(prop.many for _, prop in walk(wrapper.buckets[:1]))


def _may_continue(wrapper: Wrapper, page: Page, address: str, fetch: Fetch) -> bool:
    """Return False where the page at the address proves to be no further page of this list.

    A page that cannot be fetched now proves nothing, nor does one whose rows scripts have yet to build.
    """
    try:
        following = extract(wrapper, fetch(address), raw=True)
    except PageError:
        return True
    if following.status != "ok":
        return wrapper.browser or following.obstacle is not None
    shown = extract(wrapper, page, raw=True).records
    return wrapper.browser or any(record not in shown for record in following.records)


def record_nodes(wrapper: Wrapper, page: Page) -> list[Node]:
    """Return the nodes of a list's records, in order."""
    if not (wrapper.buckets and wrapper.buckets[0].many):
        return []
    records = trace(wrapper, page, raw=True).records
    return [node for record in records if isinstance(record, SourcedRecord) for node in record.nodes]
