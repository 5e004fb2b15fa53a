"""The ASGI application: the API, the pages, and how a refusal looks in each."""

from functools import cache
from importlib.metadata import version
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from orjson import dumps
from starlette.exceptions import HTTPException

from studio.errors import StudioError
from studio.repository.errors import Unconfirmed
from studio.server import api, pages
from studio.server.guards import Guards
from studio.server.pages.rendering import FOLDER
from studio.server.pages.visit import Visit
from studio.server.refusals import in_a_sentence, status_of
from studio.server.service import Service

ASSETS = {"style.css": "text/css", "pages.js": "text/javascript", "icon.svg": "image/svg+xml"}


def create_app(service: Service) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(title="Wrapper Studio", version=version("wrapper-studio"), docs_url=None, redoc_url=None)
    app.state.service = service
    app.include_router(api.router)
    app.include_router(pages.router)
    app.get("/static/{name}", include_in_schema=False)(_asset)
    app.get("/alive", include_in_schema=False)(_alive)
    app.add_middleware(Guards)
    for kind in (StudioError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    return app


@cache
def _content(name: str) -> bytes:
    return (FOLDER / name).read_bytes()


async def _asset(name: str) -> Response:
    if name not in ASSETS:
        raise HTTPException(404)
    return Response(_content(name), media_type=ASSETS[name], headers={"Cache-Control": "max-age=600"})


async def _alive() -> Response:
    return PlainTextResponse("alive")


def _refuse(request: Request, error: Exception) -> Response:
    status, message, headers = _explained(error)
    if request.url.path.startswith("/api/"):
        question = {"unconfirmed": True} if isinstance(error, Unconfirmed) else {}
        body = dumps({"error": message.encode(errors="replace").decode(), **question})
        return Response(
            body, status, headers | ({"WWW-Authenticate": "Bearer"} if status == 401 else {}), "application/json"
        )
    visit = Visit(request)
    visit.identify()
    if status == 401:
        wanted = request.url.path + (f"?{request.url.query}" if request.url.query else "")
        return visit.go(
            f"/login?{urlencode({'next': wanted})}" if request.method == "GET" and wanted != "/" else "/login"
        )
    return visit.page("refusal", status, code=status, message=message)


def _explained(error: Exception) -> tuple[int, str, dict[str, str]]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail, dict(error.headers or {})
    if isinstance(error, RequestValidationError):
        return 422, in_a_sentence(error.errors()), {}
    assert isinstance(error, StudioError)
    return status_of(error), str(error), {}
