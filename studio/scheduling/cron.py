"""When a cron expression is next due."""

from datetime import datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from studio.errors import StudioError

SHORTHANDS = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}


def next_time(cron: str, zone: str, after: float) -> float:
    """The first due time later than `after`. In the hour that autumn repeats, cronsim also gives earlier ones."""
    for due in _times(cron, datetime.fromtimestamp(after, _zone(zone))):
        if due.timestamp() > after:
            return due.timestamp()
    raise StudioError(f"the cron expression {cron!r} never comes due")


def in_words(cron: str) -> str:
    return _times(cron, datetime.now()).explain()


def _times(cron: str, start: datetime) -> CronSim:
    expression = SHORTHANDS.get(cron.strip().lower(), cron)
    hint = "it has five fields (minute, hour, day, month, weekday), such as 30 6 * * 1-5"
    if len(expression.split()) != 5:
        raise StudioError(f"{cron!r} is not a cron expression: {hint}")
    try:
        return CronSim(expression, start)
    except (CronSimError, ValueError) as error:
        raise StudioError(f"{cron!r} is not a cron expression ({str(error).lower()}): {hint}") from None


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise StudioError(f"{name!r} is not a time zone; write one such as UTC or Europe/Paris") from None
