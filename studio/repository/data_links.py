"""Read-only links to one user's dataset, for programs that cannot send a token. Only a link's digest is stored."""

import secrets
from collections.abc import Sequence

from sqlalchemy import delete, select, update

from studio.repository import access
from studio.repository.database import Database
from studio.repository.errors import NotFound
from studio.repository.tables import DataLink, Entry, User
from studio.repository.tokens import digest_of


class DataLinks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, user: User, entry: Entry, dataset: str) -> str:
        """Return the secret key of a new link."""
        key = secrets.token_urlsafe(32)
        with self._database.begin() as session:
            session.add(DataLink(user_id=user.id, wrapper_id=entry.id, dataset=dataset, digest=digest_of(key)))
        return key

    def open(self, key: str) -> DataLink:
        """Return the link, for as long as its user is active and may see the wrapper."""
        with self._database.begin() as session:
            link = session.scalar(select(DataLink).filter_by(digest=digest_of(key)))
            if link is None or not link.user.active:
                raise NotFound("there is no such link; it may have been revoked")
            access.visible(session, link.user, link.wrapper_id)
            return link

    def of(self, user: User, wrapper_id: int) -> Sequence[DataLink]:
        with self._database.begin() as session:
            own = select(DataLink).filter_by(user_id=user.id, wrapper_id=wrapper_id)
            return session.scalars(own.order_by(DataLink.id)).all()

    def revoke(self, user: User, link_id: int) -> int:
        """Delete one of the user's links, and return the id of its wrapper."""
        with self._database.begin() as session:
            own = delete(DataLink).filter_by(id=link_id, user_id=user.id)
            wrapper_id: int | None = session.scalar(own.returning(DataLink.wrapper_id))
        if wrapper_id is None:
            raise NotFound("there is no such link")
        return wrapper_id

    def move(self, user_id: int, wrapper_id: int, old: str, new: str) -> None:
        """Point the links to one dataset at the one that succeeds it."""
        with self._database.begin() as session:
            links = update(DataLink).filter_by(user_id=user_id, wrapper_id=wrapper_id, dataset=old)
            session.execute(links.values(dataset=new))
