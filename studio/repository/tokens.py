"""API tokens and browser sessions: random texts of which only a digest is stored."""

import hashlib
import secrets
import time
from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, select, update

from studio.repository.database import Database
from studio.repository.errors import NotFound
from studio.repository.limits import DAY, SESSION_SECONDS
from studio.repository.tables import Token, User

_USE_SECONDS = 60  # A token's last use is noted no more often, so that queries do not wait for a write.


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, user: User, label: str, days: int | None = None) -> str:
        """A new API token, which expires after so many days or never."""
        expires = time.time() + days * DAY if days else None
        return self._add(Token(user_id=user.id, label=label.strip() or "API token", expires=expires))

    def open_session(self, user: User) -> str:
        return self._add(
            Token(user_id=user.id, label="session", expires=time.time() + SESSION_SECONDS, is_session=True)
        )

    def user_of_token(self, text: str) -> User | None:
        with self._database.begin() as session:
            found = session.execute(select(User, Token.id, Token.used).join(Token).where(_valid(text, False))).first()
        if found and (found.used or 0) < time.time() - _USE_SECONDS:
            with self._database.begin() as session:
                session.execute(update(Token).filter_by(id=found.id).values(used=time.time()))
        return found.User if found else None

    def user_of_session(self, text: str) -> User | None:
        with self._database.begin() as session:
            return session.scalar(select(User).join(Token).where(_valid(text, True)))

    def of(self, user: User) -> Sequence[Token]:
        with self._database.begin() as session:
            own = select(Token).where(Token.user_id == user.id, ~Token.is_session)
            return session.scalars(own.order_by(Token.id)).all()

    def revoke(self, user: User, token_id: int) -> None:
        with self._database.begin() as session:
            own = delete(Token).where(Token.id == token_id, Token.user_id == user.id)
            if session.scalar(own.returning(Token.id)) is None:
                raise NotFound("there is no such token")

    def close_session(self, text: str) -> None:
        with self._database.begin() as session:
            session.execute(delete(Token).where(Token.digest == digest_of(text)))

    def _add(self, token: Token) -> str:
        text = f"ws_{secrets.token_urlsafe(32)}"
        with self._database.begin() as session:
            session.execute(delete(Token).where(Token.is_session, Token.expires < time.time()))
            token.digest = digest_of(text)
            session.add(token)
        return text


def _valid(text: str, is_session: bool) -> ColumnElement[bool]:
    is_current = Token.expires.is_(None) | (Token.expires > time.time())
    return (Token.digest == digest_of(text)) & (Token.is_session == is_session) & is_current & User.active


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
