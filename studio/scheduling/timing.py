"""The picker of a schedule's times, to and from a cron expression."""

import re
from collections.abc import Callable

from studio.errors import StudioError

REPEATS = {  # What follows the minute and the hour in each one's expression.
    "day": "* * *",
    "weekday": "* * 1-5",
    "week": "* * {weekday}",
    "month": "{day} * *",
}
_DEFAULTS = {"every": "cron", "at": "06:00", "weekday": "1", "day": "1"}


def cron_of(field: Callable[[str], str]) -> str:
    """The expression for the picker's fields. A form with no picker holds the expression itself."""
    every, at = field("every"), re.fullmatch(r"(\d\d?):(\d\d)", field("at"))
    if every == "hour":
        return "0 * * * *"
    if every not in REPEATS:
        return field("cron")
    if not at:
        raise StudioError("give the time of day, such as 06:30")
    return f"{int(at[2])} {int(at[1])} {REPEATS[every].format(weekday=field('weekday'), day=field('day'))}"


def picked(cron: str) -> dict[str, str]:
    """The picker's fields for an expression. One that it cannot show stays an expression."""
    fields = _DEFAULTS | {"cron": cron}
    if cron == "0 * * * *":
        return fields | {"every": "hour"}
    for every, rest in REPEATS.items():
        pattern = rest.replace("*", r"\*").format(weekday="(?P<weekday>[0-6])", day=r"(?P<day>\d+)")
        if found := re.fullmatch(rf"(\d+) (\d+) {pattern}", cron):
            return fields | found.groupdict() | {"every": every, "at": f"{found[2]:0>2}:{found[1]:0>2}"}
    return fields
