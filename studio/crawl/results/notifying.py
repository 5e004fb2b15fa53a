"""The notices of a run that has ended."""

from typing import TYPE_CHECKING

from studio.crawl.outcome.run_outcome import UNFINISHED, Cause, RunOutcome
from studio.crawl.plan.job import Job
from studio.datasets import DatasetStore, Version
from studio.errors import StudioError
from studio.fetch import is_web, without_login
from studio.model import redacted

if TYPE_CHECKING:
    from studio.notices import Notice, NoticeSettings
    from studio.verify import Verdict


def notice_of_changes(
    settings: "NoticeSettings", name: str, store: DatasetStore, version: Version | None, link: str
) -> "Notice | None":
    """Return the notice that the settings want of a new version, if any."""
    from studio.crawl.conditions.of_changes import parse_change_condition
    from studio.notices import changes_notice

    if not (settings.tells_of_changes and version and version.counts and any(version.counts)):
        return None
    is_wanted = parse_change_condition(settings.condition, version.bucket) if settings.condition else None
    changes = store.changes(version)
    return changes_notice(name, filter(is_wanted, changes), changes.identity.columns, link, settings.condition)


def tell_of_run(job: Job, outcome: RunOutcome, records: int, version: Version | None) -> list[str]:
    """Send what this computer's settings ask for, and return the faults. None of them fails the run."""
    from studio import notices

    try:
        if outcome is UNFINISHED or not notices.has_local_settings(job.wrapper):
            return []
        settings, name, link = notices.local_settings(job.wrapper), job.wrapper.name, _link(job)
        notice = notice_of_changes(settings, name, DatasetStore(), version, link)
        if settings.on_incomplete and outcome.causes - {Cause.SITE_CHANGED}:  # That has a notice of its own.
            notice = notices.incomplete_notice(name, outcome.missing, records, link)
        return notices.faults_of(notices.send(notice, settings.channels)) if notice else []
    except StudioError as error:
        return [f"No notice was sent: {error}"]


def tell_of_verdict(job: Job, verdict: "Verdict") -> list[str]:
    """Tell this computer's channels of an alarming verdict, and return the faults."""
    from studio.notices import faults_of, local_settings, tell_of_site_change
    from studio.verify import Store, key_of

    key = key_of(job.wrapper)
    return faults_of(tell_of_site_change(Store(), key, verdict, local_settings(key).channels, link=_link(job)))


def _link(job: Job) -> str:
    """Return the run's first web address, without its secrets."""
    return next((redacted(without_login(source)) for source in job.sources[:1] if is_web(source)), "")
