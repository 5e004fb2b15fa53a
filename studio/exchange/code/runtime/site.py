"""A wrapper's way through its site, without any fetching, so that the script and the spider share it."""

import logging
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from studio.crawl.frontier.tasks import Task
from studio.crawl.links.clues import clue_links, web_link
from studio.crawl.links.details import completed, join, links_in
from studio.crawl.links.linked_lists import GatheredRecord, listed_values, next_links
from studio.crawl.search.searcher import Searcher
from studio.errors import StudioError
from studio.extract import DRIFTING, Record, Result, decided, extract, extract_followed
from studio.fetch import EnvironmentSecrets, Request, Snapshot, check_secrets, filled_with_secrets
from studio.model import PLACE, Property, Wrapper, expand, finished_fields, keyword_rows, own_properties, redacted
from studio.page import Page
from studio.values import Formats, TypedColumn

log = logging.getLogger("wrapper")
# Yields the address of each detail page that a record needs, is sent that page or None, and returns the record.
Details = Generator[str, Page | None, Record]


@dataclass
class Site:
    """Reads the pages that it is handed, and counts those that fail."""

    wrapper: Wrapper
    raw: bool = False
    max_pages: int | None = None
    pages: int = 0
    failures: int = 0
    formats: Formats = field(default_factory=Formats)

    def starts(self, given: Sequence[str], keywords: Mapping[str, str]) -> Iterator[Task]:
        """A task for each first address and, in a search, for each row of keywords."""
        rows = keyword_rows(self.wrapper, [keywords] if keywords else [], given)
        search, request = self.wrapper.search, self.wrapper.request
        if request and request.page and set(given) - {request.page}:
            raise StudioError(f"the wrapper's request stands only for {redacted(request.page)}")
        sources = given or ([search.url] if rows and search else self.wrapper.start)
        if not sources:
            raise StudioError("the wrapper has no start address; give one")
        sources = [filled_with_secrets(source, EnvironmentSecrets()) for source in sources]
        check_secrets(sources, EnvironmentSecrets())
        for address in (one for source in sources for one in expand(source)):
            is_search = rows and (search or PLACE.search(address) or not (request and request.keywords))
            yield from (Task(kind="search" if is_search else "page", url=address, keywords=row) for row in rows or [{}])

    def searcher(self, task: Task, fetch: Callable[[Request], Page]) -> Searcher:
        return Searcher(task, Request(task.url, wrapper=self.wrapper), lambda request: [Snapshot(fetch(request))])

    def first_requests(self, task: Task, fetch: Callable[[Request], Page]) -> Iterator[Request]:
        """The request for a list's first page; one for each option of a drop-down that is to be run through."""
        if task.kind == "page":
            yield Request(task.url)
            return
        searcher = self.searcher(task, fetch)
        options = searcher.options()
        if not options:
            yield searcher.results_request()
        for option in options:
            yield from self.first_requests(option, fetch)

    def read(self, page: Page) -> list[Record]:
        """The records of a list page, still without their details."""
        return self.counted(extract(self.wrapper, page, self.raw, defer=True), page)

    def counted(self, result: Result, page: Page) -> list[Record]:
        """The records of a list page that has been read."""
        self.pages += 1
        return self._checked(result, page)

    @property
    def replays(self) -> bool:
        """Whether its lists come by a request, and not by their pages' links."""
        request = self.wrapper.request
        return bool(request and (request.url or request.paging))

    def onward(self, page: Page, records: list[Record]) -> list[str]:
        """The addresses of the further list pages."""
        clues = filter(None, (self.wrapper.next, *self.wrapper.clues))
        return list(dict.fromkeys(link for clue in clues for link in clue_links(clue, page, records)))

    def details(self, record: Record, page: Page, properties: Sequence[Property] = ()) -> Details:
        """Complete a record with the values of its detail pages, and of theirs."""
        properties = properties or own_properties(self.wrapper)
        for link in list(links_in([record], properties, ())):
            values = yield from self._linked(link.prop, web_link(page, link.written))
            join(link, completed(values, finished_fields(link.prop.follow, ())))
        return completed(record, finished_fields(properties, ()))

    def _linked(self, link: Property, url: str | None) -> Details:
        """The values of the page that a link leads to, and of its next pages."""
        gathered, paging = GatheredRecord(link), Paging()
        visited: dict[str, str] = {}  # Where each address led.
        while url and url not in visited and len(visited) != self.max_pages and (page := (yield url)):
            visited[url] = page.url or url
            found = self._checked(extract_followed(link, page, self.raw, defer=True), page)
            items = listed_values(link.follow, found)
            if not (later := paging.with_page(repr(items), is_empty=not items)):
                break
            following = next_links(link, page, found, next(iter(visited.values())))
            if found:
                gathered.add((yield from self.details(found[0], page, link.follow)))
            url, paging = next(iter(following), None), later
        return gathered.record

    def fail(self, address: str, cause: object) -> None:
        log.error("%s", redacted(f"{address}: {cause}"))
        self.failures += 1

    def _checked(self, result: Result, page: Page) -> list[Record]:
        if result.status == "unrecognised":
            self.fail(page.name, f"unrecognised: {result.reason}")
        if result.too_deep:
            self.fail(page.name, "is nested deeper than the parser goes, so rows may be lost")
        for problem in result.problems:
            log.warning("%s", redacted(str(problem)))
        return self._decided(result, page)

    def _decided(self, result: Result, page: Page) -> list[Record]:
        """The records, with texts such as "1.499" read in the format that this page or an earlier one has proven."""
        proofs = {column: form for column, form in result.formats if form and form != DRIFTING}

        def tell(column: TypedColumn, doubt: str) -> None:
            if doubt:
                log.warning("%s", redacted(f"{page.name}, {column.name}: {doubt}"))

        def decide(column: TypedColumn, text: str) -> object:
            value, doubt = self.formats.decide(column, text, proofs.get(column))
            tell(column, doubt)
            return value

        for column, form in proofs.items():
            tell(column, self.formats.add(column, form))
        return list(decided(result.records, decide))


@dataclass(frozen=True)
class Paging:
    """Where one list has got to. It ends where a page repeats an earlier one, or two pages running give nothing."""

    seen: set[int] = field(default_factory=set)
    previous_page_empty: bool = False

    def after(self, records: list[Record], page: Page, site: Site) -> "Paging | None":
        """The state after this page, or None where the list ended before it."""
        return self.with_page(repr(records) if site.wrapper.buckets[0].many else page.text, is_empty=not records)

    def with_page(self, content: str, is_empty: bool) -> "Paging | None":
        """As `after`, for a page that is known by this content."""
        if self.previous_page_empty if is_empty else hash(content) in self.seen:
            return None
        self.seen.add(hash(content))
        return replace(self, previous_page_empty=is_empty)
