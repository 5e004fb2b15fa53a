"""One request for a page: who sent it, the form that it carries, and the ways to answer it."""

import hashlib
import hmac
import secrets
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated, Any
from urllib.parse import quote, unquote

from anyio import to_thread
from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.datastructures import FormData, UploadFile

from studio.errors import StudioError
from studio.limits import WRAPPER_BYTES
from studio.repository.errors import Forbidden, NotFound, NotSignedIn, Unconfirmed
from studio.repository.limits import SESSION_SECONDS
from studio.repository.repository import Repository
from studio.repository.tables import User
from studio.server.limits import KEYWORD_LENGTH, UPLOADED_FILES
from studio.server.pages.rendering import render
from studio.server.refusals import status_of
from studio.server.service import Service

SESSION = "studio_session"
NOTICE = "studio_notice"
KEPT_FILE = "file."  # The start of the name of a hidden field that holds a file.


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

    @property
    def confirmed(self) -> bool:
        """Whether the form comes from the page that asked "Are you sure?"."""
        return bool(self.field("confirmed"))

    def files(self) -> list[tuple[str, bytes]]:
        """The names and contents of the uploaded files. A confirmed form brings them again in hidden fields."""
        uploads = [one for one in self.form.getlist("file") if isinstance(one, UploadFile) and one.filename]
        for upload in uploads:
            upload.file.seek(0)
        again = [(name.removeprefix(KEPT_FILE), self.field(name)) for name in self.form if name.startswith(KEPT_FILE)]
        try:
            kept = [(name, b64decode(content)) for name, content in again]
        except ValueError:
            raise StudioError("the form is damaged; choose the file again") from None
        return [*((upload.filename or "", upload.file.read()) for upload in uploads), *kept]

    def text(self, name: str) -> str:
        if len(self.field(name)) > KEYWORD_LENGTH:
            raise StudioError(f"a field holds at most {KEYWORD_LENGTH:,} characters")
        return self.field(name).strip()

    def number(self, name: str) -> int | None:
        return whole_number(self.text(name))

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
        if isinstance(self._mistake, Unconfirmed):
            template, values = "confirm", {"fields": self._fields_to_resend()}
        notice = unquote(self.request.cookies.get(NOTICE, ""))
        html = render(template, visit=self, user=self.account, notice=notice, mistake=self._mistake, **values)
        response = HTMLResponse(html.encode(errors="replace"), status_of(self._mistake) if self._mistake else status)
        if notice:
            response.delete_cookie(NOTICE)
        return self._with_session(response)

    def ask(self, harm: str) -> Response:
        """The page that names the harm, and sends this form again once the user confirms it."""
        self._mistake = Unconfirmed(harm)
        return self.page("confirm")

    def _fields_to_resend(self) -> dict[str, str]:
        texts = {name: value for name, value in self.form.items() if isinstance(value, str) and name != "csrf"}
        for name, content in self.files():
            texts |= kept_file(name, content)
        return texts | {"confirmed": "1"}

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


def whole_number(text: str) -> int | None:
    if text and not (text.isdecimal() and len(text) < 10 and int(text)):
        raise StudioError(f"{text!r} is not a whole number from 1")
    return int(text) if text else None


def kept_file(name: str, content: bytes) -> dict[str, str]:
    """The hidden field in which a form carries a file."""
    return {KEPT_FILE + name: b64encode(content).decode()}


def _visit_by(who: str) -> Any:
    async def visit_of(request: Request) -> AsyncIterator[Visit]:
        visit = Visit(request)
        await to_thread.run_sync(visit.identify)
        if who != "anyone" and not visit.user.admin and who == "administrator":
            raise Forbidden("only an administrator can open this page")
        if request.method != "POST":
            yield visit
            return
        async with request.form(max_files=UPLOADED_FILES, max_part_size=2 * WRAPPER_BYTES) as visit.form:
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
