"""Noting what a wrapper reads while its site is well, and proposing a repair from that once it has changed."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from itertools import islice

from studio import model
from studio.crawl import pages_of
from studio.errors import StudioError
from studio.extract import extract
from studio.features import remember
from studio.model import values_under
from studio.page import Page
from studio.repair import repair, still_fits, with_history
from studio.repository.runs import Ask
from studio.repository.tables import Repair, Run, User
from studio.server.work.context import WorkerContext
from studio.server.work.jobs import Order, job_for
from studio.verify import Verdict, verdict_of


def memorise(context: WorkerContext, run: Run) -> None:
    """A wrapper that was written by hand or imported remembers nothing. It costs a page or two, once for a version."""
    repository, policy = context.repository, context.repository.policies.current()
    wrapper = repository.versions.wrapper(run.wrapper_id, run.version)
    properties = [prop for _, prop in model.walk(wrapper.buckets)]
    if all(prop.memory and prop.memory.traits for prop in properties if not prop.children):
        return
    if model.has_learnt_request(wrapper) or repository.repairs.remembered(run.wrapper_id, run.version):
        return
    job = job_for(repository, Order.of(run), policy)
    with suppress(StudioError), pages_of(job, **context.visiting(run.user_id, run.wrapper_id, policy)) as (page, fetch):
        records = extract(wrapper, page).records
        links = [link for prop in properties if prop.follow for link in islice(values_under(records, prop.name), 1)]
        wrapper = remember(wrapper, page, *map(fetch, links))
    repository.repairs.remember(run.wrapper_id, run.version, wrapper)


def propose(context: WorkerContext, run: Run, verdict: Verdict) -> None:
    """Propose a repair, unless the one that waits, or that was rejected, still fits the site."""
    repository = context.repository
    wrapper = repository.versions.wrapper(run.wrapper_id, run.version)
    if model.has_learnt_request(wrapper):
        raise StudioError("its request is found again in a browser: run studio repair, or use Repair in the window")
    knowing = repository.repairs.remembered(run.wrapper_id, run.version) or wrapper
    earlier = repository.repairs.standing(run.wrapper_id, run.version)
    try:
        with _changed_page(context, Order.of(run), verdict) as (page, fetch):
            is_asked_again = run.origin == "check" and not (earlier and earlier.state == "proposed")
            if earlier and earlier.state != "not found" and not is_asked_again and _fits(earlier, page, fetch):
                return
            proposal = repair(with_history(knowing, page, context.history, str(run.wrapper_id)), page, fetch)
    except StudioError as error:
        raise StudioError(f"no repair could be tried: {error}") from None
    changes = [change.to_json() for change in proposal.changes]
    repaired = proposal.wrapper if proposal.changed else wrapper
    repository.repairs.propose(run.wrapper_id, run.version, model.redacted(page.url or ""), repaired, changes)


def try_on_site(context: WorkerContext, user: User, repair_id: int, ask: Ask) -> bool:
    """Try a waiting proposal on the live site."""
    waiting = context.repository.repairs.get(user, repair_id)
    verdict = verdict_of(context.history, str(waiting.wrapper_id))
    with _changed_page(context, Order(user, waiting.entry, waiting.version, ask), verdict) as (page, fetch):
        return _fits(waiting, page, fetch)


def _fits(earlier: Repair, page: Page, fetch: Callable[[str], Page]) -> bool:
    lost = {change["name"] for change in earlier.changes if change["outcome"] == "lost"}
    return still_fits(model.loads(earlier.content), lost, page, fetch)


def _changed_page(
    context: WorkerContext, order: Order, verdict: Verdict
) -> AbstractContextManager[tuple[Page, Callable[[str], Page]]]:
    """Open the page that the verdict's run stumbled on, or else the first that the order leads to."""
    policy = context.repository.policies.current()
    job = job_for(context.repository, order, policy)
    # The result of a form or a sequence may have no address of its own, and is reached as the run reached it.
    has_address = not (job.keywords or job.wrapper.sequence or (verdict.run and verdict.run.query.get("keywords")))
    if has_address and verdict.run and verdict.run.suspect:
        job = replace(job, sources=(verdict.run.suspect,))
    return pages_of(job, **context.visiting(order.user.id, order.entry.id, policy))
