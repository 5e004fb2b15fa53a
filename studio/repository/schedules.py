"""Runs that start by the clock."""

from collections.abc import Sequence
from dataclasses import asdict
from time import time
from typing import Any

from sqlalchemy import ColumnElement, func, select, true, update
from sqlalchemy.orm import Session

from studio.repository import access
from studio.repository.database import Database
from studio.repository.errors import Conflict, NotFound, TooMany
from studio.repository.limits import SCHEDULES
from studio.repository.runs import OPEN, Ask, new_run
from studio.repository.tables import Run, Schedule, User
from studio.scheduling import next_time


class Schedules:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, user: User, wrapper_id: int, cron: str, zone: str, ask: Ask) -> Schedule:
        due = next_time(cron, zone, time())
        with self._database.begin() as session:
            entry = access.visible(session, user, wrapper_id)
            if session.execute(select(func.count()).where(Schedule.user_id == user.id)).scalar_one() >= SCHEDULES:
                raise TooMany(f"an account has at most {SCHEDULES} schedules")
            schedule = Schedule(entry=entry, user=session.get(User, user.id), cron=cron, zone=zone, **asdict(ask))
            schedule.due = due
            session.add(schedule)
            return schedule

    def of(self, user: User, wrapper_id: int | None = None) -> Sequence[Schedule]:
        with self._database.begin() as session:
            found = select(Schedule).where(_belonging_to(user)).order_by(Schedule.due)
            return session.scalars(found.filter_by(wrapper_id=wrapper_id) if wrapper_id else found).all()

    def get(self, user: User, schedule_id: int) -> Schedule:
        with self._database.begin() as session:
            return _own(session, user, schedule_id)

    def change(self, user: User, schedule_id: int, **columns: Any) -> Schedule:
        """Set all of these columns, or none. A schedule that is resumed or retimed is next due from now."""
        with self._database.begin() as session:
            schedule = _own(session, user, schedule_id)
            timing = schedule.cron, schedule.zone, schedule.paused
            for name, value in columns.items():
                setattr(schedule, name, value)
            if timing != (schedule.cron, schedule.zone, schedule.paused):
                schedule.due = next_time(schedule.cron, schedule.zone, time())
            if not schedule.paused:
                if not _may_see(schedule):
                    raise Conflict(f"{schedule.entry.name} is private; ask {schedule.entry.owner.name} to share it")
                schedule.remark = ""
            return schedule

    def delete(self, user: User, schedule_id: int) -> None:
        with self._database.begin() as session:
            session.delete(_own(session, user, schedule_id))

    def fire(self, now: float) -> list[int]:
        """Add a waiting run for each schedule that is due, however many of its times were missed."""
        with self._database.begin() as session:
            due = session.scalars(select(Schedule).where(Schedule.due <= now, ~Schedule.paused)).all()
        return [run_id for schedule in due if (run_id := self._fire(schedule, now))]

    def _fire(self, schedule: Schedule, now: float) -> int | None:
        """Moving the time on and adding the run are one transaction, which only one of several servers wins."""
        with self._database.begin() as session:
            unfired = update(Schedule).where(Schedule.id == schedule.id, Schedule.due == schedule.due)
            moved = unfired.values(due=next_time(schedule.cron, schedule.zone, now))
            if session.scalar(moved.returning(Schedule.id)) is None or not _may_run(session, schedule):
                return None
            run = new_run(session, schedule.user, schedule.entry, Ask.of(schedule), "schedule")
            session.execute(update(Schedule).filter_by(id=schedule.id).values(last_run_id=run.id))
            return run.id


def _may_run(session: Session, schedule: Schedule) -> bool:
    still_going = session.scalar(select(Run.id).where(Run.id == schedule.last_run_id, Run.state.in_(OPEN)))
    return schedule.user.active and _may_see(schedule) and still_going is None


def _may_see(schedule: Schedule) -> bool:
    return schedule.entry.shared or access.may_edit(schedule.user, schedule.entry)


def _belonging_to(user: User) -> ColumnElement[bool]:
    return true() if user.admin else Schedule.user_id == user.id


def _own(session: Session, user: User, schedule_id: int) -> Schedule:
    schedule = session.scalar(select(Schedule).where(Schedule.id == schedule_id, _belonging_to(user)))
    if schedule is None:
        raise NotFound("there is no such schedule")
    return schedule
