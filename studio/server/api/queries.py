"""API: keywords in, records out, in one request."""

from typing import Any

import orjson
from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response
from pydantic import Field, ValidationError

from studio import output
from studio.crawl import Cause
from studio.errors import StudioError
from studio.repository.runs import Ask
from studio.repository.tables import User
from studio.server import downloads
from studio.server.api.callers import Caller
from studio.server.api.schemas import TEXT_FORMATS, Asking, Count, Reason, Records, Shown, Text
from studio.server.dependencies import Id, Served
from studio.server.downloads import TextFormat
from studio.server.limits import WAITING_QUERIES
from studio.server.refusals import Incomplete, in_a_sentence
from studio.server.service import Service
from studio.server.work.jobs import Order

router = APIRouter(prefix="/wrappers/{wrapper_id}/query", tags=["Queries"])
OPTIONS = ("format", "where", "max_pages", "partial")
_waiting = CapacityLimiter(WAITING_QUERIES)  # Threads of their own, so that slow sites do not hold up the pages.


class Answer(Shown):
    records: Records
    version: int
    pages: int
    complete: bool = Field(description="False only if you asked for `partial`. XML and CSV: header Studio-Complete.")
    problems: list[str]
    reasons: list[Reason]


@router.get("", response_model=Answer, responses=TEXT_FORMATS)
async def query_by_address(
    service: Served,
    user: Caller,
    request: Request,
    wrapper_id: Id,
    format: TextFormat = "json",
    where: Text | None = None,
    max_pages: Count | None = None,
    partial: bool = False,
) -> Any:
    """Every other parameter is a keyword, as in `?q=river`."""
    keywords = {name: value for name, value in request.query_params.items() if name not in OPTIONS}
    try:
        given = Asking(keywords=keywords, where=where, max_pages=max_pages, urls=[])
    except ValidationError as error:
        raise StudioError(in_a_sentence(error.errors())) from None
    return await query(service, user, wrapper_id, given, format, partial)


@router.post("", response_model=Answer, responses=TEXT_FORMATS)
async def query(
    service: Served, user: Caller, wrapper_id: Id, given: Asking, format: TextFormat = "json", partial: bool = False
) -> Any:
    """If the run is not complete, the status is 424 unless `partial` is set."""
    return await to_thread.run_sync(_answer, service, user, wrapper_id, given.ask(), format, partial, limiter=_waiting)


def _answer(service: Service, user: User, wrapper_id: int, ask: Ask, format: str, partial: bool) -> Response:
    entry = service.repository.wrappers.visible(user, wrapper_id)
    answer, bucket = service.queries.answer(Order(user, entry, entry.version, ask))
    outcome = answer.outcome
    if not (outcome.complete or partial):
        advice = " Start a run to get everything, or set max_pages." if Cause.SERVER_LIMIT in outcome.causes else ""
        raise Incomplete(outcome.missing + advice)
    facts = {"version": entry.version, "pages": answer.pages, "complete": outcome.complete}
    if format == "json":
        told = {"problems": answer.problems, "reasons": outcome.to_json()["reasons"]}
        body = orjson.dumps({"records": list(output.as_in_files(answer.records, bucket)), **facts, **told})
        return Response(body, media_type="application/json")
    headers = {f"Studio-{name.title()}": str(value).lower() for name, value in facts.items()}
    return downloads.records_text(answer.records, bucket, format, headers)
