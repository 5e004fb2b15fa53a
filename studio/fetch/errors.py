"""Why a page did not come."""

import time

from studio.errors import PageError

_PASSING = {408, 425, 429, 500, 502, 503, 504, *range(520, 525)}


class FetchError(PageError):
    """A `passing` fault is worth another try, after `wait` seconds if the site named a time."""

    def __init__(self, cause: str, *, passing: bool = False, wait: float | None = None, status: int | None = None):
        super().__init__(cause)
        self.passing, self.wait, self.status = passing, wait, status


def status_error(status: int, retry_after: str | None = None) -> FetchError:
    from http.client import responses

    cause = f"the site answered {status} {responses.get(status, '')}".strip()
    return FetchError(cause, passing=status in _PASSING, wait=_seconds(retry_after or ""), status=status)


def _seconds(retry_after: str) -> float | None:
    """Retry-After holds a number of seconds or a date."""
    from email.utils import mktime_tz, parsedate_tz

    try:
        if date := parsedate_tz(retry_after):
            return max(0.0, mktime_tz(date) - time.time())
        return max(0.0, float(retry_after))
    except (ValueError, OverflowError):
        return None
