"""The way to the next page of the open level's list: found without asking, or picked."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from studio.crawl import (
    address_at,
    clue_elements,
    has_list,
    has_paging,
    label_of,
    level_list,
    next_clue,
    proposed_paging,
    with_paging,
)
from studio.errors import StudioError
from studio.extract import extract
from studio.gui.action_ids import ActionId
from studio.gui.parts import Studio
from studio.learn import rule_for
from studio.model import Clue, Paging, Trail, edits
from studio.page import Element
from studio.wording import shortened

if TYPE_CHECKING:
    from studio.scripted import Recording

_SCRIPTED = {"It turns the page": "next", "It loads more rows": "more"}


def find_next(studio: Studio, level: Trail) -> None:
    """When a level's list is first made, its paging comes with it."""

    def found(paging: Clue | Paging | None) -> None:
        wrapper = studio.document.wrapper
        is_there = edits.find(wrapper, level) if level else wrapper.buckets and not wrapper.request
        if paging and is_there and not has_paging(level_list(wrapper, level)):
            studio.document.amend(with_paging(wrapper, level, paging))
            if isinstance(paging, Paging):
                studio.shell.dismiss("browser")  # It offers scrolling.
                _try_button(studio, level, paging, had_browser=wrapper.browser)

    if (page := studio.pages.page) and studio.pages.context == level:
        search = partial(proposed_paging, studio.document.wrapper, level, page, studio.pages.loader())
        studio.work.run(f"next page {level}", search, found)


def _try_button(studio: Studio, level: Trail, paging: Paging, had_browser: bool) -> None:
    """Press the button in a view that is never shown, and take the paging back if it gives no other rows."""
    from studio.gui.scripted.backstage import Backstage

    rows = level_list(studio.document.wrapper, level)

    def tried(recording: "Recording") -> None:
        wrapper = studio.document.wrapper
        is_unchanged = (not level or edits.find(wrapper, level)) and level_list(
            wrapper, level
        ).browsing == rows.browsing
        has_rows = bool(extract(rows, recording.views[0], raw=True).records)
        if is_unchanged and has_rows and len(recording.views) == 1 and not wrapper.request:
            unpaged = with_paging(wrapper, level, Clue(kind="auto") if level else None)
            studio.document.amend(replace(unpaged, browser=had_browser or bool(wrapper.sequence)))
            text = "The page's button for more rows gave none when tried, so runs will not press it."
            studio.shell.banner("next", text, ("Press it anyway", partial(_set, studio, paging, level)))

    trial = partial(Backstage(studio).recorded, rows, studio.pages.address)
    studio.work.run(f"next button {level}", trial, tried, lambda _: None, long=True)


def choose_next(studio: Studio) -> None:
    studio.pages.require()
    wrapper = studio.document.wrapper
    if not has_list(level_list(wrapper, studio.pages.context)):
        studio.pages.leave()
    if has_paging(level_list(wrapper, studio.pages.context)):
        _tell(studio)
    else:
        pick_next(studio)


def pick_next(studio: Studio) -> None:
    studio.shell.dismiss("next")
    scroll = studio.shell.actions_by_id[ActionId.SCROLL].trigger
    if studio.pages.context:
        scroll = partial(_set, studio, Paging(do="scroll"), studio.pages.context)
    prompt = "Click the link or button that leads to the next page."
    studio.picker.ask(prompt, partial(use_next, studio), ("Rows load as I scroll", scroll))


def use_next(studio: Studio, node: Element) -> None:
    page = studio.pages.require()
    if paging := next_clue(node, page) if address_at(node, page) or not page.base else _scripted(studio, node):
        _set(studio, paging, studio.pages.context)


def _set(studio: Studio, paging: Clue | Paging, level: Trail) -> None:
    studio.picker.cancel()
    studio.document.edit("Set the next page", with_paging(studio.document.wrapper, level, paging))
    _tell(studio)


def _scripted(studio: Studio, node: Element) -> Paging | None:
    button = node.closest("a, button, input, [onclick], [role=button], [role=link]")
    question = "This has no address, so runs will click it in a browser. What does it do?"
    if not (answer := studio.shell.ask("Next page", question, *_SCRIPTED)):
        return None
    if (shown := studio.pages.convert(button or node, studio.pages.rendered)) is None:
        raise StudioError("the page has changed; pick the button again")
    rule = rule_for(shown)
    return Paging(do="more" if _SCRIPTED[answer] == "more" else "next", css=rule.css, xpath=rule.xpath)


def _tell(studio: Studio) -> None:
    clue, page = level_list(studio.document.wrapper, studio.pages.context).next, studio.pages.page
    links = clue_elements(clue, page) if clue and page else []
    by = f", by the link “{shortened(text, 30)}”" if links and (text := label_of(links[0])) else ""
    text = f"Runs go on to the next pages{by}." if clue else "Runs go on to the next pages in a browser."
    choices = (("Pick another link", partial(pick_next, studio)), ("Only this page", partial(clear_next, studio)))
    studio.shell.banner("next", text, *choices, tone="good")


def clear_next(studio: Studio) -> None:
    studio.document.edit("Clear the next page", with_paging(studio.document.wrapper, studio.pages.context, None))
