"""The registered wrappers, as one user sees them."""

from dataclasses import replace

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError

from studio import model
from studio.errors import WrapperError
from studio.repository import access
from studio.repository.database import Database
from studio.repository.errors import Conflict
from studio.repository.limits import NAME_LENGTH
from studio.repository.secrets import Secrets
from studio.repository.tables import Entry, Schedule, Secret, User
from studio.repository.versions import UNDECIDED, add_version, content_of, describe, outdate_repairs
from studio.storage import without_tokens


class Wrappers:
    def __init__(self, database: Database, secrets: Secrets) -> None:
        self._database, self._secrets = database, secrets

    def register(self, user: User, wrapper: model.Wrapper, note: str = "") -> Entry:
        """A new private wrapper, or a new version of the user's wrapper of that name.

        Tokens in its addresses become the user's secrets.
        """
        _check(wrapper)
        wrapper, tokens = without_tokens(wrapper)
        try:
            with self._database.begin() as session:
                entry = session.scalar(select(Entry).filter_by(owner_id=user.id, name=wrapper.name))
                if entry is None:
                    entry = Entry(owner=session.get(User, user.id), name=wrapper.name, version=0)
                    describe(entry, wrapper)
                    session.add(entry)
                    session.flush()
                add_version(session, entry, user, wrapper, note)
        except IntegrityError:
            raise Conflict(f"{wrapper.name} was registered twice at once; try again") from None
        self._seal(user, entry, tokens)
        return entry

    def revise(self, user: User, wrapper_id: int, wrapper: model.Wrapper, note: str = "") -> Entry:
        """A new version. It takes the registered name, by which other wrappers' clues refer to it."""
        with self._database.begin() as session:
            entry = access.editable(session, user, wrapper_id)
            wrapper, tokens = without_tokens(replace(wrapper, name=entry.name))
            _check(wrapper)
            add_version(session, entry, user, wrapper, note)
        self._seal(user, entry, tokens)
        return entry

    def _seal(self, user: User, entry: Entry, tokens: dict[str, str]) -> None:
        for name, token in tokens.items():
            self._secrets.put(user.id, entry.id, name, token)

    def roll_back(self, user: User, wrapper_id: int, number: int) -> Entry:
        """An earlier version's content becomes the newest version, so the history keeps both."""
        with self._database.begin() as session:
            entry = access.editable(session, user, wrapper_id)
            earlier = model.loads(content_of(session, wrapper_id, number))
            add_version(session, entry, user, earlier, f"Rolled back to version {number}")
            return entry

    def share(self, user: User, wrapper_id: int, shared: bool) -> Entry:
        with self._database.begin() as session:
            entry = access.editable(session, user, wrapper_id)
            entry.shared = shared
            if not shared:
                shut_out = select(User.id).where(User.id != entry.owner_id, ~User.admin)
                for table in (Schedule, Secret):
                    session.execute(delete(table).where(table.wrapper_id == wrapper_id, table.user_id.in_(shut_out)))
            return entry

    def delete(self, user: User, wrapper_id: int) -> None:
        with self._database.begin() as session:
            session.delete(access.editable(session, user, wrapper_id))

    def visible(self, user: User, wrapper_id: int) -> Entry:
        with self._database.begin() as session:
            return access.visible(session, user, wrapper_id)

    def editable(self, user: User, wrapper_id: int) -> Entry:
        with self._database.begin() as session:
            return access.editable(session, user, wrapper_id)

    def named(self, user: User, owner_id: int, name: str) -> Entry | None:
        with self._database.begin() as session:
            return session.scalar(select(Entry).filter_by(owner_id=owner_id, name=name).where(access.visible_to(user)))

    def search(self, user: User, text: str = "", *, name: str = "", site: str = "", prop: str = "") -> list[Entry]:
        """Every word of `text` is in the name, a site or a property. Matched here, as SQLite folds only ASCII."""
        with self._database.begin() as session:
            entries = session.scalars(select(Entry).where(access.visible_to(user)).order_by(Entry.updated.desc()))
            return [
                entry
                for entry in entries
                if _holds([entry.name, *entry.sites, *entry.properties], text)
                and _holds([entry.name], name)
                and _holds(entry.sites, site)
                and _holds(entry.properties, prop)
            ]

    def set_health(self, wrapper_id: int, version: int, health: str) -> None:
        with self._database.begin() as session:
            entry = session.get(Entry, wrapper_id)
            if entry and entry.version == version:
                entry.health, entry.remark = health, ""
                if health == "healthy":  # The site is as it was, and its repair would now break the wrapper.
                    outdate_repairs(session, wrapper_id, (*UNDECIDED, "rejected"))

    def remark(self, wrapper_id: int, text: str) -> None:
        with self._database.begin() as session:
            session.execute(update(Entry).filter_by(id=wrapper_id).values(remark=text))


def _holds(texts: list[str], words: str) -> bool:
    return all(any(word in text.casefold() for text in texts) for word in words.casefold().split())


def _check(wrapper: model.Wrapper) -> None:
    if not wrapper.name.strip() or len(wrapper.name) > NAME_LENGTH or not wrapper.name.isprintable():
        raise WrapperError(f"a wrapper's name has 1 to {NAME_LENGTH} printable characters")
    if not wrapper.buckets:
        raise WrapperError(f"{wrapper.name} has no bucket, so it would give no records")
