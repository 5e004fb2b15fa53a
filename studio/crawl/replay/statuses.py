"""What a response without records means: the end of its list, an error, or data of another shape."""

import re
from dataclasses import replace

from studio.crawl.replay.lists import ReplayedList
from studio.crawl.replay.paging import Position
from studio.crawl.replay.sources import Response, markup_at, number_at
from studio.extract import Result
from studio.model import Source
from studio.page import Page

_NOTICE_CHARACTERS = 200  # A longer text is more than a note that nothing is left.
_MESSAGES = "json > :is(message, Message, msg, detail, reason):not([type])"
_HARMLESS_MESSAGE = re.compile(
    r"(?i)^\W*(?:ok|done)?\W*$|\bsuccess|\b(?:no|nothing|empty|end|last page|invalid page)\b"
)


def with_response_status(result: Result, response: Response, replayed: ReplayedList, at: Position) -> Result:
    """The result, as `empty` where the response says nothing. Raises a FetchError where it reports an error.

    null        {"items": null, "total": 0}        {"html": ""}        <p>No more lamps</p>        are empty
    """
    if result.records or result.dropped:
        return result
    from studio.crawl.browsing.loads import error_in

    if not at.after_short and (error := error_in(response.page.source)):
        raise error
    is_blank = _is_blank(response, replayed.request.html)
    may_end = at.number > 0 or number_at(replayed.paging.total, response) == 0 or not response.page.source.strip()
    if is_blank and may_end and (at.after_short or not (result.obstacle or _complains(response))):
        return replace(result, status="empty", reason="", obstacle=None)
    return result


def _is_blank(response: Response, html: Source | None) -> bool:
    """Whether the response has little text, and no list of records under another name."""
    page = response.page
    if html and (markup := markup_at(html, response)):
        return len(Page(markup).text) <= _NOTICE_CHARACTERS
    if page.is_data and page.document.select_one("item > *"):
        return False
    return len(page.text) <= _NOTICE_CHARACTERS


def _complains(response: Response) -> bool:
    """Whether the data has a message, such as "Quota exceeded", that speaks neither of success nor of the end."""
    messages = response.page.document.select(_MESSAGES) if response.page.is_data else []
    return any(not _HARMLESS_MESSAGE.search(message.text) for message in messages)
