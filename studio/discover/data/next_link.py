"""The address of the next page, where a feed or a JSON response states it."""

import re

from studio.features import split_words
from studio.page import Element, Page, data_key, members

_NEXT_KEYS = (["next"], ["next", "url"], ["next", "link"], ["next", "href"], ["next", "page"], ["next", "page", "url"])
_ADDRESS = re.compile(r"(?:https?://|/|\?)\S+")
_LEVELS = 3  # Of objects around the key.


def data_next(page: Page) -> Element | None:
    """Return the element with the address: `<link rel="next" href="…"/>`, or `"links": {"next": "…"}`."""
    if page.format == "xml":
        return page.document.select_one(":is(feed, channel) > [rel=next][href]")
    level = members(page.document)
    for _ in range(_LEVELS):
        level = [member for element in level if element.attr("type") == "object" for member in members(element)]
        for element in level:
            holder = element.select_one(":scope > :is(href, url)") or element
            if split_words(data_key(element))[-3:] in _NEXT_KEYS and _ADDRESS.fullmatch(holder.text):
                return holder
    return None
