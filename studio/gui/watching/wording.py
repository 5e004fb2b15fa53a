"""How a watched site's status is spelt and coloured."""

from typing import NamedTuple

from studio.watching import Health, Status, Watch
from studio.wording import counted, local_time


class Sign(NamedTuple):
    text: str
    icon: str
    tone: str


HEALTH = {
    Health.UNKNOWN: Sign("Not checked yet", "clock-outline", "muted"),
    Health.HEALTHY: Sign("Healthy", "check-circle-outline", "good"),
    Health.INCOMPLETE: Sign("Incomplete", "alert-outline", "warning"),
    Health.SITE_CHANGED: Sign("Needs repair", "alert-circle-outline", "error"),
    Health.UNREACHABLE: Sign("Unreachable", "alert-outline", "warning"),
    Health.FAILED: Sign("Failed", "alert-circle-outline", "error"),
}
_NOT_TOLD = Sign("Notice not sent", "alert-outline", "warning")


def health_sign(status: Status) -> Sign:
    return _NOT_TOLD if status.notice_fault and status.health is Health.HEALTHY else HEALTH[status.health]


def last_change(status: Status) -> str:
    change = status.last_change
    return f"{counted(sum(change.counts), 'row')}, {local_time(change.time)}" if change else "None yet"


def details(watch: Watch) -> str:
    status, sentences = watch.status, []
    if status.last_change:
        sentences.append(f"Last change: {status.last_change.counts}.")
    if status.checked:
        sentences.append(f"Checked {local_time(status.checked)}.")
    if watch.destination:
        sentences.append(f"Results go to {watch.destination}")
    return " ".join(sentences)
