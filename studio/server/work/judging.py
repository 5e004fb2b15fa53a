"""A run's outcome on the server, which has its own history of each wrapper and its own limits."""

from studio.crawl import Cause, Job, Run, RunOutcome, with_verdict
from studio.verify import Store, judge
from studio.wording import counted


def outcome_by_history(run: Run, history: Store, wrapper_id: int, observed: str | None) -> RunOutcome:
    """Return the run's outcome with the verdict on its records, which the verify queue stores only later."""
    if not (observed or run.audit.has_lost_columns):
        return run.outcome
    key = str(wrapper_id)
    outcome = run.audit.outcome(history.settings(key).ignore)
    return with_verdict(outcome, judge(history, key, run.job.wrapper, observed)) if observed else outcome


def with_page_limit(outcome: RunOutcome, job: Job, asked_pages: int | None) -> RunOutcome:
    """Return the outcome, made incomplete if it reached a limit of pages that neither user nor wrapper set."""
    own_limit = asked_pages or (job.wrapper.options and job.wrapper.options.max_pages)
    if outcome.page_limit != job.options.max_pages or outcome.page_limit == own_limit:
        return outcome
    message = f"The server's limit of {counted(outcome.page_limit or 0, 'page')} was reached, and the site has more."
    return outcome.with_reason(Cause.SERVER_LIMIT, message)


def limit_message(outcome: RunOutcome) -> str:
    """Return the run's `message`, which tells of any limit of pages, the user's own too."""
    if not outcome.page_limit:
        return ""
    return f"the limit of {counted(outcome.page_limit, 'page')} was reached, and the site has more"
