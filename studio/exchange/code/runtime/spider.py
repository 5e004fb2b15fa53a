"""The Scrapy spider of an export."""

from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from typing import Any, ClassVar

import scrapy

from studio.crawl.frontier.tasks import Task
from studio.crawl.replay import Response
from studio.crawl.search.searcher import filled_address
from studio.exchange.code.runtime.replay import Replay
from studio.exchange.code.runtime.site import Details, Paging, Site
from studio.fetch import Request, cookies_for, keep_cookies, new_jar
from studio.model import RunOptions, Wrapper
from studio.output.json_files import with_file_names
from studio.page import Page


def page_of(response: Any) -> Page:
    """The response as a page. Scrapy's own selectors read another tree than a browser's."""
    content_type = (response.headers.get("Content-Type") or b"").decode("latin-1")
    return Page(response.body, response.url, content_type, datetime.now(UTC))


def response_of(response: Any) -> Response:
    return Response(page_of(response), response.headers.to_unicode_dict())


class WrapperSpider(scrapy.Spider):
    """`-a start_url=ADDRESS` replaces the start, `-a raw=1` skips typing, and any other `-a` is a keyword."""

    wrapper: ClassVar[Wrapper]

    def __init__(
        self, start_url: str = "", raw: str = "", max_pages: str = "", _job: str = "", **keywords: str
    ) -> None:
        super().__init__()
        limit = int(max_pages) if max_pages else (self.wrapper.options or RunOptions()).max_pages
        self.site = Site(self.wrapper, raw.lower() in ("1", "true", "yes"), limit)
        self.cookies = new_jar()  # A copy of Scrapy's own, for the tokens that a request takes from cookies.
        self.starts = list(self.site.starts(start_url.split(), keywords))

    async def start(self) -> AsyncIterator[Any]:
        for task in self.starts:
            if task.kind == "search":
                encoding = self.wrapper.search.encoding if self.wrapper.search else None
                address = filled_address(task.url, task.keywords, encoding)
                yield scrapy.Request(address, self.parse_search, dont_filter=True, cb_kwargs={"task": task})
            elif self.site.replays:
                yield scrapy.Request(task.url, self.parse_start, dont_filter=True, cb_kwargs={"task": task})
            else:
                yield self.list_request(Request(task.url), Paging())

    def parse_search(self, response: Any, task: Task) -> Iterator[Any]:
        """Submit the page's form. Where the keywords were in the address, the page holds the results already."""
        page = page_of(response)
        if self.site.searcher(task, lambda _: page).needs_form:
            for request in self.site.first_requests(task, lambda _: page):
                first = self.list_request(request, Paging())
                yield first.replace(callback=self.parse_start, cb_kwargs={"task": task}) if self.site.replays else first
        elif self.site.replays:
            yield from self.parse_start(response, task)
        else:
            yield from self.parse_list(response, Paging())

    def list_request(self, request: Request, paging: Paging) -> Any:
        method, headers = ("GET", {}) if request.body is None else ("POST", {"Content-Type": request.content_type})
        return scrapy.Request(request.url, self.parse_list, method, headers, request.body, cb_kwargs={"before": paging})

    def parse_list(self, response: Any, before: Paging) -> Iterator[Any]:
        if self.site.pages == self.site.max_pages:
            return
        page = page_of(response)
        records = self.site.read(page)
        if not (paging := before.after(records, page, self.site)):
            return
        if self.site.pages != self.site.max_pages:
            yield from (self.list_request(Request(url), paging) for url in self.site.onward(page, records))
        yield from (self.next_step(self.site.details(record, page), None) for record in records)

    def parse_start(self, response: Any, task: Task) -> Iterator[Any]:
        """Begin a list that comes by the wrapper's request, from its page."""
        replay = Replay(self.site, response_of(response), task.keywords)
        yield from self.parse_replayed(response, replay) if replay.starts_on_page else self.ask_on(response, replay)

    def parse_replayed(self, response: Any, replay: Replay) -> Iterator[Any]:
        page, records = replay.take(response_of(response))
        yield from self.ask_on(response, replay)
        yield from (self.next_step(self.site.details(record, page), None) for record in records)

    def ask_on(self, response: Any, replay: Replay) -> Iterator[Any]:
        """The request for the list's next page, if it has one."""
        lines = [line.decode("latin-1") for line in response.headers.getlist("Set-Cookie")]
        keep_cookies(response.url, lines, self.cookies, None)
        if request := replay.next_request(lambda url: cookies_for(url, self.cookies)):
            yield scrapy.Request(
                request.url,
                self.parse_replayed,
                "GET" if request.body is None else "POST",
                dict(request.headers),
                request.body,
                meta={"dont_redirect": True},
                dont_filter=True,
                errback=lambda failure: replay.refused(failure.getErrorMessage()),
                cb_kwargs={"replay": replay},
            )

    def next_step(self, details: Details, page: Page | None) -> Any:
        """The request for the next detail page that a record needs, or the finished item."""
        try:
            url = details.send(page)
        except StopIteration as done:
            return with_file_names(done.value)
        waiting = {"details": details}
        return scrapy.Request(url, self.parse_detail, errback=self.skip_detail, dont_filter=True, cb_kwargs=waiting)

    def parse_detail(self, response: Any, details: Details) -> Iterator[Any]:
        yield self.next_step(details, page_of(response))

    def skip_detail(self, failure: Any) -> Iterator[Any]:
        """Log a detail page that failed. The record keeps the values of its list."""
        self.site.fail(failure.request.url, failure.getErrorMessage())
        yield self.next_step(failure.request.cb_kwargs["details"], None)
