"""A database that is away for a while is waited for, not blamed on a run."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import InterfaceError, OperationalError, TimeoutError

from studio.crawl import FrontierError

OUTAGES = (OperationalError, InterfaceError, TimeoutError, FrontierError)

log = logging.getLogger(__name__)


@contextmanager
def log_and_continue() -> Iterator[None]:
    """For one turn of a loop that must go on."""
    try:
        yield
    except OUTAGES as error:
        log.warning("The database cannot be used: %s", str(error).partition("\n")[0])
    except Exception:
        log.exception("A background task failed, and will be tried again")
