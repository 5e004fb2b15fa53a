"""Proposed repairs, which change nothing until the owner accepts one."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from studio import model
from studio.repository import access
from studio.repository.database import Database
from studio.repository.errors import Conflict, NotFound
from studio.repository.tables import Entry, Remembered, Repair, User
from studio.repository.versions import UNDECIDED, add_version, content_of
from studio.storage import without_values

SHOWN = 200


class Repairs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def propose(self, wrapper_id: int, version: int, url: str, wrapper: model.Wrapper, changes: list[Any]) -> None:
        """It takes the place of an earlier proposal, and is dropped if the wrapper has changed meanwhile."""
        with self._database.begin() as session:
            if session.scalar(select(Entry.id).filter_by(id=wrapper_id, version=version)) is not None:
                session.execute(delete(Repair).filter_by(wrapper_id=wrapper_id).where(Repair.state.in_(UNDECIDED)))
                content = model.dumps(without_values(wrapper)).decode()
                current = without_values(model.loads(content_of(session, wrapper_id, version)))
                repair = Repair(wrapper_id=wrapper_id, version=version, url=url, content=content, changes=changes)
                repair.state = "not found" if content == model.dumps(current).decode() else "proposed"
                session.add(repair)

    def remember(self, wrapper_id: int, version: int, wrapper: model.Wrapper) -> None:
        with self._database.begin() as session:
            if session.get(Entry, wrapper_id):
                content = model.dumps(without_values(wrapper)).decode()
                session.merge(Remembered(wrapper_id=wrapper_id, version=version, content=content))

    def remembered(self, wrapper_id: int, version: int) -> model.Wrapper | None:
        with self._database.begin() as session:
            content = session.scalar(select(Remembered.content).filter_by(wrapper_id=wrapper_id, version=version))
        return model.loads(content) if content else None

    def standing(self, wrapper_id: int, version: int) -> Repair | None:
        """The latest attempt to repair this version since the site was last healthy."""
        with self._database.begin() as session:
            own = select(Repair).filter_by(wrapper_id=wrapper_id, version=version).where(Repair.state != "outdated")
            return session.scalar(own.order_by(Repair.id.desc()).limit(1))

    def of(self, user: User, **matching: object) -> Sequence[Repair]:
        with self._database.begin() as session:
            found = select(Repair).filter_by(**matching).join(Entry).where(access.editable_by(user))
            return session.scalars(found.order_by(Repair.id.desc()).limit(SHOWN)).all()

    def get(self, user: User, repair_id: int) -> Repair:
        with self._database.begin() as session:
            return _own(session, user, repair_id)

    def waiting(self, user: User, repair_id: int) -> Repair:
        """The repair, which must still be proposed."""
        with self._database.begin() as session:
            return _undecided(session, user, repair_id)

    def outdate(self, user: User, repair_id: int) -> None:
        with self._database.begin() as session:
            _undecided(session, user, repair_id).state = "outdated"

    def choose(self, user: User, repair_id: int, name: str, number: int) -> None:
        """Give a property of the proposal its option of this number, counted from 1."""
        from studio.repair import Change, Proposal

        with self._database.begin() as session:
            repair = _own(session, user, repair_id)
            if repair.state not in UNDECIDED:
                raise Conflict(f"this repair is no longer proposed: it is {repair.state}")
            changes = list(map(Change.from_json, repair.changes))
            proposal = Proposal(model.loads(repair.content), changes, []).choose(name, number)
            repair.content, repair.state = model.dumps(proposal.wrapper).decode(), "proposed"
            repair.changes = [change.to_json() for change in proposal.changes]

    def accept(self, user: User, repair_id: int) -> Repair:
        with self._database.begin() as session:
            repair = _undecided(session, user, repair_id)
            repair.state = "accepted"
            add_version(session, repair.entry, user, model.loads(repair.content), "Repaired after the site changed")
            return repair

    def reject(self, user: User, repair_id: int) -> Repair:
        with self._database.begin() as session:
            repair = _undecided(session, user, repair_id)
            repair.state = "rejected"
            return repair


def _own(session: Session, user: User, repair_id: int) -> Repair:
    repair = session.scalar(select(Repair).join(Entry).where(Repair.id == repair_id, access.editable_by(user)))
    if repair is None:
        raise NotFound("there is no such repair")
    return repair


def _undecided(session: Session, user: User, repair_id: int) -> Repair:
    repair = _own(session, user, repair_id)
    if repair.state != "proposed":
        raise Conflict(f"this repair is no longer proposed: it is {repair.state}")
    return repair
