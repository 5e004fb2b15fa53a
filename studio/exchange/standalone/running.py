"""An exported script's way through a site."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from studio.exchange.standalone.client import Client, is_private
from studio.exchange.standalone.extraction import Record, extract, log
from studio.exchange.standalone.pages import Page, visible_text
from studio.exchange.standalone.searching import Failure, Request
from studio.exchange.standalone.sites import Site, fields_of, finished, links_in


class Run:
    def __init__(self, site: Site, raw: bool = False) -> None:
        self.site, self.raw, self.client = site, raw, Client(site.delay)
        self.pages = self.failures = 0

    def records(self, sources: Sequence[str] = (), keywords: Mapping[str, str] | None = None) -> Iterator[Record]:
        """From addresses and saved pages, or from the wrapper's own start. A page that fails is logged."""
        visited: set[Request] = set()
        for address, search, words in self.site.starts(sources, keywords or {}):
            try:
                if "://" not in address:
                    yield from self.finished(*self.read(Page(Path(address).read_bytes()), address))
                    continue
                self.client.public_only = not is_private(address)
                first = search.submission(self.client.page(Request(address)), words) if search else Request(address)
                yield from self.paged(first, visited)
            except (Failure, OSError) as error:
                self.report(address, error)

    def paged(self, first: Request, visited: set[Request]) -> Iterator[Record]:
        """It ends where no new link leads on, a page repeats an earlier one, or two pages running give nothing."""
        waiting, seen = [(first, False)], set()
        while waiting and self.pages != self.site.max_pages:
            request, after_blank = waiting.pop()
            page = None if request in visited else self.fetched(request)
            visited.add(request)
            if page:
                self.pages += 1
                found, _ = self.read(page, request.url)
                mark = hash(repr(found) + ("" if self.site.bucket.many else visible_text(page.root)))
                if not (mark in seen if found else after_blank):
                    seen.add(mark)
                    waiting += [(Request(url), not found) for url in reversed(self.site.onward(page, found))]
                    yield from self.finished(found, page)

    def read(self, page: Page, name: str) -> tuple[list[Record], Page]:
        found = extract(self.site.bucket, page, self.raw)
        if not found and not any(
            phrase.casefold() in visible_text(page.root).casefold() for phrase in self.site.no_results
        ):
            log.warning("%s: has no records", name)
        return found, page

    def finished(self, found: list[Record], page: Page) -> Iterator[Record]:
        properties = fields_of(self.site.bucket)
        for record in found:
            links = list(links_in(record, properties, page))
            for link in links:  # It grows as pages lead on.
                detail = self.fetched(Request(link.url))
                links += link.read(detail, self.raw) if detail else []
            yield finished(record, properties)

    def fetched(self, request: Request) -> Page | None:
        try:
            return self.client.page(request)
        except Failure as error:
            self.report(request.url, error)
        return None

    def report(self, name: str, error: Exception) -> None:
        log.error("%s: %s", name, error)
        self.failures += 1
