"""An expected failure as an HTTP status and a sentence."""

from collections.abc import Sequence
from typing import Any

from studio.errors import StudioError
from studio.repository.errors import Conflict, Forbidden, NotFound, NotSignedIn, TooMany, Unconfirmed
from studio.server.work.process_pool import Busy, Lost, Overdue


class Incomplete(StudioError):
    """The site did not give all that a query asked for."""


STATUSES = {
    NotSignedIn: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    Unconfirmed: 409,
    Incomplete: 424,
    Overdue: 424,
    TooMany: 429,
    Busy: 503,
    Lost: 503,
}


def status_of(error: StudioError) -> int:
    return STATUSES.get(type(error), 422)


def in_a_sentence(errors: Sequence[Any]) -> str:
    """Pydantic's findings, without the input, which may be a password."""
    return "; ".join(
        f"{'.'.join(map(str, error['loc']))}: {error['msg'].removeprefix('Value error, ')}" for error in errors[:5]
    )
