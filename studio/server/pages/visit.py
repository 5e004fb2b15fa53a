"""One request for a page: who sent it, the form that it carries, and the ways to answer it."""

import hashlib
import hmac
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated, Any
from urllib.parse import quote, unquote

from anyio import to_thread
from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.datastructures import FormData

from studio.errors import StudioError
from studio.repository.errors import Forbidden, NotFound, NotSignedIn
from studio.repository.limits import SESSION_SECONDS
from studio.repository.repository import Repository
from studio.repository.tables import User
from studio.server.limits import KEYWORD_LENGTH
from studio.server.pages.rendering import render
from studio.server.refusals import status_of
from studio.server.service import Service

SESSION = "studio_session"
NOTICE = "studio_notice"


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.service: Service = request.app.state.service
        self.repository: Repository = self.service.repository
        # A stranger gets a cookie too, to which the sign-in form is bound.
        self.cookie = request.cookies.get(SESSION) or secrets.token_urlsafe(32)
        self.account: User | None = None
        self.form = FormData()
        self._mistake: StudioError | None = None

    @property
    def user(self) -> User:
        if self.account is None:
            raise NotSignedIn("sign in first")
        return self.account

    @property
    def csrf(self) -> str:
        return hashlib.sha256(f"csrf {self.cookie}".encode(errors="replace")).hexdigest()

    def field(self, name: str) -> str:
        value = self.form.get(name, "")
        return value if isinstance(value, str) else ""

    def text(self, name: str) -> str:
        if len(self.field(name)) > KEYWORD_LENGTH:
            raise StudioError(f"a field holds at most {KEYWORD_LENGTH:,} characters")
        return self.field(name).strip()

    def number(self, name: str) -> int | None:
        text = self.text(name)
        if text and not (text.isdecimal() and len(text) < 10 and int(text)):
            raise StudioError(f"{text!r} is not a whole number from 1")
        return int(text) if text else None

    @contextmanager
    def mistakes(self) -> Iterator[None]:
        """A failure in the block is shown on the page that follows it, with the form as it was typed."""
        try:
            yield
        except (NotFound, Forbidden):
            raise
        except StudioError as error:
            self._mistake = error

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        notice = unquote(self.request.cookies.get(NOTICE, ""))
        html = render(template, visit=self, user=self.account, notice=notice, mistake=self._mistake, **values)
        response = HTMLResponse(html.encode(errors="replace"), status_of(self._mistake) if self._mistake else status)
        if notice:
            response.delete_cookie(NOTICE)
        return self._with_session(response)

    def go(self, path: str, notice: str = "") -> Response:
        response = RedirectResponse(path, 303)
        if notice:
            response.set_cookie(NOTICE, quote(notice[:600], errors="replace"), max_age=60, httponly=True)
        return self._with_session(response)

    def sign_in(self, user: User) -> None:
        self.repository.tokens.close_session(self.cookie)
        self.cookie, self.account = self.repository.tokens.open_session(user), user

    def identify(self) -> None:
        self.account = self.repository.tokens.user_of_session(self.cookie)

    def _with_session(self, response: Response) -> Response:
        if self.cookie != self.request.cookies.get(SESSION):
            secure = self.request.url.scheme == "https"
            response.set_cookie(SESSION, self.cookie, SESSION_SECONDS, secure=secure, httponly=True, samesite="lax")
        return response


def _visit_by(who: str) -> Any:
    async def visit_of(request: Request) -> AsyncIterator[Visit]:
        visit = Visit(request)
        await to_thread.run_sync(visit.identify)
        if who != "anyone" and not visit.user.admin and who == "administrator":
            raise Forbidden("only an administrator can open this page")
        if request.method != "POST":
            yield visit
            return
        async with request.form(max_files=1) as visit.form:
            _refuse_forgery(visit)
            yield visit

    return Depends(visit_of)


def _refuse_forgery(visit: Visit) -> None:
    """Browsers share cookies among the ports of a host, so where the form came from is checked as well."""
    foreign = visit.request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign or not hmac.compare_digest(visit.field("csrf").encode(errors="replace"), visit.csrf.encode()):
        raise Forbidden("this form has expired or came from another site; go back, reload the page and try again")


Anyone = Annotated[Visit, _visit_by("anyone")]
Member = Annotated[Visit, _visit_by("member")]
Administrator = Annotated[Visit, _visit_by("administrator")]
