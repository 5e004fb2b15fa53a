"""Following a row's link, or opening the row, so that the next clicks map the page behind it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from studio.crawl import is_followed, level_links, level_list, levels_to, link_at, linked_rows, record_link
from studio.errors import StudioError
from studio.extract import Record
from studio.fetch import is_web, local_path
from studio.gui.parts import Studio
from studio.gui.preview.matches import line_to, located
from studio.learn import Outcome, ValueLocation, opener_at, pick, with_opener
from studio.model import Trail, Wrapper, edits
from studio.page import Element, Page

_PROMPT = "Click the link in a row that leads to its own page."
_SCRIPTED = "That has no address. If a click on it opens the row's own page, runs can click it in every row."
_OPENER = "There is no text here. If it opens the row, runs can open every row and read what appears."


def open_details(studio: Studio) -> None:
    """Go one level down: by the selected link, the one already followed, the rows' own, or one that the user clicks."""
    wrapper, page, level = studio.document.wrapper, studio.pages.require(), studio.pages.context
    links = level_links(wrapper, level)
    followed = [trail for trail, link in links.items() if is_followed(link)]
    rows = level_list(wrapper, level)
    if studio.selection.trail in links:
        follow(studio, studio.selection.trail)
    elif followed:
        follow(studio, followed[0])
    elif rows.buckets:
        studio.work.run("detail link", partial(record_link, rows, page), partial(_take, studio))
    else:
        pick_link(studio, partial(follow, studio))


def pick_link(studio: Studio, then: Callable[[Trail], object]) -> None:
    """The link that the user clicks becomes a property, if it is none yet, and an Info clue."""
    studio.picker.ask(_PROMPT, lambda node: _add_link(studio, node, then))


def offer_opener(studio: Studio, node: Element) -> bool:
    """Return whether the click was on something like a row's arrow. It is pressed only once the user agrees."""
    control = opener_at(studio.document.wrapper, studio.pages.context, studio.pages.require(), node)
    if control:
        studio.shell.banner("click", _OPENER, ("Open every row", partial(_add_opener, studio, control, None)))
    return control is not None


def follow(studio: Studio, trail: Trail) -> None:
    wrapper = studio.document.wrapper
    if trail == studio.pages.context:
        return
    if edits.get(wrapper, trail).click:
        _open_by_click(studio, trail)
    else:
        rows = _rows_by_address(studio, trail)
        studio.document.edit("Follow a link", edits.change(wrapper, trail, clue=True, url=True))
        studio.pages.enter(trail, rows)
    studio.shell.dismiss("next")
    studio.browser.set_picking(True)


def _open_by_click(studio: Studio, trail: Trail) -> None:
    """Pick mode stops only a person's clicks, so this one reaches the page."""
    groups = located(line_to(studio.document.wrapper, trail), studio.pages.require())
    nodes = [match for group in groups for match in group if isinstance(match, Element)]
    if not (ids := studio.pages.ids_of(nodes[:1])):
        raise StudioError(f"no row of this page has a {trail[-1]}; open a page where one has")
    reading = studio.preview.outlook.open_page
    rows = zip(reading.result.records if reading else [], groups, strict=False)
    clicked = next((record for record, group in rows if group), None)
    press = partial(studio.browser.page.evaluate, f"wrapperStudio.elementOf({json.dumps(ids[0])})?.click()")
    is_arrow = opener_at(studio.document.wrapper, studio.pages.context, studio.pages.require(), nodes[0]) is not None
    studio.pages.enter(trail, clicked=clicked, close=press if is_arrow else None)
    press()


def _take(studio: Studio, link: Element | None) -> None:
    if link:
        _add_link(studio, link, partial(follow, studio))
    else:
        pick_link(studio, partial(follow, studio))


def _add_opener(studio: Studio, control: Element, then: Callable[[Trail], object] | None) -> None:
    page = studio.pages.require()
    control = studio.pages.convert(control, page) or control
    wrapper, trail = with_opener(studio.document.wrapper, studio.pages.context, page, control)
    studio.document.edit("Open every row", wrapper)
    (then or partial(follow, studio))(trail)


def _add_link(studio: Studio, node: Element, then: Callable[[Trail], object]) -> None:
    wrapper, page, link = studio.document.wrapper, studio.pages.require(), link_at(node)
    if control := opener_at(wrapper, studio.pages.context, page, node):
        _add_opener(studio, control, then)
        return
    scripted = link is None or (link.attr("href") or "#").strip().lower().startswith(("#", "javascript:"))
    if scripted and not studio.shell.ask("Detail pages", _SCRIPTED, "Click it in a browser"):
        return

    def added(outcome: Outcome) -> None:
        if studio.document.wrapper.buckets != wrapper.buckets:  # Edited meanwhile: learn again, on top of that edit.
            studio.work.run("detail link", learning(), added)
            return
        buckets = edits.change(
            outcome.wrapper, outcome.trail, click=scripted, clue=not scripted, url=not scripted
        ).buckets
        current = studio.document.wrapper
        studio.document.edit("Add a link", replace(current, buckets=buckets, browser=current.browser or scripted))
        then(outcome.trail)

    def learning() -> Callable[[], Outcome]:
        nonlocal wrapper
        wrapper = studio.document.wrapper
        place = ValueLocation(link, "href") if link and not scripted else ValueLocation(node)
        samples, level = studio.pages.other_samples(), studio.pages.context
        is_hub = not level_list(wrapper, level).buckets and not scripted
        return partial(_pick_with_caption if is_hub else pick, wrapper, page, place, samples, level or None)

    studio.work.run("detail link", learning(), added)


def _pick_with_caption(
    wrapper: Wrapper, page: Page, link: ValueLocation, samples: Sequence[Page], into: Trail | None
) -> Outcome:
    """Add the link of a page that only leads on. In a list of links their text comes too, to name the rows below."""
    caption = ValueLocation(link.node)
    if caption.text:
        named = pick(wrapper, page, caption, samples, into)
        if edits.get(named.wrapper, named.trail[:-1]).case == "list":
            return pick(named.wrapper, page, link, samples, named.trail[:-1])
    return pick(wrapper, page, link, samples, into)


def _rows_by_address(studio: Studio, trail: Trail) -> dict[str, Record]:
    """Return the pages that the link leads to from the open page, each with the values of its row."""
    wrapper, page = studio.document.wrapper, studio.pages.require()
    is_here = levels_to(wrapper, trail)[-2] == studio.pages.context
    written = linked_rows(wrapper, trail, page) if is_here else {}
    if not written:
        raise StudioError(f"no row of this page has a {trail[-1]}; open a page where one has")
    opened = {_openable(link, studio.pages.address, is_saved=not page.base): row for link, row in written.items()}
    if not (rows := {address: row for address, row in opened.items() if address}):
        raise StudioError(f"{next(iter(written))[:80]!r} is no address of a web page")
    return rows


def _openable(link: str, here: str, is_saved: bool) -> str | None:
    """A web page never leads to a file. A saved page leads to those beside it."""
    if is_web(link):
        return link
    path = local_path(here)
    if is_saved and path and ":" not in link and not link.startswith(("/", "\\")):
        return str(Path(path).parent / unquote(link.partition("#")[0]))
    return None
