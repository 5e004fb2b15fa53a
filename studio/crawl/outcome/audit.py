"""Follows a run page by page, and decides its outcome."""

from studio.crawl.outcome.run_outcome import Cause, RunOutcome
from studio.crawl.results.reports import Tally
from studio.model.stop_reason import StopReason
from studio.wording import counted


def outcome_of(tally: Tally) -> RunOutcome:
    outcome = RunOutcome()
    if tally.failed:
        outcome = outcome.with_reason(Cause.UNREAD_PAGES, f"{counted(tally.failed, 'page')} could not be read.")
    for end in tally.ends:
        if end.is_fault and end is not StopReason.PAGE_FAILED:
            outcome = outcome.with_reason(Cause.BROKEN_LIST, f"A list broke off: {end.sentence}.")
    return outcome
