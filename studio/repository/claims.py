"""Runs as a server carries them out: it claims one, keeps the claim alive, and writes the records."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from time import time
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Update, delete, func, insert, select, update
from sqlalchemy.orm import Session

from studio.crawl import RunOutcome
from studio.repository.database import Database
from studio.repository.limits import CLAIM_SECONDS, RETRY_SECONDS
from studio.repository.runs import OPEN, ending_of
from studio.repository.tables import Entry, FirstPage, Observation, Run, RunRecord


@dataclass(frozen=True)
class Claim:
    run_id: int
    number: int
    browser: bool


class Ended(NamedTuple):
    run: Run
    records: Sequence[dict[str, Any]]
    observed: str | None


class Claims:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, browser: bool) -> Claim | None:
        """A waiting run, or one whose server went silent. Users with the fewest runs going come first."""
        now = time()
        with self._database.begin() as session:
            columns = select(Run.id, Run.user_id, Run.claims, Run.claimed_until)
            rows = session.execute(columns.where(Run.state.in_(OPEN), Run.browser == browser)).all()
            going = Counter(row.user_id for row in rows if row.claimed_until >= now)
            free = [row for row in rows if row.claimed_until < now]
            for row in sorted(free, key=lambda row: (going[row.user_id], row.id)):
                unclaimed = update(Run).where(Run.id == row.id, Run.claims == row.claims, Run.state.in_(OPEN))
                claimed = unclaimed.values(
                    state="running",
                    claims=row.claims + 1,
                    claimed_until=now + CLAIM_SECONDS,
                    started=func.coalesce(Run.started, now),
                )
                if session.scalar(claimed.returning(Run.id)):
                    return Claim(row.id, row.claims + 1, browser)
        return None

    def keep(self, claim: Claim) -> bool:
        """False once the run has ended, is deleted or is another server's."""
        return self.write(claim, claimed_until=time() + CLAIM_SECONDS)

    def give_up(self, claim: Claim) -> None:
        self.write(claim, claims=claim.number + 1, claimed_until=0)

    def write(self, claim: Claim, batch: Sequence[dict[str, Any]] = (), start: int = 0, **columns: Any) -> bool:
        """Set the run's columns, and add `batch` to its records from position `start`."""
        if batch:
            columns["records"] = start + len(batch)
        with self._database.begin() as session:
            if session.scalar(_held(claim).values(**columns).returning(Run.id)) is None:
                return False
            if columns.get("records") == 0:
                session.execute(delete(RunRecord).filter_by(run_id=claim.run_id))
            _insert(session, _rows(claim.run_id, batch, start))
            return True

    def finish(self, claim: Claim, observed: str | None, outcome: RunOutcome, records: int, message: str) -> None:
        ended = _held(claim).values(state="done", finished=time(), pending=0, message=message)
        ended = ended.values(stored_outcome=outcome.to_json(), ending=ending_of(outcome, records))
        with self._database.begin() as session:
            if session.scalar(ended.returning(Run.id)) and observed:
                session.add(Observation(run_id=claim.run_id, content=observed))
            session.execute(delete(FirstPage).filter_by(run_id=claim.run_id))

    def fail(self, run_id: int, message: str) -> None:
        with self._database.begin() as session:
            still_open = update(Run).where(Run.id == run_id, Run.state.in_(OPEN))
            session.execute(still_open.values(state="failed", message=message, finished=time(), pending=0))

    def run(self, run_id: int) -> Run | None:
        with self._database.begin() as session:
            return session.get(Run, run_id)

    def open_among(self, run_ids: Collection[int]) -> set[int]:
        with self._database.begin() as session:
            return set(session.scalars(select(Run.id).where(Run.id.in_(run_ids), Run.state.in_(OPEN))))

    def resumable_among(self, run_ids: Collection[int]) -> set[int]:
        """The runs whose frontiers are still needed: those under way, and those that may be retried."""
        lately_incomplete = (Run.ending != "complete") & (Run.finished > time() - RETRY_SECONDS)
        with self._database.begin() as session:
            return set(
                session.scalars(select(Run.id).where(Run.id.in_(run_ids), Run.state.in_(OPEN) | lately_incomplete))
            )

    def log(self, queries: Sequence[Ended]) -> None:
        """Keep API queries, but for those whose wrapper has been deleted since."""
        with self._database.begin() as session:
            there = set(session.scalars(select(Entry.id).where(Entry.id.in_({one.run.wrapper_id for one in queries}))))
            kept = [one for one in queries if one.run.wrapper_id in there]
            session.add_all(one.run for one in kept)
            session.flush()
            session.add_all(Observation(run_id=one.run.id, content=one.observed) for one in kept if one.observed)
            _insert(session, [row for one in kept for row in _rows(one.run.id, one.records, 0)])


def _held(claim: Claim) -> Update:
    return update(Run).where(Run.id == claim.run_id, Run.claims == claim.number, Run.state == "running")


def _rows(run_id: int, records: Sequence[dict[str, Any]], start: int) -> list[dict[str, Any]]:
    return [{"run_id": run_id, "position": at, "content": orjson.dumps(one)} for at, one in enumerate(records, start)]


def _insert(session: Session, rows: list[dict[str, Any]]) -> None:
    if rows:
        session.connection().execute(insert(RunRecord), rows)
