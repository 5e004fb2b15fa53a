"""The Scrapy spider of an export."""

from collections.abc import AsyncIterator, Iterator
from typing import Any, ClassVar

import scrapy

from studio.exchange.standalone.extraction import Record, extract
from studio.exchange.standalone.pages import Page, visible_text
from studio.exchange.standalone.searching import Search
from studio.exchange.standalone.sites import Link, Site, fields_of, finished, links_in


def page_of(response: Any) -> Page:
    """Scrapy's own selectors read another tree than a browser's."""
    return Page(response.body, response.url, (response.headers.get("Content-Type") or b"").decode("latin-1"))


class WrapperSpider(scrapy.Spider):
    """`-a start_url=ADDRESS` replaces the start, `-a raw=1` skips typing, and any other `-a` is a keyword."""

    site: ClassVar[Site]

    def __init__(
        self, start_url: str = "", raw: str = "", max_pages: str = "", _job: str = "", **keywords: str
    ) -> None:
        super().__init__()
        self.raw, self.max_pages = (
            raw.lower() in ("1", "true", "yes"),
            int(max_pages) if max_pages else self.site.max_pages,
        )
        self.starts = list(self.site.starts(start_url.split(), keywords))
        self.pages = 0

    async def start(self) -> AsyncIterator[Any]:
        for address, search, words in self.starts:
            if search:
                yield scrapy.Request(
                    address, self.submit, dont_filter=True, cb_kwargs={"search": search, "words": words}
                )
            else:
                yield scrapy.Request(address, self.parse_list, cb_kwargs={"seen": set()})

    def submit(self, response: Any, search: Search, words: dict[str, str]) -> Iterator[Any]:
        url, body, content_type = search.submission(page_of(response), words)
        method, headers = ("GET", {}) if body is None else ("POST", {"Content-Type": content_type})
        yield scrapy.Request(url, self.parse_list, method, headers, body, cb_kwargs={"seen": set()})

    def parse_list(self, response: Any, seen: set[int], after_blank: bool = False) -> Iterator[Any]:
        """Paging ends where a page repeats an earlier one, or two pages running give nothing."""
        page = page_of(response)
        found = extract(self.site.bucket, page, self.raw)
        mark = hash(repr(found) + ("" if self.site.bucket.many else visible_text(page.root)))
        if self.pages == self.max_pages or (mark in seen if found else after_blank):
            return
        self.pages += 1
        seen.add(mark)
        for url in self.site.onward(page, found) if self.pages != self.max_pages else ():
            yield scrapy.Request(url, self.parse_list, cb_kwargs={"seen": seen, "after_blank": not found})
        for record in found:
            yield self.completed(record, list(links_in(record, fields_of(self.site.bucket), page)))

    def completed(self, record: Record, links: list[Link]) -> Any:
        """The item, or the request for the next page that it still needs."""
        if not links:
            return finished(record, fields_of(self.site.bucket))
        waiting = {"record": record, "links": links}
        return scrapy.Request(
            links[0].url, self.parse_detail, errback=self.skip_detail, dont_filter=True, cb_kwargs=waiting
        )

    def parse_detail(self, response: Any, record: Record, links: list[Link]) -> Iterator[Any]:
        yield self.completed(record, links[1:] + links[0].read(page_of(response), self.raw))

    def skip_detail(self, failure: Any) -> Iterator[Any]:
        """The record keeps the values of its list."""
        self.logger.error("%s: %s", failure.request.url, failure.getErrorMessage())
        yield self.completed(failure.request.cb_kwargs["record"], failure.request.cb_kwargs["links"][1:])
