"""Slows the guessing of passwords, across every process of a server."""

import time

from sqlalchemy import delete, func, select

from studio.repository import limits
from studio.repository.database import Database
from studio.repository.errors import TooMany
from studio.repository.tables import Attempt


def count_attempt(database: Database, name: str, address: str) -> None:
    """Counted before the password is checked, so that guesses sent together are all seen."""
    attempt = Attempt(name=name, address=address)
    with database.begin() as session:
        session.execute(delete(Attempt).where(Attempt.created < time.time() - limits.THROTTLE_SECONDS))
        session.add(attempt)
    same_name, same_address = Attempt.name == name, Attempt.address == address
    allowances = (
        (same_name & same_address, limits.FAILURES_BY_NAME_AND_ADDRESS),
        (same_address, limits.FAILURES_BY_ADDRESS),
        (same_name, limits.FAILURES_BY_NAME),
    )
    with database.begin() as session:
        if all(session.execute(select(func.count()).where(same)).scalar_one() <= most for same, most in allowances):
            return
        session.execute(delete(Attempt).where(Attempt.id == attempt.id))
    raise TooMany(f"too many attempts; try again in {limits.THROTTLE_SECONDS // 60} minutes")


def forget_attempts(database: Database, name: str, address: str) -> None:
    with database.begin() as session:
        session.execute(delete(Attempt).where(Attempt.name == name, Attempt.address == address))
