"""When a check's fault is worth a notice. Runs send the others themselves."""

from studio.crawl import open_wrapper
from studio.errors import StudioError
from studio.notices import Notice, faults_of, local_settings, send
from studio.watching.watch import Health, Status, Watch


def is_new_fault(status: Status) -> bool:
    """Return whether the fault is untold, and not one that a retry may yet mend."""
    return status.health not in (Health.HEALTHY, status.told_health) and not status.is_retried


def tell_of_failure(watch: Watch, reason: str) -> list[str]:
    """Tell those who want to hear of incomplete runs that the check failed, and return the notices' faults."""
    try:
        settings = local_settings(open_wrapper(watch.wrapper).wrapper)
    except StudioError:  # The settings go by the wrapper's name. The check's own reason says what is wrong with it.
        return []
    notice = Notice("incomplete", watch.name, "The check failed", [reason], facts={"records": 0})
    return faults_of(send(notice, settings.channels)) if settings.on_incomplete else []
