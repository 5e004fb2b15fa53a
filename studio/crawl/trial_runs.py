"""The pages that verification and repair ask for, fetched as a run would: through its search, login and browser."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from studio.crawl.engine.visitor import Visitor
from studio.crawl.frontier.tasks import Task
from studio.crawl.plan.job import Job
from studio.crawl.plan.planning import plan_job
from studio.crawl.plan.starts import start_tasks
from studio.crawl.run import Run
from studio.errors import PageError, StudioError
from studio.fetch import ANYWHERE, AddressPolicy, front_of, is_web, without_login
from studio.model import RunOptions, Wrapper, redacted
from studio.page import Page
from studio.verify import Store, key_of, verdict_of, version_of

_TRIAL_PAGES = 3  # Enough to see that paging works.
_HOPS = 5  # Sitemaps and drop-downs on the way to a page.
Pages = tuple[Page, Callable[[str], Page]]


def trial_run(
    wrapper: Wrapper,
    sources: Sequence[str] = (),
    folder: Path | None = None,
    plan: Callable[..., Job] = plan_job,
    policy: AddressPolicy = ANYWHERE,
) -> None:
    """Make a run for the history alone: it writes no result, and uses up nothing that is new."""
    plain = replace(wrapper, options=replace(wrapper.options or RunOptions(), only_new=None, download=None))
    pages = max(_TRIAL_PAGES, verdict_of(Store(), key_of(wrapper), version_of(wrapper)).pages_to_check)
    run = Run(
        plan(plain, sources, options=RunOptions(max_pages=None if sources else pages), folder=folder), policy=policy
    )
    for _ in run.pages():
        pass
    if run.verification.fault or not run.verification.verdict:
        raise StudioError(run.verification.fault or "verification is turned off for this wrapper")


@contextmanager
def pages_of(job: Job, **visiting: Any) -> Iterator[Pages]:
    """Yield a run's first page, and a function that opens its links. Further arguments are the `Visitor`'s."""
    start = next(start_tasks(job))

    def linked(link: str) -> Page:
        if not is_web(link):
            raise PageError("the saved page's links lead to no web address")
        elsewhere = front_of(link) != front_of(start.url)
        return _page_of(visitor, Task(kind="page", url=link, referer=page.url, public=elsewhere))

    with closing(Visitor(job, **visiting)) as visitor:
        page = _page_of(visitor, start)
        yield page, linked


def _page_of(visitor: Visitor, task: Task) -> Page:
    pages: list[Page] = []
    visitor.harvester.on_page = pages.append
    for _ in range(_HOPS):
        outcome = visitor.visit(task)
        if pages:
            return pages[0]
        if not outcome.onward:
            break
        task = outcome.onward[0]
    cause = outcome.pages[0].reason if outcome.pages else "gave no page; name one that shows the data"
    raise PageError(redacted(f"{without_login(task.url)}: {cause}"))
