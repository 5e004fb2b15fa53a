"""Turns the pages of one visit into a task's outcome: their records, and the tasks that they lead to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from studio.crawl.engine.page_results import page_reader, page_result
from studio.crawl.frontier.tasks import PageFacts, PageResult, Task, TaskOutcome, digest
from studio.crawl.links.details import KEPT, has_links, links_in
from studio.crawl.links.following import LinkFollower
from studio.crawl.links.linked_lists import is_paged, list_wrapper, listed_values, main_list
from studio.crawl.outcome.page_facts import detail_facts, linked_list_facts, list_facts
from studio.crawl.plan.job import Job
from studio.crawl.results.filtering import early_filter
from studio.extract import Record, Result, extract, extract_followed
from studio.fetch import Snapshot
from studio.model import Property, StopReason, Wrapper, own_properties, walk
from studio.page import Page, visible_text


@dataclass
class Onward:
    """How a replayed list goes on, which its response says and no link does."""

    next_page: Task | None = None
    end: StopReason | None = None
    ahead: list[Task] = field(default_factory=list)  # Later pages that need not wait for their turn.
    total: int | None = None
    is_whole_page: bool = False  # It is a web page, which may state its own size.


class Harvester:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.on_page: Callable[[Page], None] | None = None  # Is shown the run's first page.
        self.complete_unchanged: Callable[[Record], bool] | None = None  # Gives a quick run's rows their details.
        self._readers = {name: page_reader(job, name) for name in job.wrappers}
        self._links = {(name, p.name): p for name, w in job.wrappers.items() for _, p in walk(w.buckets) if p.follow}
        self._is_wanted = early_filter(job)

    def link_of(self, task: Task) -> Property | None:
        return self._links.get((task.wrapper, task.link))

    def read(self, task: Task, page: Page) -> Result:
        """Return the records of a list page."""
        return self._readers[task.wrapper](page)

    def harvest(
        self, task: Task, snapshots: Sequence[Snapshot], cookies: list[Any], onward: Onward | None = None
    ) -> TaskOutcome:
        """Return the results of a visit's pages, and the tasks that they lead to."""
        outcome, wrapper, link = TaskOutcome(task), self.job.wrappers[task.wrapper], self.link_of(task)
        for number, snapshot in enumerate(snapshots, 1):
            follower = LinkFollower(self.job, task, snapshot, cookies, task.depth + number)
            extracted = self._extract(task, snapshot, link)
            result = page_result(extracted, snapshot.page.name)
            outcome.pages.append(result)
            if link:
                result.facts = detail_facts(task, link, snapshot, extracted)
                if is_paged(link):
                    _turn_linked_page(outcome, link, follower, is_last=number == len(snapshots))
                if is_paged(link) and number == 1:
                    result.facts = linked_list_facts(task, link, snapshot, result, outcome.next_page)
                self._follow(outcome, result, link.follow, follower)
                continue
            if wrapper.next or wrapper.clues or onward:
                result.digest = _digest(result, wrapper, snapshot.page)
            if number == len(snapshots):
                outcome.onward, outcome.end = follower.lists(result, onward.next_page if onward else None)
            if onward:
                outcome.end, outcome.details = outcome.end or onward.end, list(onward.ahead)
            if onward and not onward.is_whole_page:
                result.facts = PageFacts(total=onward.total)
            elif number == 1:  # The later batches of a visit in a browser do not keep their pages.
                result.facts = list_facts(task, wrapper, snapshot, extracted, outcome.next_page)
            self._follow(outcome, result, own_properties(wrapper), follower)
        if not wrapper.buckets and outcome.pages and (outcome.onward or outcome.end):
            outcome.pages[-1].status, outcome.pages[-1].reason = "empty", ""  # It is there only for its clues.
        return outcome

    def _extract(self, task: Task, snapshot: Snapshot, link: Property | None) -> Result:
        page = snapshot.page
        if self.on_page and not (link or task.seed or task.depth):
            self.on_page(page)
        if isinstance(snapshot.result, Result):
            return snapshot.result
        if link:
            result = extract_followed(link, page, self.job.raw, defer=True)
            return _judged_as_list(link, page, result) if task.via == "next" else result
        return self.read(task, page)

    def _follow(
        self, outcome: TaskOutcome, result: PageResult, properties: Sequence[Property], follower: LinkFollower
    ) -> None:
        """Add a task for each detail page and file that the page's records link to."""
        downloads = self.job.options.download or ()
        if not has_links(properties, downloads):
            return
        for record in result.records:
            if outcome.task.kind != "detail" and self.complete_unchanged and self.complete_unchanged(record):
                result.followed += [KEPT for _ in links_in([record], properties, downloads)]
                continue
            is_wanted = outcome.task.kind == "detail" or self._is_wanted(record)
            for link in links_in([record], properties, downloads):
                task = follower.detail(link) if is_wanted else None
                result.followed.append(task.key if task else "")
                if task:
                    outcome.details.append(task)


def _turn_linked_page(outcome: TaskOutcome, link: Property, follower: LinkFollower, is_last: bool) -> None:
    """Note how the latest page of a linked list is known again, and where the list goes on after the visit's last."""
    result = outcome.pages[-1]
    items = listed_values(link.follow, result.records)
    result.digest = digest(items) if items else ""
    if is_last:
        outcome.onward, outcome.end = follower.linked_list(link, result)


def _judged_as_list(link: Property, page: Page, result: Result) -> Result:
    """Return the result of a linked list's later page. With no rows, it must show that its list is empty."""
    if result.status != "ok" or not main_list(link) or listed_values(link.follow, result.records):
        return result
    as_list = extract(list_wrapper(link), page, raw=True)
    return as_list if as_list.status == "unrecognised" else result


def _digest(result: PageResult, wrapper: Wrapper, page: Page) -> str:
    """Return a digest by which a repeated page is known; empty for a page with no records.

    Two pages of one record each may well agree in it, so those are told apart by their whole text.
    """
    if not result.records:
        return ""
    if any(prop.many for _, prop in walk(wrapper.buckets)):
        return digest(result.records)
    return digest([result.records, visible_text(page.document)])
