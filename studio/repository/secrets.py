"""Passwords that a wrapper types into a site. Each belongs to one user and one wrapper, and is stored encrypted."""

import base64
import hashlib

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import delete, select

from studio.errors import StudioError
from studio.repository.database import Database
from studio.repository.limits import SECRET_LENGTH
from studio.repository.tables import Secret


class Secrets:
    def __init__(self, database: Database, key: str) -> None:
        self._database = database
        self._cipher = Fernet(base64.urlsafe_b64encode(hashlib.sha256(key.encode()).digest()))

    def put(self, user_id: int, wrapper_id: int, name: str, value: str) -> None:
        """An empty value removes the secret."""
        if len(value) > SECRET_LENGTH:
            raise StudioError(f"a secret has at most {SECRET_LENGTH} characters")
        with self._database.begin() as session:
            session.execute(delete(Secret).filter_by(user_id=user_id, wrapper_id=wrapper_id, name=name))
            if value:
                session.add(Secret(user_id=user_id, wrapper_id=wrapper_id, name=name, sealed=self.seal(value)))

    def names(self, user_id: int, wrapper_id: int) -> set[str]:
        return {secret.name for secret in self._of(user_id, wrapper_id)}

    def values(self, user_id: int, wrapper_id: int) -> dict[str, str]:
        return {one.name: self.unseal(one.sealed) for one in self._of(user_id, wrapper_id)}

    def seal(self, text: str) -> str:
        return self._cipher.encrypt(text.encode(errors="replace")).decode()

    def unseal(self, sealed: str) -> str:
        try:
            return self._cipher.decrypt(sealed).decode()
        except InvalidToken:
            raise StudioError(
                "the secrets were stored under another key: give the server and every worker the same STUDIO_KEY, "
                "or enter the secrets again"
            ) from None

    def _of(self, user_id: int, wrapper_id: int) -> list[Secret]:
        with self._database.begin() as session:
            return list(session.scalars(select(Secret).filter_by(user_id=user_id, wrapper_id=wrapper_id)))
