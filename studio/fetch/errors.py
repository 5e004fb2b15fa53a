"""Why a page did not come."""

import time
from http import HTTPStatus

from studio.errors import PageError

_RETRYABLE = {408, 425, 429, 500, 502, 503, 504, *range(520, 525)}


class FetchError(PageError):
    """A `retryable` fault is worth another try, after `wait` seconds if the site named a time."""

    def __init__(self, cause: str, *, retryable: bool = False, wait: float | None = None, status: int | None = None):
        super().__init__(cause)
        self.retryable, self.wait, self.status = retryable, wait, status


class PrivateAddressError(FetchError):
    """The address policy allows only public addresses here."""


def is_failure(status: int) -> bool:
    """Return whether a final response with this status holds no whole page."""
    return status >= HTTPStatus.BAD_REQUEST or status == HTTPStatus.PARTIAL_CONTENT


def proxy_login_error(answer: str) -> FetchError:
    """Return the error for a proxy that refuses the login. It has no status, which would be taken for the site's."""
    return FetchError(f"the proxy wants a valid login ({answer}); put USER:PASSWORD@ before the proxy's host")


def status_error(status: int, retry_after: str | None = None) -> FetchError:
    """Return the error for a status that `is_failure`."""
    from http.client import responses

    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return proxy_login_error("407 Proxy Authentication Required")
    if status == HTTPStatus.PARTIAL_CONTENT:
        return FetchError("the transfer was cut: the site sent only a part (206 Partial Content)", retryable=True)
    cause = f"the site answered {status} {responses.get(status, '')}".strip()
    return FetchError(cause, retryable=status in _RETRYABLE, wait=_seconds(retry_after or ""), status=status)


def _seconds(retry_after: str) -> float | None:
    """Return the wait that a Retry-After header asks for, as a number of seconds or a date."""
    from email.utils import mktime_tz, parsedate_tz

    try:
        if date := parsedate_tz(retry_after):
            return max(0.0, mktime_tz(date) - time.time())
        return max(0.0, float(retry_after))
    except (ValueError, OverflowError):
        return None
