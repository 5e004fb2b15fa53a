"""The verify queue's work on one wrapper: score its latest runs, tell of a change, and propose a repair."""

from collections.abc import Callable
from functools import partial

from studio.errors import StudioError
from studio.repository.access import may_edit
from studio.repository.limits import REVIEW_SECONDS
from studio.repository.runs import Ask
from studio.repository.tables import Run, User
from studio.server.delivery.notifying import tell_of_verdict
from studio.server.work.context import WorkerContext
from studio.server.work.jobs import Order, job_for
from studio.server.work.process_pool import ProcessPool
from studio.verify import score


def review_in(pool: ProcessPool, context: WorkerContext, wrapper_id: int) -> None:
    """What ends a process through its own fault is not tried again."""
    observations = context.repository.observations
    if not (ids := observations.take(wrapper_id)):
        return
    try:
        pool.call(review, ids, doing=f"Wrapper {wrapper_id}", seconds=REVIEW_SECONDS)
    except StudioError as error:
        if pool.closed:
            observations.release(ids)
            return
        context.repository.wrappers.remark(wrapper_id, f"verification did not finish: {error}")
    observations.remove(ids)


def review(context: WorkerContext, ids: list[int]) -> None:
    from studio.server.work.repairing import memorise, propose  # The learner is for this queue's processes alone.

    repository, policy = context.repository, context.repository.policies.current()
    current = [one for one in repository.observations.read(ids) if one.run.version == one.run.entry.version]
    if not current:
        return
    run, entry = current[-1].run, current[-1].run.entry
    wrapper = job_for(repository, Order.of(run), policy).wrapper
    verdict = [score(context.history, str(entry.id), wrapper, one.content) for one in current][-1]
    if verdict is None:
        return
    repository.wrappers.set_health(entry.id, entry.version, verdict.state)
    faults = tell_of_verdict(context, entry, verdict)
    if verdict.state == "changed" and _is_for_the_owner(run) and _may_repair(context, run):
        faults.insert(0, _fault(partial(propose, context, run, verdict)))
    elif verdict.state == "healthy" and _is_for_the_owner(run) and run.records and run.outcome.complete:
        memorise(context, run)
    if any(faults):
        repository.wrappers.remark(entry.id, "; ".join(filter(None, faults)))


def fits_today(context: WorkerContext, user: User, repair_id: int, ask: Ask) -> bool:
    """Whether a waiting proposal still fits the live site."""
    from studio.server.work.repairing import try_on_site

    return try_on_site(context, user, repair_id, ask)


def _fault(step: Callable[[], object]) -> str:
    try:
        step()
    except StudioError as error:
        return str(error)
    return ""


def _may_repair(context: WorkerContext, run: Run) -> bool:
    """Once for each change of the site, unless asked again. Other markup than in the run before is a new change."""
    if run.origin == "check" or not context.repository.repairs.standing(run.wrapper_id, run.version):
        return True
    return len({one.layout for one in context.history.runs(str(run.wrapper_id), 2, records=False)}) > 1


def _is_for_the_owner(run: Run) -> bool:
    """A repair shows values from the page, which would tell the owner what another user searched for."""
    return may_edit(run.user, run.entry) or not run.keywords
