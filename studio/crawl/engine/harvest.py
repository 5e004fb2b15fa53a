"""The pages of one visit to an outcome: their records, and the tasks that they lead to."""

from collections.abc import Callable, Sequence
from typing import Any

from studio.crawl.engine.page_results import page_reader, page_result
from studio.crawl.frontier.tasks import PageResult, Task, TaskOutcome, digest
from studio.crawl.links.details import has_links, links_in
from studio.crawl.links.following import LinkFollower
from studio.crawl.plan.job import Job
from studio.extract import Record, extract_followed
from studio.fetch.request import Snapshot
from studio.model import Property, Wrapper, walk
from studio.model.shaping import own_properties
from studio.page import Page, visible_text


class Harvester:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.on_page: Callable[[Page], None] | None = None  # Is shown the run's first page.
        self._readers = {name: page_reader(job, name) for name in job.wrappers}
        self._links = {(name, p.name): p for name, w in job.wrappers.items() for _, p in walk(w.buckets) if p.follow}
        self._is_wanted = early_filter(job)

    def link_of(self, task: Task) -> Property | None:
        return self._links.get((task.wrapper, task.link))

    def harvest(self, task: Task, snapshots: Sequence[Snapshot], cookies: list[Any]) -> TaskOutcome:
        outcome, wrapper, link = TaskOutcome(task), self.job.wrappers[task.wrapper], self.link_of(task)
        for number, snapshot in enumerate(snapshots, 1):
            leads = LinkFollower(self.job, task, snapshot, cookies, task.depth + number)
            part = self._read(task, snapshot, link)
            outcome.parts.append(part)
            if not link and (wrapper.next or wrapper.clues):
                part.digest = _digest(part, wrapper, snapshot.page)
            if not link and number == len(snapshots):
                outcome.onward, outcome.end = leads.lists(part)
            self._follow(outcome, part, link.follow if link else own_properties(wrapper), leads)
        if not wrapper.buckets and outcome.parts and (outcome.onward or outcome.end):
            outcome.parts[-1].status, outcome.parts[-1].reason = "empty", ""  # It is there only for its clues.
        return outcome

    def _read(self, task: Task, snapshot: Snapshot, link: Property | None) -> PageResult:
        page = snapshot.page
        if self.on_page and not (link or task.seed or task.depth):
            self.on_page(page)
        if snapshot.result is not None:
            return page_result(snapshot.result, page.name)
        return page_result(
            extract_followed(link, page, self.job.raw) if link else self._readers[task.wrapper](page), page.name
        )

    def _follow(
        self, outcome: TaskOutcome, part: PageResult, properties: Sequence[Property], leads: LinkFollower
    ) -> None:
        downloads = self.job.options.download or ()
        for record in part.records if has_links(properties, downloads) else ():
            wanted = outcome.task.kind == "detail" or self._is_wanted(record)
            for link in links_in([record], properties, downloads):
                task = leads.detail(link) if wanted else None
                part.followed.append(task.key if task else "")
                outcome.details += [task] if task else []


def early_filter(job: Job) -> Callable[[Record], bool]:
    """A condition on list values alone spares the detail pages of the records that it drops."""
    if not job.options.where:
        return bool
    from studio.crawl.results.where import parse_condition

    condition = parse_condition(job.options.where, job.bucket)
    listed = {prop.name for prop in own_properties(job.wrapper) if not prop.children}
    return condition if condition.names <= listed and len(job.wrappers) == 1 else bool


def _digest(part: PageResult, wrapper: Wrapper, page: Page) -> str:
    """Two pages of one record each may well agree in it, so those are told apart by their whole text."""
    if not part.records:
        return ""
    if any(prop.many for _, prop in walk(wrapper.buckets)):
        return digest(part.records)
    return digest([part.records, visible_text(page.document)])
