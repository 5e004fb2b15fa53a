"""A wrapper's versions, which never change once written."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from time import time
from urllib.parse import urlsplit

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from studio import model
from studio.crawl import needs_browser
from studio.repository.database import Database
from studio.repository.errors import Conflict, NotFound
from studio.repository.tables import Entry, Repair, Secret, User, Version
from studio.storage import without_values

UNDECIDED = ("proposed", "not found")  # Of a repair.


class Versions:
    """The caller has checked that the user may see the wrapper."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.wrapper = lru_cache(maxsize=64)(self._wrapper)

    def of(self, wrapper_id: int) -> Sequence[Version]:
        with self._database.begin() as session:
            own = select(Version).where(Version.wrapper_id == wrapper_id)
            return session.scalars(own.order_by(Version.number.desc())).all()

    def content(self, wrapper_id: int, number: int) -> str:
        with self._database.begin() as session:
            return content_of(session, wrapper_id, number)

    def _wrapper(self, wrapper_id: int, number: int) -> model.Wrapper:
        return model.loads(self.content(wrapper_id, number))


def content_of(session: Session, wrapper_id: int, number: int) -> str:
    content = session.scalar(select(Version.content).where(Version.wrapper_id == wrapper_id, Version.number == number))
    if content is None:
        raise NotFound(f"this wrapper has no version {number}")
    return content


def add_version(session: Session, entry: Entry, author: User, wrapper: model.Wrapper, note: str) -> None:
    """Make `wrapper` the current version, unless it is that already."""
    content = model.dumps(without_values(wrapper)).decode()
    if entry.version and content == content_of(session, entry.id, entry.version):
        return
    number = entry.version + 1
    unchanged = update(Entry).where(Entry.id == entry.id, Entry.version == entry.version)
    if session.scalar(unchanged.values(version=number).returning(Entry.id)) is None:
        raise Conflict("someone else has just changed this wrapper; look at their version, then try again")
    describe(entry, wrapper)
    session.add(Version(wrapper_id=entry.id, number=number, content=content, note=note, author=author.name))
    outdate_repairs(session, entry.id)
    # The new version could send a secret anywhere, so others must choose to trust it again.
    session.execute(delete(Secret).where(Secret.wrapper_id == entry.id, Secret.user_id != entry.owner_id))


def outdate_repairs(session: Session, wrapper_id: int, states: tuple[str, ...] = UNDECIDED) -> None:
    own = update(Repair).where(Repair.wrapper_id == wrapper_id, Repair.state.in_(states))
    session.execute(own.values(state="outdated"))


def describe(entry: Entry, wrapper: model.Wrapper) -> None:
    entry.sites = _sites(wrapper)
    entry.properties = list(dict.fromkeys(prop.name for _, prop in model.walk(wrapper.buckets) if not prop.children))
    entry.browser = needs_browser(model.on_route(wrapper))
    entry.health, entry.remark, entry.choices = "unknown", "", None
    entry.updated = time()


def _sites(wrapper: model.Wrapper) -> list[str]:
    hosts = []
    for url in (*wrapper.start, *([wrapper.search.url] if wrapper.search else []), *wrapper.samples):
        with suppress(ValueError):
            hosts.append(urlsplit(url).hostname)
    return [host for host in dict.fromkeys(hosts) if host]
