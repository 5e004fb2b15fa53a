"""What Python users ask of a page alone, and the check that what they give is one."""

from typing import TYPE_CHECKING

from studio.errors import PageError
from studio.page import Page

if TYPE_CHECKING:
    from studio.discover import SearchForm


def checked_page(given: object, taker: str) -> Page:
    if not isinstance(given, Page):
        raise PageError(f"{taker} takes studio.Page objects, not {type(given).__name__}; write studio.Page(html, url)")
    return given


def next_link(page: Page) -> str | None:
    """The absolute address of the next page, or None."""
    from studio.discover import next_link as found

    return found(checked_page(page, "next_link"))


def search_forms(page: Page) -> "list[SearchForm]":
    """The page's search forms, each with its `index` among the page's forms and its `query_field`."""
    from studio.discover import search_forms as found

    return found(checked_page(page, "search_forms"))
