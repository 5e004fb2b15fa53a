"""How a watched site's status is spelt and coloured."""

from typing import NamedTuple

from studio.watching import Health, Status
from studio.wording import local_time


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
    if status.changed is None:
        return "None yet"
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in status.counts._asdict().items() if count)
    return f"{local_time(status.changed)}: {kinds}"
