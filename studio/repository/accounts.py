"""Accounts and their passwords."""

import re
import threading
from collections.abc import Sequence

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from studio.errors import StudioError
from studio.repository import throttle
from studio.repository.database import Database
from studio.repository.errors import Conflict, NotFound, NotSignedIn, Unconfirmed
from studio.repository.limits import PASSWORD_LENGTH
from studio.repository.tables import Attempt, Entry, Token, User
from studio.wording import counted

HASHER = PasswordHasher()
_hashing = threading.Semaphore(2)  # Each hash takes 64 MB.


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, name: str, password: str, *, admin: bool = False) -> User:
        user = User(name=_folded(name), admin=admin)
        if not re.fullmatch(r"\w[\w.@+-]{0,63}", user.name):
            raise StudioError("a user name has 1 to 64 letters, digits and the signs . _ @ + -")
        user.password_hash = _hashed(password)
        try:
            with self._database.begin() as session:
                session.add(user)
        except IntegrityError:
            raise Conflict(f"the name {user.name} is taken") from None
        return user

    def sign_up(self, name: str, password: str, address: str) -> User:
        throttle.count_attempt(self._database, _folded(name), address)
        return self.create(name, password)

    def sign_in(self, name: str, password: str, address: str) -> User:
        name = _folded(name)
        throttle.count_attempt(self._database, name, address)
        user = self.named(name)
        if not _matches(user, password) or user is None or not user.active:
            raise NotSignedIn("the name or the password is wrong")
        throttle.forget_attempts(self._database, name, address)
        return user

    def named(self, name: str) -> User | None:
        with self._database.begin() as session:
            return session.scalar(select(User).where(User.name == _folded(name)))

    def all(self) -> Sequence[User]:
        with self._database.begin() as session:
            return session.scalars(select(User).order_by(User.name)).all()

    def exist(self) -> bool:
        with self._database.begin() as session:
            return session.scalar(select(User.id).limit(1)) is not None

    def set_password(self, user_id: int, password: str) -> None:
        hashed = _hashed(password)
        with self._database.begin() as session:
            _set_password(session, _user(session, user_id), hashed)

    def change(self, user_id: int, *, admin: bool, active: bool, password: str = "") -> None:
        """Make all of these changes, or none. No session or token outlives a time in which the account was disabled."""
        hashed = _hashed(password) if password else None
        with self._database.begin() as session:
            user = _user(session, user_id)
            if hashed:
                _set_password(session, user, hashed)
            if user.active != active:
                session.execute(delete(Token).where(Token.user_id == user.id))
            user.admin, user.active = admin, active
            _check_administered(session)

    def delete(self, user_id: int, confirmed: bool) -> list[int]:
        """Delete the account with all that it owns, and return the ids of its wrappers."""
        with self._database.begin() as session:
            user = _user(session, user_id)
            wrappers = list(session.scalars(select(Entry.id).filter_by(owner_id=user_id)))
            session.execute(delete(User).filter_by(id=user_id))
            _check_administered(session)
            if not confirmed:
                owned = counted(len(wrappers), "wrapper")
                raise Unconfirmed(f"{user.name} would be deleted for good, with {owned} and all runs and schedules")
            return wrappers


def _check_administered(session: Session) -> None:
    if session.scalar(select(User.id).where(User.admin, User.active).limit(1)) is None:
        raise Conflict("the server needs one active administrator")


def _user(session: Session, user_id: int) -> User:
    user = session.get(User, user_id)
    if user is None:
        raise NotFound("there is no such user")
    return user


def _set_password(session: Session, user: User, hashed: str) -> None:
    """Set the password and lift the lock. Sessions and tokens end, since whoever knew the old one could make them."""
    user.password_hash = hashed
    session.execute(delete(Token).where(Token.user_id == user.id))
    session.execute(delete(Attempt).where(Attempt.name == user.name))


def _folded(name: str) -> str:
    return name.strip().casefold()[:65]


def _hashed(password: str) -> str:
    if len(password) not in PASSWORD_LENGTH:
        raise StudioError(f"a password has {PASSWORD_LENGTH[0]} to {PASSWORD_LENGTH[-1]} characters")
    with _hashing:
        return HASHER.hash(password.encode(errors="replace"))


def _matches(user: User | None, password: str) -> bool:
    with _hashing:
        if user is None:
            HASHER.hash("")  # As slow as a real check, so the time does not tell which names exist.
            return False
        try:
            return HASHER.verify(user.password_hash, password.encode(errors="replace"))
        except VerificationError:
            return False
