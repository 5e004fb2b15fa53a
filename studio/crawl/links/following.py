"""Where a page leads: to detail pages and files, to the next page, and along its clues."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from studio.crawl.frontier.tasks import Kind, PageResult, Task, Via
from studio.crawl.links.clues import clue_elements, clue_links, web_link
from studio.crawl.links.details import Link
from studio.crawl.links.linked_lists import listed_values, next_links
from studio.crawl.plan.job import Job
from studio.crawl.plan.starts import PAGE_SUFFIXES
from studio.extract import needs_script
from studio.fetch import Snapshot, front_of, is_web
from studio.lazy import lazy_regex
from studio.model import Clue, Property, StopReason, Wrapper
from studio.page import Element

_NO_TARGET = lazy_regex(r"|#\w*!?|javascript:\s*(?:void\s*\(?0?\)?)?;?", re.IGNORECASE)


@dataclass(frozen=True)
class LinkFollower:
    """Makes the tasks that one snapshot of a task leads to."""

    job: Job
    task: Task
    snapshot: Snapshot
    cookies: list[Any]
    depth: int  # Of the pages that it leads to.

    def detail(self, link: Link) -> Task | None:
        """Return the task for a record's link; None for one such as `mailto:` or an inline image."""
        if saved := not self.snapshot.page.base and self._saved_neighbour(link):
            return replace(self._task("detail", saved, "link"), link=link.prop.name, saved=True)
        url = web_link(self.snapshot.page, link.written)
        if url is None and link.written.lstrip().lower().startswith(("mailto:", "tel:", "data:", "javascript:", "#")):
            return None
        if link.download:
            return replace(self._task("file", url or link.written, "link"), wrapper="")
        return replace(self._task("detail", url or link.written, "link"), link=link.prop.name)

    def lists(self, result: PageResult, next_page: Task | None = None) -> tuple[list[Task], StopReason | None]:
        """Return the further list pages in the order of the results, and why there is no next page."""
        wrapper, options = self.job.wrappers[self.task.wrapper], self.job.options
        if self.task.saved:  # Saved pages are the pages that were asked for.
            return [], None
        following, end = ([next_page], None) if next_page else self._next(wrapper, result)
        same, others = self._along_clues(wrapper, result, own=True), self._along_clues(wrapper, result, own=False)
        tasks = others + following + same
        for limit in (options.pages_each, options.max_pages):
            if tasks and limit and self.depth >= limit:
                return [], StopReason.PAGE_LIMIT
        return tasks, end

    def linked_list(self, link: Property, result: PageResult) -> tuple[list[Task], StopReason | None]:
        """Return the next page of the list on a linked page, or why there is none. Limits count its pages alone."""
        task, page, options = self.task, self.snapshot.page, self.job.options
        if task.saved or self.snapshot.end or not link.next:
            return [], self.snapshot.end
        first, depth = task.chain or page.url or task.url, task.linked_depth + self.depth - task.depth
        is_empty = not listed_values(link.follow, result.records)
        tasks, end = self._page_after(link.next, next_links(link, page, result.records, first), is_empty)
        if tasks and any(limit and depth >= limit for limit in (options.pages_each, options.max_pages)):
            return [], StopReason.PAGE_LIMIT
        return [replace(one, kind="detail", link=link.name, chain=first, linked_depth=depth) for one in tasks], end

    def _next(self, wrapper: Wrapper, result: PageResult) -> tuple[list[Task], StopReason | None]:
        if self.snapshot.end or not wrapper.next:
            return [], self.snapshot.end
        is_empty = bool(wrapper.buckets) and result.status != "ok"
        return self._page_after(wrapper.next, clue_links(wrapper.next, self.snapshot.page, result.records), is_empty)

    def _page_after(self, clue: Clue, links: list[str], is_empty: bool) -> tuple[list[Task], StopReason | None]:
        """Return the task for the first of the links that the next-page clue found, or why the list ends here."""
        if not links:
            return [], self._scripted_end(clue) or StopReason.NO_NEXT_LINK
        following = replace(self._task("page", links[0], "next"), chain=self.task.chain, previous_page_empty=is_empty)
        if following.url == self._without_anchor(self.snapshot.page.url or ""):
            if scripted := self._scripted_end(clue):
                return [], scripted
            if self.task.kind != "search":  # The same address may give another page once the search is made.
                return [], StopReason.LINKS_TO_ITSELF
        if is_empty and self.task.previous_page_empty:
            return [], StopReason.EMPTY_PAGES
        return [following], None

    def _scripted_end(self, clue: Clue) -> StopReason | None:
        """Return SCRIPTED_LINK where only a script can follow the next link.

        A site whose earlier pages had real links often leaves a dummy on its last, which is no such link:

            page 4:  <a class=next href="?page=5">Next</a>
            page 5:  <a class=next href="#">Next</a>
        """
        scripted = filter(needs_script, clue_elements(clue, self.snapshot.page))
        if self.task.via == "next":
            scripted = filter(lambda link: not _is_dummy(link), scripted)
        return StopReason.SCRIPTED_LINK if list(scripted) else None

    def _along_clues(self, wrapper: Wrapper, result: PageResult, own: bool) -> list[Task]:
        return [
            replace(task, wrapper=clue.wrapper or task.wrapper, chain=f"{clue.wrapper} {task.url}")
            for clue in wrapper.clues
            if own == (not clue.wrapper)
            for url in clue_links(clue, self.snapshot.page, result.records)
            for task in [self._task("page", url, "clue" if own else "listed")]
        ]

    def _task(self, kind: Kind, url: str, via: Via) -> Task:
        task, page = self.task, self.snapshot.page
        return Task(
            kind=kind,
            url=self._without_anchor(url) if is_web(url) else url,
            via=via,
            wrapper=task.wrapper,
            keywords=task.keywords,
            referer=page.url,
            public=self.snapshot.public and not self._is_own_site(url),
            cookies=self.cookies,
            seed=task.seed,
            depth=self.depth,
        )

    def _without_anchor(self, url: str) -> str:
        """Return the address without what follows #, except in a browser, where that may choose the page."""
        return url if self.job.wrappers[self.task.wrapper].browser else url.partition("#")[0]

    def _is_own_site(self, url: str) -> bool:
        """Return whether a saved page's link leads to the wrapper's own site, the only private one that it may."""
        if not self.task.saved:
            return False
        own = (*self.job.wrapper.start, *self.job.wrapper.samples)
        return any(is_web(address) and front_of(address) == front_of(url) for address in own)

    def _saved_neighbour(self, link: Link) -> str | None:
        """Return the path of the saved page that a saved page links to, if it lies in a folder of the run."""
        if not self.task.saved or link.download or ":" in link.written.partition("/")[0]:
            return None
        written = unquote(link.written.partition("#")[0].partition("?")[0])
        if "\0" in written or written.startswith(("/", "\\")) or not written.lower().endswith(PAGE_SUFFIXES):
            return None
        path = Path(self.task.url).parent.joinpath(written).resolve()
        folders = (source if source.is_dir() else source.parent for source in map(Path, self.job.sources))
        return str(path) if any(f.is_absolute() and path.is_relative_to(f.resolve()) for f in folders) else None


def _is_dummy(control: Element) -> bool:
    """Return whether the control itself names no script to run."""
    return not control.attr("onclick") and _NO_TARGET.fullmatch((control.attr("href") or "").strip()) is not None
