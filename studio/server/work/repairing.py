"""Noting what a wrapper reads while its site is well, and proposing a repair from that once it has changed."""

from contextlib import suppress
from dataclasses import asdict, replace
from itertools import islice

from studio import model
from studio.crawl import pages_of, values_under
from studio.errors import StudioError
from studio.extract import extract
from studio.features import remember
from studio.repair import repair, with_history
from studio.repository.tables import Run
from studio.server.work.context import WorkerContext
from studio.server.work.jobs import Order, job_for
from studio.verify import Verdict


def memorise(context: WorkerContext, run: Run) -> None:
    """A wrapper that was written by hand or imported remembers nothing. It costs a page or two, once for a version."""
    repository, policy = context.repository, context.repository.policies.current()
    wrapper = repository.versions.wrapper(run.wrapper_id, run.version)
    properties = [prop for _, prop in model.walk(wrapper.buckets)]
    if all(prop.memory and prop.memory.traits for prop in properties if not prop.children):
        return
    if repository.repairs.remembered(run.wrapper_id, run.version):
        return
    job = job_for(repository, Order.of(run), policy)
    with suppress(StudioError), pages_of(job, **context.visiting(run.user_id, run.wrapper_id, policy)) as (page, fetch):
        records = extract(wrapper, page).records
        links = [link for prop in properties if prop.follow for link in islice(values_under(records, prop.name), 1)]
        wrapper = remember(wrapper, page, *map(fetch, links))
    repository.repairs.remember(run.wrapper_id, run.version, wrapper)


def propose(context: WorkerContext, run: Run, verdict: Verdict) -> None:
    repository, policy = context.repository, context.repository.policies.current()
    job, wrapper = job_for(repository, Order.of(run), policy), repository.versions.wrapper(run.wrapper_id, run.version)
    # The result of a form or a sequence may have no address of its own, and is reached as the run reached it.
    if (
        verdict.run
        and verdict.run.suspect
        and verdict.run.query == job.query
        and not (job.keywords or wrapper.sequence)
    ):
        job = replace(job, sources=(verdict.run.suspect,))
    knowing = repository.repairs.remembered(run.wrapper_id, run.version) or wrapper
    try:
        with pages_of(job, **context.visiting(run.user_id, run.wrapper_id, policy)) as (page, fetch):
            proposal = repair(with_history(knowing, page, context.history, str(run.wrapper_id)), page, fetch)
    except StudioError as error:
        raise StudioError(f"no repair could be tried: {error}") from None
    changes = [asdict(change) | {"name": change.name} for change in proposal.changes]
    repaired = proposal.wrapper if proposal.changed else wrapper
    repository.repairs.propose(run.wrapper_id, run.version, model.redacted(page.url or ""), repaired, changes)
