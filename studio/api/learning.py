"""`studio.learn` and `studio.click`."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from studio import model
from studio.api.pages import checked_page
from studio.api.wrapper import Wrapper
from studio.collector import collector_paused
from studio.errors import StudioError
from studio.learn import Click, Doubt, doubts_about
from studio.learn import learn as learn_from_examples
from studio.model import edits
from studio.page import Element, Page, css_finder


class DoubtWarning(UserWarning):
    """Another reading of the examples gives other records. The message names one on which they differ."""


def learn(
    examples: Sequence[tuple[Page, Sequence[Mapping[str, Any]]]], many: bool | None = None, name: str = "wrapper"
) -> Wrapper:
    """A wrapper from pages, each with some of its records. With `many=None` the pages show if they are lists."""
    with collector_paused():
        wrapper = learn_from_examples(examples, many, name)
        _warn_of(doubts_about(wrapper, [page for page, _ in examples]))
    return Wrapper.of(wrapper)


def click(
    page: Page, css: str, name: str, wrapper: Wrapper | None = None, attribute: str | None = None, *, link: str = ""
) -> Wrapper:
    """Add the column `name` for the first match of `css`, as a click in the window does.

    The column holds the element's text, or its `attribute`. With no `wrapper`, a new one is started. If the wrapper has
    a column of this name, the value is one more example of it. With `link`, the page is one to which the column of
    that name leads, and a list that is found there is read with its next pages.
    """
    element = _clicked_element(checked_page(page, "click"), css, attribute)
    if not isinstance(name, str):
        raise StudioError(f"click takes a column's name as a text, not {type(name).__name__}")
    if not isinstance(wrapper, model.Wrapper | None):
        raise StudioError(f"click takes a wrapper, not {type(wrapper).__name__}; write studio.load(path)")
    start = wrapper or Wrapper(start=(page.url,) if page.url else ())
    clicked = Click(page, element, attribute)
    if link:
        return Wrapper.of(_behind_link(clicked, name, start, link))
    with collector_paused():
        outcome = clicked.collect_as(name, start)
        _warn_of(doubts_about(outcome.wrapper, [page], outcome.trail))
    return Wrapper.of(outcome.wrapper)


def _behind_link(clicked: Click, name: str, wrapper: model.Wrapper, link: str) -> model.Wrapper:
    from studio.crawl import has_list, level_list, proposed_paging, with_paging

    links = {prop.name: trail for trail, prop in model.walk(wrapper.buckets[:1]) if prop.value_type == "link"}
    if link not in links:
        raise StudioError(f"the wrapper has no link {link!r}; add it with attribute='href' on the page that has it")
    level = links[link]
    changed = clicked.collect_as(name, edits.change(wrapper, level, clue=True), level).wrapper
    if has_list(level_list(changed, level)) and not has_list(level_list(wrapper, level)):
        return with_paging(changed, level, proposed_paging(changed, level, clicked.page))
    return changed


def _warn_of(doubts: Sequence[Doubt]) -> None:
    for doubt in doubts:
        warnings.warn(model.redacted(doubt.warning), DoubtWarning, stacklevel=3)


def _clicked_element(page: Page, css: str, attribute: str | None) -> Element:
    if not isinstance(css, str) or not isinstance(attribute, str | None):
        raise StudioError("click takes its CSS selector and its attribute's name as texts")
    element = css_finder(css).first(page.document)
    if not isinstance(element, Element):
        raise StudioError(f"nothing on the page matches {css!r}")
    if attribute and not element.attr(attribute):
        raise StudioError(f"the first match of {css!r} has no value in the attribute {attribute!r}")
    return element
