"""Runs as their users see them. A run and its records are private to whoever started it, and to administrators."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from time import time
from typing import Any, Literal, get_args

import orjson
from sqlalchemy import ColumnElement, delete, func, select, true, update
from sqlalchemy.orm import Session

from studio.crawl import Cause, RunOutcome
from studio.repository import access
from studio.repository.database import Database
from studio.repository.errors import Conflict, NotFound, TooMany
from studio.repository.limits import DAY, LARGEST_ID, OPEN_RUNS, QUERY_KEPT_SECONDS
from studio.repository.tables import Asked, Entry, Run, RunRecord, User

OPEN = ("waiting", "running")
Status = Literal["waiting", "running", "complete", "incomplete", "site_changed", "failed", "cancelled"]
STATUSES: tuple[Status, ...] = get_args(Status)
BATCH = 1000


@dataclass(frozen=True)
class Ask:
    """What a user asks of a wrapper."""

    keywords: dict[str, str] = field(default_factory=dict)
    where: str | None = None
    max_pages: int | None = None
    urls: list[str] = field(default_factory=list)  # Read in the place of the wrapper's own start addresses.

    @staticmethod
    def of(row: Asked) -> "Ask":
        return Ask(row.keywords, row.where, row.max_pages, row.urls)


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, user: User, entry: Entry, ask: Ask, origin: str, **columns: object) -> Run:
        with self._database.begin() as session:
            open_runs = select(func.count()).where(Run.user_id == user.id, Run.state.in_(OPEN))
            if session.execute(open_runs).scalar_one() >= OPEN_RUNS:
                raise TooMany(f"you have {OPEN_RUNS} runs waiting or running; let one end, or cancel one")
            return _own(session, user, new_run(session, user, entry, ask, origin, **columns).id)

    def get(self, user: User, run_id: int) -> Run:
        with self._database.begin() as session:
            return _own(session, user, run_id)

    def of(
        self, user: User, *, before: int | None = None, limit: int = 50, status: str | None = None, **matching: object
    ) -> Sequence[Run]:
        """Newest first. A column that is matched against None is not matched at all."""
        found = select(Run).filter_by(**{name: value for name, value in matching.items() if value})
        found = found.where(_belonging_to(user), Run.id < (before or LARGEST_ID))
        if status:
            found = found.where(_status() == status)
        with self._database.begin() as session:
            return session.scalars(found.order_by(Run.id.desc()).limit(limit)).all()

    def count_by_status(self, user: User) -> dict[str, int]:
        with self._database.begin() as session:
            counts = select(_status(), func.count()).where(_belonging_to(user)).group_by(_status())
            return {row[0]: row[1] for row in session.execute(counts)}

    def last_like(self, run: Run, any_time: bool = False) -> Run | None:
        """The latest complete run before this one, or at `any_time`, that the same user asked for in the same words."""
        before = None if any_time else run.id
        others = self.of(run.user, before=before, status="complete", wrapper_id=run.wrapper_id, user_id=run.user_id)
        return next((one for one in others if Ask.of(one) == Ask.of(run)), None)

    def latest_of_each(self, user: User) -> dict[int, Run]:
        """The user's own latest run of each wrapper, by the wrapper's id. Checks do not count."""
        own = select(func.max(Run.id)).where(Run.user_id == user.id, Run.origin != "check").group_by(Run.wrapper_id)
        with self._database.begin() as session:
            return {run.wrapper_id: run for run in session.scalars(select(Run).where(Run.id.in_(own)))}

    def log(self, user: User, run_id: int) -> list[Any]:
        with self._database.begin() as session:
            return _own(session, user, run_id).log or []

    def retry(self, user: User, run_id: int) -> Run:
        """Let an incomplete run wait again. Its outcome, kept until it is taken up, tells it from a new one."""
        with self._database.begin() as session:
            run = _own(session, user, run_id)
            access.visible(session, user, run.wrapper_id)
            if not run.may_retry:
                raise Conflict("this run has no pages to read again; start a new one")
            run.state, run.ending, run.started, run.finished, run.claimed_until = "waiting", None, None, None, 0
            return run

    def delete(self, user: User, run_id: int) -> None:
        with self._database.begin() as session:
            run = _own(session, user, run_id)
            if run.state in OPEN:
                raise Conflict("the run has not ended yet; stop it first")
            session.delete(run)

    def cancel(self, user: User, run_id: int) -> Run:
        """The records so far are kept. A run that has ended stays as it is."""
        with self._database.begin() as session:
            run = _own(session, user, run_id)
            still_open = update(Run).where(Run.id == run_id, Run.state.in_(OPEN))
            session.execute(still_open.values(state="cancelled", finished=time(), pending=0))
            session.refresh(run)
            return run

    def records(self, run_id: int, start: int = 0, stop: int = LARGEST_ID) -> Iterator[dict[str, Any]]:
        """Read a batch at a time, so a large download holds neither memory nor a connection."""
        while start < stop:
            following = select(RunRecord.content).where(RunRecord.run_id == run_id, RunRecord.position >= start)
            with self._database.begin() as session:
                batch = session.scalars(following.order_by(RunRecord.position).limit(min(BATCH, stop - start))).all()
            yield from map(orjson.loads, batch)
            start = start + BATCH if len(batch) == BATCH else stop

    def purge(self, keep_days: float) -> None:
        old_query = (Run.origin == "query") & (Run.finished < time() - QUERY_KEPT_SECONDS)
        with self._database.begin() as session:
            session.execute(delete(Run).where(old_query | (Run.finished < time() - keep_days * DAY)))


def ending_of(outcome: RunOutcome, records: int) -> Status:
    """How a run that is done ended. One that could read nothing has failed."""
    if outcome.complete:
        return "complete"
    if Cause.SITE_CHANGED in outcome.causes:
        return "site_changed"
    return "incomplete" if records else "failed"


def new_run(session: Session, user: User, entry: Entry, ask: Ask, origin: str, **columns: object) -> Run:
    """The run keeps the version that is current now."""
    run = Run(user_id=user.id, wrapper_id=entry.id, version=entry.version, browser=entry.browser, origin=origin)
    for name, value in (asdict(ask) | columns).items():
        setattr(run, name, value)
    session.add(run)
    session.flush()
    return run


def _status() -> ColumnElement[str]:
    return func.coalesce(Run.ending, Run.state)


def _belonging_to(user: User) -> ColumnElement[bool]:
    return true() if user.admin else Run.user_id == user.id


def _own(session: Session, user: User, run_id: int) -> Run:
    own = select(Run).where(Run.id == run_id, _belonging_to(user))
    run = session.scalar(own.execution_options(populate_existing=True))
    if run is None:
        raise NotFound("there is no such run")
    return run
