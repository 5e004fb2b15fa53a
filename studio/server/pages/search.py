"""Pages: the search page that is generated for each wrapper. A search is a run, and filters narrow its records."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from studio.repository.errors import NotFound
from studio.repository.tables import Entry, Run
from studio.server.dependencies import Id
from studio.server.limits import SEARCH_PAGES
from studio.server.pages.asking import ask_of
from studio.server.pages.filters import filters_of, narrowing, typed_filters
from studio.server.pages.results import results_context
from studio.server.pages.visit import Member, Visit

router = APIRouter(prefix="/wrappers/{wrapper_id}/search")


@router.get("")
def search_page(visit: Member, wrapper_id: Id) -> Response:
    return _page(visit, visit.repository.wrappers.visible(visit.user, wrapper_id), None)


@router.post("")
def search(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    with visit.mistakes():
        bucket = visit.service.bucket_of(entry)
        filters, ask = typed_filters(bucket, visit.form), ask_of(visit, entry)
        narrowing(bucket, filters)
        ask = replace(ask, max_pages=ask.max_pages or _usual_pages(visit, entry))
        run = visit.service.start(visit.user, entry, ask, "search")
        return visit.go(f"/wrappers/{entry.id}/search/{run.id}?{urlencode(filters)}")
    return _page(visit, entry, None)


@router.get("/{run_id}")
def results_page(visit: Member, wrapper_id: Id, run_id: Id, page: int = 1) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    return _page(visit, entry, _run(visit, entry, run_id), page)


def _usual_pages(visit: Visit, entry: Entry) -> int:
    """The limit of pages that the form starts with: the wrapper's own, as in the API, or else a few."""
    options = visit.repository.versions.wrapper(entry.id, entry.version).options
    return (options and options.max_pages) or SEARCH_PAGES


def _run(visit: Visit, entry: Entry, run_id: int) -> Run:
    run = visit.repository.runs.get(visit.user, run_id)
    if run.wrapper_id != entry.id:
        raise NotFound("this wrapper has no such run")
    return run


def _page(visit: Visit, entry: Entry, run: Run | None, page: int = 1) -> Response:
    bucket = visit.service.bucket_of(entry)
    blank = {"run": None, "filters": filters_of(bucket), "typed": typed_filters(bucket, visit.form)}
    shown = results_context(visit, run, page) if run else blank
    inputs, pages = visit.service.inputs_of(entry), _usual_pages(visit, entry)
    return visit.page("search", entry=entry, inputs=inputs, pages=pages, **shown)
