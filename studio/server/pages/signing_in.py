"""Pages: signing in, up and out, and making the first administrator."""

import hmac
import re

from fastapi import APIRouter, Response

from studio.repository.errors import Forbidden
from studio.server.dependencies import address_of
from studio.server.pages.visit import Anyone, Visit

router = APIRouter()


@router.get("/login")
def login_page(visit: Anyone) -> Response:
    fresh, sign_up = not visit.repository.accounts.exist(), visit.repository.policies.current().sign_up
    return visit.page("login", fresh=fresh, sign_up=sign_up)


@router.post("/login")
def login(visit: Anyone, next: str = "/") -> Response:
    with visit.mistakes():
        name, password = visit.field("name"), visit.field("password")
        visit.sign_in(visit.repository.accounts.sign_in(name, password, address_of(visit.request)))
        return visit.go(next if re.fullmatch(r"/(\w[!-~]*)?", next, re.ASCII) else "/")
    return login_page(visit)


@router.post("/logout")
def logout(visit: Anyone) -> Response:
    visit.repository.tokens.close_session(visit.cookie)
    return visit.go("/login")


@router.get("/signup")
def signup_page(visit: Anyone) -> Response:
    _require_open(visit)
    return visit.page("signup", first=False)


@router.post("/signup")
def signup(visit: Anyone) -> Response:
    _require_open(visit)
    with visit.mistakes():
        name, password = visit.field("name"), visit.field("password")
        visit.sign_in(visit.repository.accounts.sign_up(name, password, address_of(visit.request)))
        return visit.go("/")
    return signup_page(visit)


@router.get("/setup")
def setup_page(visit: Anyone, code: str = "") -> Response:
    _require_code(visit, code)
    return visit.page("signup", first=True)


@router.post("/setup")
def setup(visit: Anyone, code: str = "") -> Response:
    _require_code(visit, code)
    with visit.mistakes():
        visit.sign_in(visit.repository.accounts.create(visit.field("name"), visit.field("password"), admin=True))
        return visit.go("/")
    return setup_page(visit, code)


def _require_open(visit: Visit) -> None:
    if not visit.repository.policies.current().sign_up:
        raise Forbidden("sign-up is closed; ask an administrator for an account")


def _require_code(visit: Visit, code: str) -> None:
    if visit.repository.accounts.exist():
        raise Forbidden("this server is already set up")
    if not hmac.compare_digest(code.encode(errors="replace"), visit.service.setup_code.encode()):
        raise Forbidden("open the link that the server printed when it last started")
