"""Runs as a server carries them out: it claims one, keeps the claim alive, and writes the records."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from time import time
from typing import Any

import orjson
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.orm import Session

from studio.repository.database import Database
from studio.repository.limits import CLAIM_SECONDS
from studio.repository.runs import OPEN
from studio.repository.tables import Run, RunRecord


@dataclass(frozen=True)
class Claim:
    run_id: int
    number: int
    browser: bool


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

    def keep(self, claim: Claim, seconds: float = CLAIM_SECONDS) -> bool:
        """False once the run is cancelled, deleted or another server's. With no seconds, the claim is given up."""
        return self.write(claim, claimed_until=time() + seconds)

    def write(self, claim: Claim, batch: Sequence[dict[str, Any]] = (), start: int = 0, **columns: object) -> bool:
        """Put `batch` in the place of the records from `start` on, and set the run's columns."""
        held = update(Run).where(Run.id == claim.run_id, Run.claims == claim.number, Run.state == "running")
        if batch:
            columns["records"] = start + len(batch)
        with self._database.begin() as session:
            if session.scalar(held.values(**columns).returning(Run.id)) is None:
                return False
            if batch:
                session.execute(delete(RunRecord).where(RunRecord.run_id == claim.run_id, RunRecord.position >= start))
                _insert(session, claim.run_id, batch, start)
            return True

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

    def log(self, run: Run, records: Sequence[dict[str, Any]]) -> None:
        """Keep a run that has already ended: an API query."""
        with self._database.begin() as session:
            session.add(run)
            session.flush()
            if records:
                _insert(session, run.id, records, 0)


def _insert(session: Session, run_id: int, records: Sequence[dict[str, Any]], start: int) -> None:
    rows = [{"run_id": run_id, "position": at, "content": orjson.dumps(one)} for at, one in enumerate(records, start)]
    session.connection().execute(insert(RunRecord), rows)
