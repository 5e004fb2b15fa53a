"""The banner that says what an incomplete run is missing."""

from collections.abc import Callable
from dataclasses import replace

from studio.crawl import Cause
from studio.gui.parts import Studio
from studio.gui.runs.session import Session
from studio.model import RunOptions
from studio.wording import shortened

OUTCOME_BANNER = "run outcome"
_LONGEST_TEXT = 400


def tell_outcome(studio: Studio, session: Session, run_again: Callable[[], object]) -> None:
    """Show the reasons that the panel does not list as problems, and offer to accept a site's first rows."""
    outcome = session.outcome
    if outcome.causes <= {Cause.UNREAD_PAGES, Cause.STOPPED}:
        return
    if outcome.causes == {Cause.SITE_CHANGED} and session.has_verdict_of_change:  # The health banner says it.
        return

    def accept() -> None:
        wrapper = studio.document.wrapper
        options = replace(wrapper.options or RunOptions(), accept_first=outcome.first_rows)
        studio.document.edit("Accept the site's first rows", replace(wrapper, options=options))
        run_again()

    choices = []
    if outcome.first_rows and session.name == studio.document.wrapper.name:
        choices.append((f"Accept only the first {outcome.first_rows:,}", accept))
    studio.shell.banner(OUTCOME_BANNER, shortened(outcome.missing, _LONGEST_TEXT), *choices, tone="warning")
