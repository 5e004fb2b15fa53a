"""One list of a wrapper that has a request, for the script and the spider alike."""

from collections.abc import Callable, Mapping

from studio.crawl.replay import Position, ReplayedList, Response, number_at, with_response_status
from studio.exchange.code.runtime.site import Site
from studio.extract import Record, extract
from studio.fetch import EnvironmentSecrets, Request
from studio.model import ListRequest, StopReason
from studio.page import Page


class Replay:
    """Is handed each response in turn, and says what to ask for next. `served` is the list's own page."""

    def __init__(self, site: Site, served: Response, keywords: Mapping[str, str]) -> None:
        request = site.wrapper.request or ListRequest()
        self.site, self.replayed = site, ReplayedList(request, served.page.url or "", keywords, EnvironmentSecrets())
        self.replayed.read_tokens(served)
        self.at: Position | None = Position()
        self.starts_on_page = not request.url
        self.previous: list[Record] = []

    def next_request(self, cookies_at: Callable[[str], Mapping[str, str]]) -> Request | None:
        """The request for the next page, if there is one. `cookies_at` gives the cookies that go to an address."""
        if self.at is None or self.site.pages == self.site.max_pages:
            return None
        return self.replayed.request_for(self.at, cookies_at(self.replayed.message(self.at).url), Request(""))

    def take(self, response: Response) -> tuple[Page, list[Record]]:
        """The page that holds the response's records, and those records."""
        at, self.at = self.at or Position(), None
        page = self.replayed.records_page(at, response)
        result = extract(self.site.wrapper, page, self.site.raw, defer=True)
        if page is not response.page:
            result = with_response_status(result, response, self.replayed, at)
        records = self.site.counted(result, page)
        if result.status == "unrecognised" or (records and records == self.previous):
            return page, []
        rows, self.previous = len(records) + result.dropped, records
        following = self.replayed.after(at, response, rows)
        if not isinstance(following, StopReason):
            self.at = following
        elif following.is_fault:
            self.site.fail(page.name, following.sentence)
        elif at.rows + rows < (total := number_at(self.replayed.paging.total, response) or 0):
            self.site.fail(page.name, f"{at.rows + rows} of the {total} rows that the site states were read")
        return page, records

    def refused(self, cause: object) -> None:
        """Note a request that failed. After a page that was not full, that is only the list's end."""
        if not (self.at and self.at.after_short):
            self.site.fail(self.replayed.address, cause)
        self.at = None
