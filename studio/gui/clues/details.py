"""Following a row's link, so that the next clicks map the page behind it."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from studio.crawl import link_at, record_link, values_under
from studio.errors import StudioError
from studio.extract import extract, extract_followed, trace
from studio.fetch import is_web, local_path
from studio.gui.parts import Studio
from studio.learn import Outcome, ValueLocation, pick
from studio.model import Property, Trail, Wrapper, edits, walk
from studio.page import Element

_PROMPT = "Click the link in a row that leads to its own page."
_SCRIPTED = "That has no address. If a click on it opens the row's own page, runs can click it in every row."


def open_details(studio: Studio) -> None:
    """By the selected link, the one already followed, or the rows' own. On a detail page it goes one level deeper."""
    wrapper, page = studio.document.wrapper, studio.pages.require()
    if not wrapper.buckets:
        raise StudioError("first click the data that you want from this list, such as a title")
    links = dict(_links_here(studio))
    followed = [trail for trail, prop in links.items() if prop.clue or prop.follow or prop.click]
    if chosen := [studio.selection.trail] * (studio.selection.trail in links) or followed:
        follow(studio, chosen[0])
    elif studio.pages.context:
        pick_link(studio, partial(follow, studio))
    else:
        studio.work.run("detail link", partial(record_link, wrapper, page), partial(_take, studio))


def pick_link(studio: Studio, then: Callable[[Trail], object]) -> None:
    """The link that the user clicks becomes a property, if it is none yet, and an Info clue."""
    studio.picker.ask(_PROMPT, lambda node: _add_link(studio, node, then))


def follow(studio: Studio, trail: Trail) -> None:
    wrapper = studio.document.wrapper
    if edits.get(wrapper, trail).click:
        _open_by_click(studio, trail)
    else:
        address = _first_address(studio, trail)
        studio.document.edit("Follow a link", edits.change(wrapper, trail, clue=True, url=True))
        studio.pages.enter(trail, address)
    studio.shell.dismiss("next")
    studio.browser.set_picking(True)


def _open_by_click(studio: Studio, trail: Trail) -> None:
    """Pick mode stops only a person's clicks, so this one reaches the page."""
    wrapper, context = studio.document.wrapper, studio.pages.context
    reading = Wrapper(buckets=(Property(children=edits.get(wrapper, context).follow),)) if context else wrapper
    found = next(values_under(trace(reading, studio.pages.require(), raw=True).records, trail[-1]), None)
    node = getattr(found, "node", None)
    if not (ids := studio.pages.ids_of([node]) if isinstance(node, Element) else []):
        raise StudioError(f"no row of this page has a {trail[-1]}; open a page where one has")
    studio.pages.enter(trail)
    studio.browser.page.evaluate(f"wrapperStudio.elementOf({json.dumps(ids[0])})?.click()")


def _take(studio: Studio, link: Element | None) -> None:
    if link:
        _add_link(studio, link, partial(follow, studio))
    else:
        pick_link(studio, partial(follow, studio))


def _add_link(studio: Studio, node: Element, then: Callable[[Trail], object]) -> None:
    wrapper, page, link = studio.document.wrapper, studio.pages.require(), link_at(node)
    scripted = link is None or (link.attr("href") or "#").strip().lower().startswith(("#", "javascript:"))
    if scripted and not studio.shell.ask("Detail pages", _SCRIPTED, "Click it in a browser"):
        return

    def added(outcome: Outcome) -> None:
        if studio.document.wrapper is wrapper:
            linked = edits.change(outcome.wrapper, outcome.trail, click=scripted, clue=not scripted, url=not scripted)
            studio.document.edit("Add a link", replace(linked, browser=True) if scripted else linked)
            then(outcome.trail)

    place = ValueLocation(link, "href") if link and not scripted else ValueLocation(node)
    samples, into = studio.pages.other_samples(), studio.pages.context or None
    studio.work.run("detail link", lambda: pick(wrapper, page, place, samples, into), added)


def _links_here(studio: Studio) -> list[tuple[Trail, Property]]:
    """The link properties that are read on the open page, and not on one behind it."""
    wrapper, context = studio.document.wrapper, studio.pages.context
    found = list(walk(edits.get(wrapper, context).follow, context) if context else walk(wrapper.buckets[:1]))
    links = [(trail, prop) for trail, prop in found if (prop.click or prop.value_type == "link") and not prop.children]
    return [(trail, prop) for trail, prop in links if not any(trail[: len(up)] == up != trail for up, _ in links)]


def _first_address(studio: Studio, trail: Trail) -> str | None:
    wrapper, page, context = studio.document.wrapper, studio.pages.require(), studio.pages.context
    if trail == context:
        return None
    result = extract_followed(edits.get(wrapper, context), page) if context else extract(wrapper, page)
    records = result.records if context else result.buckets.get(trail[0], [])
    written = next(values_under(records, trail[-1]), None)
    if not isinstance(written, str):
        raise StudioError(f"no row of this page has a {trail[-1]}; open a page where one has")
    return _openable(written, studio.pages.address, is_saved=not page.base)


def _openable(link: str, here: str, is_saved: bool) -> str:
    """A web page never leads to a file. A saved page leads to those beside it."""
    if is_web(link):
        return link
    path = local_path(here)
    if is_saved and path and ":" not in link and not link.startswith(("/", "\\")):
        return str(Path(path).parent / unquote(link.partition("#")[0]))
    raise StudioError(f"{link[:80]!r} is no address of a web page")
