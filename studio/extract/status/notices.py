"""What a page says beside an empty list: that there are no results, or that something went wrong."""

import re
from collections import Counter
from collections.abc import Sequence

from studio.extract.status import phrases
from studio.extract.status.obstacles import obstacle_in_sentence
from studio.extract.status.own_text import ASIDE, SIDE_FORMS, SITE_HEADER, own_lines
from studio.extract.status.result import Obstacle
from studio.page import Page, is_shown, tidy, visible_text

_NOTICE_CHARACTERS = 160
_LIST_RECORDS = 3  # So many like siblings with links are a list.
_NO_MESSAGE = "nav, footer, a, select"
_DORMANT = f"{ASIDE}, {SIDE_FORMS}, a, select, label"  # Where an error message says nothing of the list.
_ERROR_BOXES = ".error, .alert-danger, .alert-error, .error-message, .errorMessage, .flash-error, #error"


def means_no_results(text: str) -> bool:
    """Whether a short text says that nothing was found."""
    return len(text) <= _NOTICE_CHARACTERS and re.search(phrases.NO_RESULTS, text.lower()) is not None


def says_no_results(page: Page) -> bool:
    """Whether the page shows a no-results text and no list. Some sites keep the text ready beside their results."""
    lines = own_lines(page.document, skipping=_NO_MESSAGE)
    return any(re.search(phrases.NO_RESULTS, line) for line in lines) and not _has_list(page)


def says_any(page: Page, texts: Sequence[str]) -> bool:
    """Whether the page shows one of these texts, in any letter case."""
    wanted = [tidy(text.casefold()) for text in texts if text.strip()]
    shown = visible_text(page.document).casefold() if wanted else ""
    return any(text in shown for text in wanted)


def reported_error(page: Page, no_results: Sequence[str] = ()) -> Obstacle | None:
    """What a message on a page with no records reports. `no_results` are the site's own words for finding nothing.

    <div class=alert>Something went wrong.</div><ul></ul>       ERROR
    <p>Your session has expired.</p><ul></ul>                   LOGIN
    <p class=error>No results for "server error"</p><ul></ul>   None
    """
    harmless = [tidy(text.lower()) for text in no_results if text.strip()]
    for line in own_lines(page.document, skipping=_DORMANT):
        obstacle = obstacle_in_sentence(line)
        if obstacle and not any(text in line for text in harmless) and not _only_found_nothing(line, obstacle):
            return obstacle
    if _has_error_box(page) and not says_any(page, no_results) and not says_no_results(page):
        return Obstacle.ERROR
    return None


def _only_found_nothing(line: str, obstacle: Obstacle) -> bool:
    """True for "This item was not found: no results", and not for "No results: the search failed"."""
    return obstacle is Obstacle.NOT_FOUND and means_no_results(line)


def _has_error_box(page: Page) -> bool:
    """Whether the markup calls a message an error, in whatever language it is."""
    boxes = page.document.select(_ERROR_BOXES)
    return any(is_shown(box) and not box.closest(_DORMANT) and visible_text(box) for box in boxes)


def _has_list(page: Page) -> bool:
    """Whether there are like siblings that each hold a link and more, outside the site's own menus."""
    kinds: Counter[object] = Counter()
    for element in page.document.select(":has(a[href])"):
        if sum(1 for _ in element.stripped_strings) > 1 and not element.closest(f"{ASIDE}, {SITE_HEADER}"):
            kinds[element.parent, element.tag, element.attr("class")] += 1
    return max(kinds.values(), default=0) >= _LIST_RECORDS
