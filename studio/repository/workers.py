"""What the workers report of themselves, for the administration pages."""

from collections.abc import Sequence
from time import time

from sqlalchemy import delete, select, update

from studio.repository.database import Database
from studio.repository.tables import Worker

REPORT_SECONDS = 3
SILENT_SECONDS = 20  # After which a worker is shown as lost.
FORGOTTEN_SECONDS = 600


class Workers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def report(self, worker: Worker) -> None:
        worker.seen = time()
        with self._database.begin() as session:
            session.merge(worker)

    def leave(self, name: str) -> None:
        with self._database.begin() as session:
            session.execute(delete(Worker).filter_by(name=name))

    def all(self) -> Sequence[Worker]:
        with self._database.begin() as session:
            session.execute(delete(Worker).where(Worker.seen < time() - FORGOTTEN_SECONDS))
            session.execute(update(Worker).where(Worker.seen < time() - SILENT_SECONDS).values(doing="", pool={}))
            return session.scalars(select(Worker).order_by(Worker.name)).all()
