"""The edits that say how a wrapper uses a browser."""

from dataclasses import replace
from typing import Any, Literal

from studio.extract import extract_followed
from studio.gui.parts import Studio
from studio.model import Action, Browsing, Paging, Wrapper, edits, reads_screen

Kind = Literal["sequence", "login"]


def browsing_of(wrapper: Wrapper) -> Browsing:
    return wrapper.browsing or Browsing()


def with_browsing(wrapper: Wrapper, **fields: Any) -> Wrapper:
    browsing = replace(browsing_of(wrapper), **fields)
    return replace(wrapper, browsing=None if browsing == Browsing() else browsing)


def steps_of(wrapper: Wrapper, kind: Kind) -> tuple[Action, ...]:
    return browsing_of(wrapper).login if kind == "login" else wrapper.sequence


def with_steps(wrapper: Wrapper, kind: Kind, steps: tuple[Action, ...]) -> Wrapper:
    """After a login, plain HTTP may do; after a sequence, only the browser has the page."""
    if kind == "login":
        return with_browsing(wrapper, login=steps)
    return replace(
        wrapper, sequence=steps, browser=wrapper.browser or (bool(steps) and not browsing_of(wrapper).pinned)
    )


def with_scrolling(wrapper: Wrapper, scrolls: bool) -> Wrapper:
    wrapper = with_browsing(wrapper, paging=Paging(do="scroll") if scrolls else None)
    return replace(wrapper, browser=wrapper.browser or scrolls)


def use_scrolling(studio: Studio) -> None:
    studio.document.edit("Scroll for more rows", with_scrolling(studio.document.wrapper, True))
    studio.shell.dismiss("browser")
    studio.shell.banner("scrolling", "Runs will scroll to the end of the list, in a browser.", tone="good")


def with_plain_details(studio: Studio, before: Wrapper, after: Wrapper) -> Wrapper:
    """Detail pages stay on plain HTTP while their mapped values are in the served HTML, though the list is not."""
    pages, browsing = studio.pages, browsing_of(after)
    link = edits.find(after, pages.context) if pages.context and after.buckets != before.buckets else None
    if not (link and link.follow and reads_screen(after) and pages.rendered) or link.click or browsing.pinned:
        return after
    shown = extract_followed(link, pages.rendered, raw=True).records
    is_plain = bool(shown and pages.served and extract_followed(link, pages.served, raw=True).records == shown)
    others = tuple(name for name in browsing.plain if name != link.name)
    after = replace(after, browser=after.browser or not is_plain)  # A request's runs would have none for that page.
    return with_browsing(after, plain=(*others, link.name) if is_plain else others)
