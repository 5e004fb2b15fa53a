"""The registered wrappers, as one user sees them."""

from dataclasses import replace
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from studio import model
from studio.errors import WrapperError
from studio.repository import access, sharing
from studio.repository.database import Database
from studio.repository.errors import Conflict
from studio.repository.limits import DESCRIPTION_LENGTH, NAME_LENGTH
from studio.repository.secrets import Secrets
from studio.repository.tables import Entry, User
from studio.repository.versions import UNDECIDED, add_version, content_of, describe, outdate_repairs
from studio.storage import without_tokens


class Wrappers:
    def __init__(self, database: Database, secrets: Secrets) -> None:
        self._database, self._secrets = database, secrets

    def register(
        self, user: User, wrapper: model.Wrapper, note: str = "", *linked: model.Wrapper, confirmed: bool = False
    ) -> Entry:
        """A new private wrapper, or a new version of the user's wrapper of that name; likewise those that it links to.

        All are registered, or none. Tokens in their addresses become the user's secrets.
        """
        cleaned = [without_tokens(_checked(one)) for one in (*linked, wrapper)]
        try:
            with self._database.begin() as session:
                entries = [_register(session, user, one.wrapper, note, confirmed) for one in cleaned]
                if entries[-1].shared:
                    sharing.share(session, entries[-1])
        except IntegrityError:
            raise Conflict(f"{wrapper.name} was registered twice at once; try again") from None
        for entry, (_, tokens) in zip(entries, cleaned, strict=True):
            self._seal(user, entry, tokens)
        return entries[-1]

    def revise(
        self,
        user: User,
        wrapper_id: int,
        wrapper: model.Wrapper,
        note: str = "",
        *linked: model.Wrapper,
        confirmed: bool = False,
    ) -> Entry:
        """A new version. It takes the registered name, by which other wrappers' clues refer to it.

        Those that it links to are registered with it, as its owner's.
        """
        cleaned = [without_tokens(_checked(one)) for one in linked]
        with self._database.begin() as session:
            entry = access.editable(session, user, wrapper_id)
            if any(one.name == entry.name for one in linked):
                raise Conflict(f"a wrapper that it links to is called {entry.name} too; give that one another name")
            others = [_register(session, entry.owner, one.wrapper, note, confirmed) for one in cleaned]
            wrapper, tokens = without_tokens(replace(wrapper, name=entry.name))
            add_version(session, entry, user, _checked(wrapper), note)
            if entry.shared:
                sharing.share(session, entry)
        self._seal(user, entry, tokens)
        for other, one in zip(others, cleaned, strict=True):
            self._seal(user, other, one.tokens)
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

    def change(
        self,
        user: User,
        wrapper_id: int,
        *,
        name: str | None = None,
        description: str | None = None,
        shared: bool | None = None,
        confirmed: bool = False,
    ) -> Entry:
        """Make all of the changes that are given, or none."""
        if len(description or "") > DESCRIPTION_LENGTH:
            raise WrapperError(f"a description has at most {DESCRIPTION_LENGTH:,} characters")
        try:
            with self._database.begin() as session:
                entry = access.editable(session, user, wrapper_id)
                if name is not None and name != entry.name:
                    if not confirmed:
                        sharing.check_unlinked(session, entry)
                    entry.name = _checked_name(name)
                if description is not None:
                    entry.description = description
                if shared:
                    sharing.share(session, entry)
                elif shared is not None:
                    sharing.make_private(session, entry, user, confirmed)
                return entry
        except IntegrityError:
            raise Conflict(f"there is a wrapper called {name} already") from None

    def note_choices(self, wrapper_id: int, choices: dict[str, Any]) -> None:
        with self._database.begin() as session:
            session.execute(update(Entry).filter_by(id=wrapper_id).values(choices=choices))

    def delete(self, user: User, wrapper_id: int, confirmed: bool = False) -> None:
        with self._database.begin() as session:
            entry = access.editable(session, user, wrapper_id)
            if not confirmed:
                sharing.check_unlinked(session, entry)
            session.delete(entry)

    def visible(self, user: User, wrapper_id: int) -> Entry:
        with self._database.begin() as session:
            return access.visible(session, user, wrapper_id)

    def editable(self, user: User, wrapper_id: int) -> Entry:
        with self._database.begin() as session:
            return access.editable(session, user, wrapper_id)

    def linked(self, user: User, owner_id: int, link: str) -> Entry | None:
        """The owner's wrapper that a clue names, if the user may see it."""
        with self._database.begin() as session:
            entry = sharing.linked_entry(session, owner_id, link)
            return entry if entry and (entry.shared or access.may_edit(user, entry)) else None

    def search(self, user: User, text: str = "", *, name: str = "", site: str = "", prop: str = "") -> list[Entry]:
        """Every word of `text` is in what describes the wrapper. Matched here, as SQLite folds only ASCII."""
        with self._database.begin() as session:
            entries = session.scalars(select(Entry).where(access.visible_to(user)).order_by(Entry.updated.desc()))
            return [
                entry
                for entry in entries
                if _holds([entry.name, entry.description, *entry.sites, *entry.properties], text)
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

    def both_exist(self, user_id: int, wrapper_id: int) -> bool:
        with self._database.begin() as session:
            return bool(session.get(User, user_id) and session.get(Entry, wrapper_id))

    def remark(self, wrapper_id: int, text: str) -> None:
        with self._database.begin() as session:
            session.execute(update(Entry).filter_by(id=wrapper_id).values(remark=text))


def _holds(texts: list[str], words: str) -> bool:
    return all(any(word in text.casefold() for text in texts) for word in words.casefold().split())


def _register(session: Session, user: User, wrapper: model.Wrapper, note: str, confirmed: bool) -> Entry:
    entry = session.scalar(select(Entry).filter_by(owner_id=user.id, name=wrapper.name))
    if entry is None:
        entry = Entry(owner=session.get(User, user.id), name=wrapper.name, version=0)
        describe(entry, wrapper)
        session.add(entry)
        session.flush()
    elif not confirmed:
        sharing.check_related(entry, wrapper)
    add_version(session, entry, user, wrapper, note)
    return entry


def _checked_name(name: str) -> str:
    if not name.strip() or len(name) > NAME_LENGTH or not name.isprintable():
        raise WrapperError(f"a wrapper's name has 1 to {NAME_LENGTH} printable characters")
    return name


def _checked(wrapper: model.Wrapper) -> model.Wrapper:
    _checked_name(wrapper.name)
    if not wrapper.buckets:
        raise WrapperError(f"{wrapper.name} has no bucket, so it would give no records")
    return wrapper
