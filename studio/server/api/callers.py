"""Who is calling the API."""

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from studio.repository.errors import Forbidden, NotSignedIn
from studio.repository.tables import User
from studio.server.dependencies import Served

_bearer = HTTPBearer(auto_error=False, description="An API token, from the Account page or from POST /api/tokens.")


def _caller(service: Served, sent: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> User:
    user = service.repository.tokens.user_of_token(sent.credentials) if sent else None
    if user is None:
        raise NotSignedIn("this needs a valid API token; get one with `studio login` or on the Account page")
    return user


Caller = Annotated[User, Depends(_caller)]


async def _administrator(user: Caller) -> User:
    if not user.admin:
        raise Forbidden("only an administrator can do this")
    return user


Administrator = Annotated[User, Depends(_administrator)]
