"""Finds a wrapper's request again, from the address of its page."""

from collections.abc import Callable
from dataclasses import replace

from studio.crawl.browsing import Player, read_when_ready
from studio.errors import StudioError
from studio.extract import extract
from studio.fetch import ANYWHERE, AddressPolicy, LocalSecrets, fetch_page
from studio.model import PLACE, Wrapper, is_only_in_response, walk
from studio.page import Page
from studio.repair import Change, Proposal, repair, rule_text
from studio.scripted.limits import LIST_SECONDS
from studio.scripted.recording import record
from studio.scripted.routing import Route, choose_route, without_request
from studio.scripted.tabs import opened_tab


def repair_request(
    wrapper: Wrapper, address: str | None, fetch: Callable[[str], Page] = fetch_page, policy: AddressPolicy = ANYWHERE
) -> Proposal:
    """Repair the rules for the page on screen, and then learn the request behind it anew."""
    address = address or next(iter(wrapper.start), "")
    if not address or PLACE.search(address):
        raise StudioError("give the address of a page that shows the list")
    on_screen = without_request(wrapper)
    with opened_tab(address, wrapper, policy) as (tab, sign_in):
        Player(tab, LocalSecrets(), {}).play(wrapper.sequence)
        view, _ = read_when_ready(tab, lambda view: extract(on_screen, view.page, raw=True), LIST_SECONDS)
        proposal = repair(on_screen, view.page, fetch)
        if not proposal.complete:
            return proposal
        recording = record(tab, proposal.wrapper, address, policy)
    unshown = tuple(filter(is_only_in_response, wrapper.buckets[0].children))
    bucket = proposal.wrapper.buckets[0]
    mended = replace(proposal.wrapper, buckets=(replace(bucket, children=bucket.children + unshown),))
    route = choose_route(replace(mended, request=wrapper.request), recording, sign_in)
    settled = [replace(change, options=()) for change in proposal.changes]  # Options have no rule for the response.
    changes = [*settled, *_lost_columns(wrapper, route.wrapper), _request_change(wrapper, route)]
    return Proposal(route.kept(), changes, proposal.records)


def _request_change(old: Wrapper, route: Route) -> Change:
    new = route.wrapper
    is_same = new.request == old.request and _responses(new) == _responses(old)
    note = f"runs will use a browser, because {route.reason}" if route.reason else ""
    return Change(("request",), "kept" if is_same else "repaired", 1.0, _summary(old), _summary(new), note=note)


def _lost_columns(old: Wrapper, new: Wrapper) -> list[Change]:
    """The columns that only the old data had."""
    names = {child.name for child in new.buckets[0].children}
    lost = (child for child in old.buckets[0].children if child.name not in names)
    return [Change((old.buckets[0].name, one.name), "lost", 0.0, rule_text(one.response or one), "") for one in lost]


def _responses(wrapper: Wrapper) -> list[object]:
    return [prop.response for _, prop in walk(wrapper.buckets)]


def _summary(wrapper: Wrapper) -> str:
    address = (wrapper.request and wrapper.request.address) or "the page"
    rules = (prop.response.template or rule_text(prop.response) for _, prop in walk(wrapper.buckets) if prop.response)
    return "a browser" if wrapper.browser else f"{address}: {', '.join(rules)}"
