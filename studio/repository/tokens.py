"""API tokens and browser sessions: random texts of which only a digest is stored."""

import hashlib
import secrets
import time
from collections.abc import Sequence

from sqlalchemy import delete, select

from studio.repository.database import Database
from studio.repository.errors import NotFound
from studio.repository.limits import SESSION_SECONDS
from studio.repository.tables import Token, User


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, user: User, label: str) -> str:
        return self._add(user, label.strip() or "API token", None)

    def open_session(self, user: User) -> str:
        return self._add(user, "session", time.time() + SESSION_SECONDS)

    def user_of_token(self, text: str) -> User | None:
        with self._database.begin() as session:
            found = select(User).join(Token).where(Token.digest == _digest(text), User.active)
            return session.scalar(found.where(Token.expires.is_(None)))

    def user_of_session(self, text: str) -> User | None:
        with self._database.begin() as session:
            found = select(User).join(Token).where(Token.digest == _digest(text), User.active)
            return session.scalar(found.where(Token.expires > time.time()))

    def of(self, user: User) -> Sequence[Token]:
        with self._database.begin() as session:
            own = select(Token).where(Token.user_id == user.id, Token.expires.is_(None))
            return session.scalars(own.order_by(Token.id)).all()

    def revoke(self, user: User, token_id: int) -> None:
        with self._database.begin() as session:
            own = delete(Token).where(Token.id == token_id, Token.user_id == user.id)
            if session.scalar(own.returning(Token.id)) is None:
                raise NotFound("there is no such token")

    def close_session(self, text: str) -> None:
        with self._database.begin() as session:
            session.execute(delete(Token).where(Token.digest == _digest(text)))

    def _add(self, user: User, label: str, expires: float | None) -> str:
        text = f"ws_{secrets.token_urlsafe(32)}"
        with self._database.begin() as session:
            session.execute(delete(Token).where(Token.expires < time.time()))
            session.add(Token(user_id=user.id, digest=_digest(text), label=label, expires=expires))
        return text


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
