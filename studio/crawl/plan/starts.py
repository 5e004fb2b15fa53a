"""The pages with which a run starts."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path

from studio.crawl.frontier.tasks import Kind, Task
from studio.crawl.plan.job import Job, Keywords
from studio.errors import StudioError
from studio.fetch import front_of, is_sitemap, is_web
from studio.model import PLACE, expand, keywords_of
from studio.model.file import SUFFIX
from studio.page import DATA_SUFFIXES

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".php", ".asp", ".aspx", ".jsp")
_FOLDER_SAMPLES = 10
_DIGITS = re.compile(r"(\d+)")


def start_tasks(job: Job) -> Iterator[Task]:
    """Yield the run's starts in order, as many as its limit of pages allows."""
    for seed, task in enumerate(islice(_all_starts(job), job.options.max_pages)):
        task.seed, task.chain = seed, str(seed)
        yield task


def has_further_starts(job: Job) -> bool:
    """Return whether the limit of pages leaves some starts out."""
    limit = job.options.max_pages
    return limit is not None and next(islice(_all_starts(job), limit, None), None) is not None


def _all_starts(job: Job) -> Iterator[Task]:
    return (
        Task(kind=_kind(job, url, row), url=url, saved=not is_web(url), keywords=row or {}, public=False, via="start")
        for row in job.keywords or [None]
        for source in job.sources
        for url in (expand(source) if is_web(source) else saved_pages([source], job))
    )


def homes_of(job: Job) -> tuple[str, ...]:
    """Return the origins that the user named, which alone get the run's credentials."""
    from studio.fetch import split_address

    named = list(filter(is_web, job.sources)) or filter(is_web, job.wrapper.start)
    fronts = {front_of(source) for source in named}
    homes = set()
    for front in fronts:
        with suppress(StudioError):  # The address is reported when its turn comes.
            homes |= {split_address(address).origin for address in expand(front)}
    return tuple(homes)


def _kind(job: Job, url: str, row: Keywords | None) -> Kind:
    if row is None:
        return "sitemap" if is_sitemap(url) else "page"
    typed = not job.wrapper.search and keywords_of(job.wrapper, [url]) and not PLACE.search(url)
    return "page" if typed else "search"


def saved_pages(sources: Iterable[str], job: Job) -> Iterator[str]:
    """Yield files as they are named, and the pages in folders, in the order in which people count."""
    reads_text = any(bucket.grammar for bucket in job.wrapper.buckets)
    for source in sources:
        if not os.path.isdir(source):  # noqa: PTH112 (paths stay texts here: there may be millions)
            yield source
            continue
        yield from _folder_pages(source, (*PAGE_SUFFIXES, ".txt") if reads_text else PAGE_SUFFIXES)


def sample_sources(sources: Iterable[str]) -> list[str]:
    """Return the addresses and files to learn from, with its first few pages in place of each folder."""
    found = (islice(_folder_pages(one), _FOLDER_SAMPLES) if os.path.isdir(one) else [one] for one in sources)  # noqa: PTH112
    return list(dict.fromkeys(page for pages in found for page in pages))


def _folder_pages(source: str, suffixes: tuple[str, ...] = PAGE_SUFFIXES) -> Iterator[str]:
    """Yield a folder's pages, or its data files if it has none."""
    pages = _pages_in(source, suffixes)
    if (first := next(pages, None)) is None:  # Beside HTML pages, data files are results rather than pages.
        pages = (path for path in _pages_in(source, tuple(DATA_SUFFIXES)) if not path.endswith(SUFFIX))
        first = next(pages, None)
    if first is None:
        raise StudioError(f"{source}: holds no pages (files ending in .html, .json or .xml)")
    yield first
    yield from pages


def _pages_in(folder: str, suffixes: tuple[str, ...]) -> Iterator[str]:
    """Yield the pages under a folder, without hidden files and the `NAME_files` folders that browsers save."""
    try:
        with os.scandir(folder) as entries:
            found = {entry.name: entry.is_dir(follow_symlinks=False) for entry in entries if entry.name[0] != "."}
    except OSError as error:
        raise StudioError(f"{folder}: cannot be read: {error.strerror}") from None
    prefix = folder.rstrip(os.sep) + os.sep
    for name in sorted(found, key=_counting_order):
        if not found[name]:
            if name.lower().endswith(suffixes) or _is_unmarked_page(prefix + name, name):
                yield prefix + name
        elif not (name.endswith("_files") and any(name[:-6] + suffix in found for suffix in suffixes)):
            yield from _pages_in(prefix + name, suffixes)


def _is_unmarked_page(path: str, name: str) -> bool:
    """Return whether a file named after its address, such as `books` or `list.php?page=2`, starts like a page."""
    if "." in name and "?" not in name and "=" not in name:
        return False
    try:
        with Path(path).open("rb") if Path(path).is_file() else BytesIO() as file:
            return file.read(512).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    except OSError:
        return True  # So that it is reported.


def _counting_order(name: str) -> tuple[str, str]:
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name.casefold()), name
