"""The pages in recorded responses that may hold a list's rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from studio.crawl.replay import Response, records_page
from studio.errors import StudioError
from studio.fetch import DataRequest
from studio.model import Source
from studio.page import Page
from studio.scripted.rules.paths import has_markup, values_in
from studio.scripted.rules.rows import Row


@dataclass(frozen=True, eq=False)
class Answer:
    """A recorded request, and a page in its response that may hold rows."""

    request: DataRequest
    response: Response
    page: Page
    html: Source | None = None  # Where the response holds that page.


def answers_to(requests: Sequence[DataRequest], address: str) -> list[Answer]:
    """The pages in the responses: each response itself, and each piece of HTML in its JSON."""
    answers = []
    for request in requests:
        with suppress(StudioError):  # A response that is no page holds no rows.
            page = Page(request.answer or "", request.url, request.answer_headers.get("content-type"))
            response = Response(page, request.answer_headers)
            for html in [None, *_html_sources(page)]:
                answers.append(Answer(request, response, records_page(response, html, address), html))
    return answers


def holds_rows(answers: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether any of these texts holds a word of most of the first rows. It is a quick look, before a recording."""
    words = [_longest_word(row) for row in rows[:10]]
    return any(2 * sum(word in answer for word in words) > len(words) for answer in answers)


def _html_sources(page: Page) -> list[Source]:
    if not page.is_data:
        return []
    values = values_in(page.document).items()
    return [Source(xpath=path) for path, text in values if "item[" not in path and has_markup(text)]


def _longest_word(row: Row) -> str:
    texts = (text for text in row.texts.values() if isinstance(text, str) and "/" not in text)
    return max((word for text in texts for word in re.findall(r"[A-Za-z0-9]+", text)), key=len, default="")
