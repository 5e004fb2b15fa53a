"""What runs saw, on its way to verification."""

from contextlib import suppress
from time import time

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.exc import IntegrityError

from studio.page import Page
from studio.repository.database import Database
from studio.repository.limits import REVIEW_SECONDS
from studio.repository.tables import FirstPage, Observation, Run

BATCH = 100


class Observations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep_page(self, run_id: int, page: Page) -> None:
        content, content_type = page.content, page.content_type
        if isinstance(content, str):
            content, content_type = content.encode(errors="replace"), "text/html; charset=utf-8"
        with suppress(IntegrityError), self._database.begin() as session:  # It is there already, or the run is not.
            session.add(FirstPage(run_id=run_id, url=page.url, content_type=content_type, content=content))

    def page_of(self, run_id: int) -> Page | None:
        with self._database.begin() as session:
            kept = session.get(FirstPage, run_id)
        return Page(kept.content, kept.url, kept.content_type) if kept else None

    def waiting(self) -> set[int]:
        """The wrappers that have some, and that no worker is seeing to."""
        wrappers = select(Run.wrapper_id).join(Observation).distinct()
        with self._database.begin() as session:
            return set(session.scalars(wrappers.where(_free()))) - set(session.scalars(wrappers.where(~_free())))

    def under_way(self, wrapper_id: int) -> bool:
        with self._database.begin() as session:
            own = select(Observation.id).join(Run).where(Run.wrapper_id == wrapper_id)
            return session.scalar(own.limit(1)) is not None

    def take(self, wrapper_id: int) -> list[int]:
        """The oldest, unless another worker has some. If they are not removed in time, they are free again."""
        own = select(Observation.id).join(Run).where(Run.wrapper_id == wrapper_id)
        with self._database.begin() as session:
            if session.scalar(own.where(~_free()).limit(1)):
                return []
            ids = session.scalars(own.order_by(Observation.id).limit(BATCH)).all()
            taking = update(Observation).where(Observation.id.in_(ids), _free()).values(taken=time())
            return sorted(session.scalars(taking.returning(Observation.id)))

    def read(self, ids: list[int]) -> list[Observation]:
        with self._database.begin() as session:
            return list(session.scalars(select(Observation).where(Observation.id.in_(ids)).order_by(Observation.id)))

    def release(self, ids: list[int]) -> None:
        with self._database.begin() as session:
            session.execute(update(Observation).where(Observation.id.in_(ids)).values(taken=0))

    def remove(self, ids: list[int]) -> None:
        with self._database.begin() as session:
            session.execute(delete(Observation).where(Observation.id.in_(ids)))


def _free() -> ColumnElement[bool]:
    return Observation.taken < time() - 2 * REVIEW_SECONDS
