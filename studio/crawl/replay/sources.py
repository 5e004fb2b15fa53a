"""Single values in a response: tokens, cursors, totals, and the HTML of its records."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote

from studio.extract import finder
from studio.model import Source
from studio.page import Element, Page
from studio.values import pattern

_NEXT_LINK = re.compile(r"""<([^<>]*)>[^<]*?;\s*rel\s*=\s*(?:"[^"]*?\b)?next\b""", re.IGNORECASE)
_TABLE_PART = re.compile(r"\s*(?:<!--.*?-->\s*)*<t(?:r|body)[\s>]", re.IGNORECASE | re.DOTALL)
_FALSE = ("false", "0", "no", "n")
_SNIFFED = 500


@dataclass(frozen=True)
class Response:
    page: Page
    headers: Mapping[str, str] = field(default_factory=dict)  # By their names in lower case.
    cookies: Mapping[str, str] = field(default_factory=dict)


def value_at(source: Source | None, response: Response) -> str | None:
    """The text that the source names, or None where the response has none."""
    text = source and _written(source, response)
    if source and text and source.pattern:
        text = pattern(source.pattern).cut(text)
    if source and text and source.unquote:
        text = unquote(text)
    return (text or "").strip() or None


def number_at(source: Source | None, response: Response) -> int | None:
    text = value_at(source, response) or ""
    return int(text) if re.fullmatch(r"[0-9]{1,15}", text) else None


def flag_at(source: Source | None, response: Response) -> bool | None:
    text = value_at(source, response)
    return None if text is None else text.lower() not in _FALSE


def markup_at(source: Source, response: Response) -> str | None:
    """The texts of all the source's matches as one, since each record may have its own piece of HTML."""
    if source.attribute or source.pattern or not source.expression:
        return value_at(source, response)
    matches = finder(source).every(response.page.document)
    return "".join(one if isinstance(one, str) else one.text for one in matches).strip() or None


def records_page(response: Response, html: Source | None, base: str | None) -> Page:
    """The page that holds the response's records. Its links lead where they would on the page at `base`."""
    page = response.page
    content, content_type = page.content, page.content_type
    if html and (text := markup_at(html, response)) is not None:
        content, content_type = text, "text/html"
    if _is_table_part(content):
        content = "<table>" + (content if isinstance(content, str) else page.source)  # The parser would drop its rows.
    return Page(content, base, content_type, page.fetched_at)


def _is_table_part(content: bytes | str) -> bool:
    start = content[:_SNIFFED]
    return _TABLE_PART.match(start if isinstance(start, str) else start.decode("latin-1")) is not None


def _written(source: Source, response: Response) -> str | None:
    if source.cookie:
        return response.cookies.get(source.cookie)
    if source.header:
        text = response.headers.get(source.header.lower())
        if text and source.header.lower() == "link":
            return found[1] if (found := _NEXT_LINK.search(text)) else None
        return text
    if not source.expression:
        return response.page.source
    match = finder(source).first(response.page.document)
    if isinstance(match, Element) and source.attribute:
        return match.attr(source.attribute)
    return match if match is None or isinstance(match, str) else match.text
