"""The schema. A change here needs a new file in migrations/versions. Times are seconds since the epoch."""

import time
from typing import Annotated, Any

from sqlalchemy import JSON, Dialect, Double, ForeignKey, Index, MetaData, Text, TypeDecorator, UniqueConstraint, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from studio.crawl import UNFINISHED, RunOutcome

Id = Annotated[int, mapped_column(primary_key=True)]
Now = Annotated[float, mapped_column(default=time.time)]
UserId = Annotated[int, mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)]
EntryId = Annotated[int, mapped_column(ForeignKey("wrappers.id", ondelete="CASCADE"), index=True)]
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class StorableText(TypeDecorator[str]):
    """PostgreSQL refuses NUL, and neither database takes half a surrogate pair."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd").encode(errors="replace").decode()


class Row(DeclarativeBase):
    type_annotation_map = {str: StorableText, float: Double, dict[str, Any]: JSON, list[Any]: JSON}  # noqa: RUF012
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


class User(Row):
    __tablename__ = "users"
    __table_args__ = NEVER_REUSE_IDS
    id: Mapped[Id]
    name: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    admin: Mapped[bool] = mapped_column(default=False)
    active: Mapped[bool] = mapped_column(default=True)
    created: Mapped[Now]


class Token(Row):
    """An API token or a browser's session. Only its digest is kept."""

    __tablename__ = "tokens"
    __table_args__ = NEVER_REUSE_IDS
    id: Mapped[Id]
    user_id: Mapped[UserId]
    digest: Mapped[str] = mapped_column(unique=True)
    label: Mapped[str]
    created: Mapped[Now]
    expires: Mapped[float | None]
    is_session: Mapped[bool] = mapped_column(default=False, server_default=false())
    used: Mapped[float | None]  # When an API token was last sent, to the minute.


class Attempt(Row):
    """A sign-in that has not succeeded."""

    __tablename__ = "attempts"
    id: Mapped[Id]
    name: Mapped[str]
    address: Mapped[str]
    created: Mapped[Now] = mapped_column(index=True)


class Setting(Row):
    __tablename__ = "settings"
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[dict[str, Any]]


class Entry(Row):
    """A registered wrapper. What describes it is taken from its current version."""

    __tablename__ = "wrappers"
    __table_args__ = (UniqueConstraint("owner_id", "name"), NEVER_REUSE_IDS)
    id: Mapped[Id]
    owner_id: Mapped[UserId]
    name: Mapped[str]
    description: Mapped[str] = mapped_column(default="", server_default="")
    shared: Mapped[bool] = mapped_column(default=False)
    choices: Mapped[dict[str, Any] | None]  # What its search form's drop-downs offered, and when.
    version: Mapped[int]
    sites: Mapped[list[Any]]
    properties: Mapped[list[Any]]
    browser: Mapped[bool]
    health: Mapped[str] = mapped_column(default="unknown")
    remark: Mapped[str] = mapped_column(default="")  # What went wrong in notifying or repairing.
    updated: Mapped[Now]
    owner: Mapped[User] = relationship(lazy="joined")


class Version(Row):
    """Written once, and never changed."""

    __tablename__ = "versions"
    wrapper_id: Mapped[EntryId] = mapped_column(primary_key=True, index=False)
    number: Mapped[int] = mapped_column(primary_key=True)
    content: Mapped[str] = mapped_column(deferred=True)
    note: Mapped[str]
    author: Mapped[str]
    created: Mapped[Now]


class Secret(Row):
    __tablename__ = "secrets"
    wrapper_id: Mapped[EntryId] = mapped_column(primary_key=True, index=False)
    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    sealed: Mapped[str]


class Asked:
    """What a run is asked for."""

    wrapper_id: Mapped[EntryId]
    user_id: Mapped[UserId]
    keywords: Mapped[dict[str, Any]]
    where: Mapped[str | None] = mapped_column("condition")
    max_pages: Mapped[int | None]
    urls: Mapped[list[Any]]


class Run(Asked, Row):
    __tablename__ = "runs"
    __table_args__ = (Index("ix_runs_state", "state"), NEVER_REUSE_IDS)
    id: Mapped[Id]
    version: Mapped[int]
    origin: Mapped[str]
    state: Mapped[str] = mapped_column(default="waiting")
    browser: Mapped[bool]
    fields: Mapped[dict[str, Any]] = mapped_column(default=dict)  # What its records hold, as a bucket.
    claims: Mapped[int] = mapped_column(default=0)  # Only the holder of the latest claim may write to the run.
    claimed_until: Mapped[float] = mapped_column(default=0)
    created: Mapped[Now]
    started: Mapped[float | None]
    finished: Mapped[float | None] = mapped_column(index=True)
    pages: Mapped[int] = mapped_column(default=0)
    pending: Mapped[int] = mapped_column(default=0)
    records: Mapped[int] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)
    problems: Mapped[list[Any]] = mapped_column(default=list)
    message: Mapped[str] = mapped_column(default="")
    log: Mapped[list[Any] | None] = mapped_column(deferred=True)  # A line for each page.
    stored_outcome: Mapped[dict[str, Any] | None] = mapped_column("outcome")  # Once it is done.
    ending: Mapped[str | None]  # That outcome in a word, from `ending_of`.
    entry: Mapped[Entry] = relationship(lazy="joined")
    user: Mapped[User] = relationship(lazy="joined")

    @property
    def outcome(self) -> RunOutcome:
        return RunOutcome.from_json(self.stored_outcome) if self.stored_outcome else UNFINISHED

    @property
    def may_retry(self) -> bool:
        """Whether reading some of its pages again may give what is missing."""
        return self.state == "done" and self.origin != "query" and self.outcome.may_mend

    @property
    def status(self) -> str:
        """Its state or, once it is done, how it ended."""
        return self.ending or self.state


class RunRecord(Row):
    __tablename__ = "run_records"
    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class Schedule(Asked, Row):
    __tablename__ = "schedules"
    __table_args__ = NEVER_REUSE_IDS
    id: Mapped[Id]
    cron: Mapped[str]
    zone: Mapped[str]
    due: Mapped[float] = mapped_column(index=True)
    paused: Mapped[bool] = mapped_column(default=False)
    remark: Mapped[str] = mapped_column(default="", server_default="")  # Why someone else paused it.
    last_run_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id", ondelete="SET NULL"))
    entry: Mapped[Entry] = relationship(lazy="joined")
    user: Mapped[User] = relationship(lazy="joined")


class Subscription(Row):
    """What one user wants to be told of one wrapper."""

    __tablename__ = "subscriptions"
    wrapper_id: Mapped[EntryId] = mapped_column(primary_key=True, index=False)
    user_id: Mapped[UserId] = mapped_column(primary_key=True)
    sealed: Mapped[str]
    server_url: Mapped[str]  # As the user reaches it, for the links in notices.
    remark: Mapped[str]  # What went wrong with the last notice.


class DataLink(Row):
    """A read-only link to one of a user's datasets."""

    __tablename__ = "data_links"
    __table_args__ = NEVER_REUSE_IDS
    id: Mapped[Id]
    wrapper_id: Mapped[EntryId]
    user_id: Mapped[UserId]
    dataset: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    created: Mapped[Now]
    entry: Mapped[Entry] = relationship(lazy="joined")
    user: Mapped[User] = relationship(lazy="joined")


class FirstPage(Row):
    """The first page of a run, from the worker that read it, until the run has ended. Verification looks at it."""

    __tablename__ = "first_pages"
    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    url: Mapped[str | None]
    content_type: Mapped[str | None]
    content: Mapped[bytes]


class Observation(Row):
    """What a run saw, until verification has scored it."""

    __tablename__ = "observations"
    id: Mapped[Id]
    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), index=True)
    content: Mapped[str]
    taken: Mapped[float] = mapped_column(default=0)
    run: Mapped[Run] = relationship(lazy="joined")


class Remembered(Row):
    """A version with the memory that it lacked, taken while its site was well. Only repairs use it."""

    __tablename__ = "remembered"
    wrapper_id: Mapped[EntryId] = mapped_column(primary_key=True, index=False)
    version: Mapped[int]
    content: Mapped[str]


class Repair(Row):
    """New rules that were proposed for one version of a wrapper."""

    __tablename__ = "repairs"
    __table_args__ = NEVER_REUSE_IDS
    id: Mapped[Id]
    wrapper_id: Mapped[EntryId]
    version: Mapped[int]
    url: Mapped[str]
    content: Mapped[str]
    changes: Mapped[list[Any]]
    state: Mapped[str] = mapped_column(default="proposed")
    created: Mapped[Now]
    entry: Mapped[Entry] = relationship(lazy="joined")


class Worker(Row):
    """A process that does runs, as it last reported itself."""

    __tablename__ = "workers"
    name: Mapped[str] = mapped_column(primary_key=True)
    queue: Mapped[str]
    started: Mapped[Now]
    seen: Mapped[Now]
    doing: Mapped[str]
    done: Mapped[int]
    pool: Mapped[dict[str, Any]]
