"""What sharing, hiding, replacing and deleting a wrapper mean for other wrappers and other users."""

from collections.abc import Iterable

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from studio import model
from studio.repository.errors import Unconfirmed
from studio.repository.links import linked_names, spellings
from studio.repository.tables import Entry, Schedule, Secret, User
from studio.repository.versions import content_of, describe
from studio.wording import counted

_SAME_PROPERTIES = 2 / 3  # A wrapper for another site is a version of one with this share of the same properties.


def linked_entry(session: Session, owner_id: int, link: str) -> Entry | None:
    """The owner's wrapper that a clue names."""
    found = (session.scalar(select(Entry).filter_by(owner_id=owner_id, name=name)) for name in spellings(link))
    return next(filter(None, found), None)


def share(session: Session, entry: Entry) -> None:
    """Share the wrapper and all that it leads to, without which no one else could run it."""
    pending, done = [entry], set()
    while pending:
        current = pending.pop()
        if current.id not in done:
            done.add(current.id)
            current.shared = True
            pending += _links_of(session, current)


def make_private(session: Session, entry: Entry, by: User, confirmed: bool) -> None:
    """Hide the wrapper. Other users' schedules are paused with a remark, and their secrets for it are forgotten."""
    shut_out = select(User.id).where(User.id != entry.owner_id, ~User.admin)
    schedules = session.scalars(select(Schedule).filter_by(wrapper_id=entry.id).where(Schedule.user_id.in_(shut_out)))
    running = [schedule for schedule in schedules if not schedule.paused]
    harms = [f"other users could no longer run {one.name}" for one in _linking_to(session, entry) if one.shared]
    if running:
        users = _listed(schedule.user.name for schedule in running)
        harms.insert(0, f"{counted(len(running), 'schedule')} of {users} would be paused")
    if harms and entry.shared and not confirmed:
        raise Unconfirmed(f"if {entry.name} is made private, {', and '.join(harms)}")
    entry.shared = False
    for schedule in running:
        schedule.paused, schedule.remark = True, f"{by.name} made {entry.name} private, so this schedule was paused"
    session.execute(delete(Secret).where(Secret.wrapper_id == entry.id, Secret.user_id.in_(shut_out)))


def check_unlinked(session: Session, entry: Entry) -> None:
    """Raise Unconfirmed if another wrapper needs this one."""
    if linking := _linking_to(session, entry):
        raise Unconfirmed(f"{_listed(one.name for one in linking)} would no longer run without {entry.name}")


def check_related(entry: Entry, wrapper: model.Wrapper) -> None:
    """Raise Unconfirmed if the wrapper has only its name in common with the registered one."""
    new = Entry()
    describe(new, wrapper)
    common = len({*entry.properties} & {*new.properties}) / (min(len(entry.properties), len(new.properties)) or 1)
    is_other_site = bool(entry.sites and new.sites) and {*entry.sites}.isdisjoint(new.sites)
    if (is_other_site and common < _SAME_PROPERTIES) or not (common or {*entry.sites} & {*new.sites}):
        what = f"{_listed(entry.properties[:5])}" + (f" from {entry.sites[0]}" if entry.sites else "")
        raise Unconfirmed(f"you have another wrapper called {entry.name}, which reads {what}; this would replace it")


def _links_of(session: Session, entry: Entry) -> list[Entry]:
    links = linked_names(model.loads(content_of(session, entry.id, entry.version)))
    return list(filter(None, (linked_entry(session, entry.owner_id, link) for link in links)))


def _linking_to(session: Session, entry: Entry) -> list[Entry]:
    others = session.scalars(select(Entry).where(Entry.owner_id == entry.owner_id, Entry.id != entry.id)).all()
    return [other for other in others if entry in _links_of(session, other)]


def _listed(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))
