"""API: tokens, users and workers."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from studio.server.api.callers import Administrator, Caller
from studio.server.api.schemas import Confirmed, Count, Given, Shown, Text, Time
from studio.server.dependencies import Id, Served, address_of

router = APIRouter(tags=["Accounts"])


class SignIn(Given):
    name: Text
    password: Text
    label: Text = ""
    days: Count | None = Field(None, description="After so many days it expires. By default it never does.")


class NewToken(Shown):
    token: str


class Token(Shown):
    id: int
    label: str
    created: Time
    used: Time | None
    expires: Time | None


class NewUser(Given):
    name: Text
    password: Text
    admin: bool = False


class Standing(Given):
    admin: bool
    active: bool


class User(Shown):
    id: int
    name: str
    admin: bool
    active: bool


class Worker(Shown):
    name: str
    queue: str
    doing: str
    done: int
    seen: Time
    pool: dict[str, Any]


@router.post("/tokens", status_code=201, response_model=NewToken)
def trade_a_password_for_a_token(service: Served, request: Request, given: SignIn) -> Any:
    user = service.repository.accounts.sign_in(given.name, given.password, address_of(request))
    return {"token": service.repository.tokens.issue(user, given.label, given.days)}


@router.get("/tokens", response_model=list[Token])
def list_your_tokens(service: Served, user: Caller) -> Any:
    return service.repository.tokens.of(user)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_a_token(service: Served, user: Caller, token_id: Id) -> None:
    service.repository.tokens.revoke(user, token_id)


@router.get("/me", response_model=User)
def show_your_account(user: Caller) -> Any:
    return user


@router.get("/users", response_model=list[User])
def list_users(service: Served, _: Administrator) -> Any:
    return service.repository.accounts.all()


@router.post("/users", status_code=201, response_model=User)
def add_a_user(service: Served, _: Administrator, given: NewUser) -> Any:
    return service.repository.accounts.create(given.name, given.password, admin=given.admin)


@router.patch("/users/{user_id}", status_code=204)
def change_a_user(service: Served, _: Administrator, user_id: Id, given: Standing) -> None:
    service.repository.accounts.change(user_id, admin=given.admin, active=given.active)


@router.delete("/users/{user_id}", status_code=204)
def delete_a_user(service: Served, _: Administrator, user_id: Id, confirmed: Confirmed = False) -> None:
    """The user's wrappers, runs and schedules go too."""
    service.delete_user(user_id, confirmed)


@router.get("/workers", response_model=list[Worker])
def list_workers(service: Served, _: Administrator) -> Any:
    return service.repository.workers.all()
