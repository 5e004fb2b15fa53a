"""Who may see and who may change a registered wrapper."""

from sqlalchemy import ColumnElement, select, true
from sqlalchemy.orm import Session

from studio.repository.errors import Forbidden, NotFound
from studio.repository.tables import Entry, User


def visible_to(user: User) -> ColumnElement[bool]:
    return true() if user.admin else Entry.shared | (Entry.owner_id == user.id)


def editable_by(user: User) -> ColumnElement[bool]:
    return true() if user.admin else Entry.owner_id == user.id


def may_edit(user: User, entry: Entry) -> bool:
    return user.admin or entry.owner_id == user.id


def visible(session: Session, user: User, wrapper_id: int) -> Entry:
    entry = session.scalar(select(Entry).where(Entry.id == wrapper_id, visible_to(user)))
    if entry is None:
        raise NotFound("there is no such wrapper")
    return entry


def editable(session: Session, user: User, wrapper_id: int) -> Entry:
    entry = visible(session, user, wrapper_id)
    if not may_edit(user, entry):
        raise Forbidden(f"only {entry.owner.name} or an administrator can do this")
    return entry
