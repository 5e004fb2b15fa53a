"""The main program of an exported script."""

import argparse
import logging
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from studio.crawl.replay import Response
from studio.errors import PageError, StudioError
from studio.exchange.code.runtime.client import Client, is_private
from studio.exchange.code.runtime.replay import Replay
from studio.exchange.code.runtime.site import Paging, Site, log
from studio.extract import Record
from studio.fetch import Request, is_web
from studio.files import replacing
from studio.model import Property, RunOptions, Wrapper, result_bucket
from studio.output.json_files import write_json, write_jsonl
from studio.output.xml_file import write_xml
from studio.page import Page

WRITERS = {".json": write_json, ".xml": write_xml}


class Scraper:
    """Fetches a site's pages one at a time."""

    def __init__(self, site: Site, delay: float = 0.0) -> None:
        self.site, self.client = site, Client(delay)
        self.visited: set[tuple[str, bytes | None]] = set()

    def records(self, sources: Sequence[str] = (), keywords: Mapping[str, str] | None = None) -> Iterator[Record]:
        """The records of addresses and saved pages, or of the wrapper's own start. A page that fails is logged."""
        for task in self.site.starts(sources, keywords or {}):
            try:
                if not is_web(task.url):
                    page = Page.from_file(task.url)
                    yield from (self.with_details(record, page) for record in self.site.read(page))
                    continue
                self.client.public_only = not is_private(task.url)
                for first in self.site.first_requests(task, self.client.page):
                    yield from self.replayed(first, task.keywords) if self.site.replays else self.list_from(first)
            except StudioError as error:
                self.site.fail(task.url, error)

    def list_from(self, first: Request) -> Iterator[Record]:
        """The records of one list, page by page."""
        waiting = [(first, Paging())]
        while waiting and self.site.pages != self.site.max_pages:
            request, before = waiting.pop()
            if (request.url, request.body) in self.visited or not (page := self.fetched(request)):
                continue
            self.visited.add((request.url, request.body))
            records = self.site.read(page)
            if paging := before.after(records, page, self.site):
                waiting += [(Request(url), paging) for url in reversed(self.site.onward(page, records))]
                yield from (self.with_details(record, page) for record in records)

    def replayed(self, first: Request, keywords: Mapping[str, str]) -> Iterator[Record]:
        """The records of one list, by the wrapper's request."""
        served = self.client.response(first)
        replay = Replay(self.site, served, keywords)
        response = served if replay.starts_on_page else self.answer_to(replay)
        while response:
            page, records = replay.take(response)
            yield from (self.with_details(record, page) for record in records)
            response = self.answer_to(replay)

    def answer_to(self, replay: Replay) -> Response | None:
        try:
            request = replay.next_request(self.client.cookies_at)
            return self.client.response(request) if request else None
        except PageError as error:
            replay.refused(error)
        return None

    def with_details(self, record: Record, page: Page) -> Record:
        details = self.site.details(record, page)
        try:
            url = next(details)
            while True:
                url = details.send(self.fetched(Request(url)))
        except StopIteration as done:
            return dict(done.value)

    def fetched(self, request: Request) -> Page | None:
        try:
            return self.client.page(request)
        except PageError as error:
            self.site.fail(request.url, error)
        return None


def main(wrapper: Wrapper) -> int:
    """Run the wrapper as the command line asks. The exit code is 1 if a page failed or was not recognised."""
    parser = argument_parser(wrapper.options or RunOptions())
    asked = parser.parse_intermixed_args()
    if asked.output and not (asked.output.suffix.lower() in WRITERS and asked.output.parent.is_dir()):
        parser.error("the output must be a .json or .xml file in a folder that exists")
    if not all("=" in one for one in asked.set):
        parser.error("--set takes NAME=VALUE")
    logging.basicConfig(format="%(message)s")
    site, bucket = Site(wrapper, asked.raw, asked.max_pages), result_bucket([wrapper], RunOptions(), [])
    records = Scraper(site, asked.delay).records(asked.sources, dict(one.split("=", 1) for one in asked.set))
    try:
        if asked.output:
            save_records(list(records), bucket, asked.output, complete=not site.failures)
        else:
            write_jsonl(records, bucket, sys.stdout.buffer)
    except (StudioError, OSError) as error:
        parser.error(str(error))
    return 1 if site.failures else 0


def argument_parser(options: RunOptions) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Scrape the records of a wrapper.")
    add = parser.add_argument
    add("sources", nargs="*", metavar="ADDRESS_OR_FILE", help="instead of the wrapper's own start")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a keyword to search for")
    add("-o", "--output", type=Path, help="a .json or .xml file; otherwise JSON Lines are printed")
    add("--raw", action="store_true", help="leave values untyped and links as written")
    add("--max-pages", type=int, default=options.max_pages, metavar="N", help="stop after N list pages")
    add("--delay", type=float, default=options.delay or 0.0, metavar="SECONDS", help="wait before each request")
    return parser


def save_records(records: list[Record], bucket: Property, path: Path, complete: bool) -> None:
    """Write the result file. An incomplete run never replaces one, but writes NAME.partial.EXT."""
    if not complete and path.exists():
        path = path.with_suffix(f".partial{path.suffix}")
        log.error("The run is incomplete. Its records are in %s", path)
    with replacing(path) as draft, draft.open("wb") as stream:
        WRITERS[path.suffix.lower()](records, bucket, stream)
