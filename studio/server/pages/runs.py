"""Pages: runs, and one run's progress and records."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response

from studio.repository.runs import STATUSES
from studio.server.api.schemas import Count
from studio.server.dependencies import Id
from studio.server.downloads import FileFormat
from studio.server.pages.asking import ask_of
from studio.server.pages.filters import narrowing, typed_filters
from studio.server.pages.results import results_context
from studio.server.pages.visit import Member
from studio.wording import counted

router = APIRouter()
RUNS_SHOWN = 50


@router.get("/runs")
def runs_page(visit: Member, status: str = "", before: Count | None = None) -> Response:
    runs = visit.repository.runs.of(visit.user, status=status, before=before, limit=RUNS_SHOWN + 1)
    counts = dict.fromkeys(STATUSES, 0) | visit.repository.runs.count_by_status(visit.user)
    return visit.page("runs", runs=runs[:RUNS_SHOWN], older=len(runs) > RUNS_SHOWN, counts=counts, chosen=status)


@router.get("/wrappers/{wrapper_id}/runs")
def wrapper_runs_page(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    runs = visit.repository.runs.of(visit.user, wrapper_id=wrapper_id, limit=RUNS_SHOWN)
    return visit.page("wrapper_runs", entry=entry, runs=runs, inputs=visit.service.inputs_of(entry))


@router.post("/wrappers/{wrapper_id}/runs")
def start(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    with visit.mistakes():
        return visit.go(f"/runs/{visit.service.start(visit.user, entry, ask_of(visit, entry), 'page').id}")
    return wrapper_runs_page(visit, wrapper_id)


@router.get("/runs/{run_id}")
def run_page(visit: Member, run_id: Id, page: int = 1) -> Response:
    run = visit.repository.runs.get(visit.user, run_id)
    return visit.page("run", **results_context(visit, run, page))


@router.post("/runs/{run_id}/cancel")
def cancel(visit: Member, run_id: Id) -> Response:
    run = visit.repository.runs.cancel(visit.user, run_id)
    path = f"/wrappers/{run.wrapper_id}/search/{run.id}" if visit.field("search") else f"/runs/{run.id}"
    filters = typed_filters(visit.service.bucket_of(run), visit.form)
    return visit.go(f"{path}?{urlencode(filters)}" if filters else path)


@router.post("/runs/{run_id}/again")
def run_again(visit: Member, run_id: Id) -> Response:
    with visit.mistakes():
        return visit.go(f"/runs/{visit.service.run_again(visit.user, run_id).id}")
    return run_page(visit, run_id)


@router.post("/runs/{run_id}/retry")
def retry(visit: Member, run_id: Id) -> Response:
    with visit.mistakes():
        return visit.go(f"/runs/{visit.service.retry(visit.user, run_id).id}")
    return run_page(visit, run_id)


@router.post("/runs/{run_id}/delete")
def delete(visit: Member, run_id: Id) -> Response:
    run = visit.repository.runs.get(visit.user, run_id)
    if not visit.confirmed:
        return visit.ask(f"run {run.id} and its {counted(run.records, 'record')} would be deleted for good")
    visit.repository.runs.delete(visit.user, run_id)
    return visit.go("/runs", "The run is deleted.")


@router.get("/runs/{run_id}/log")
def log_page(visit: Member, run_id: Id) -> Response:
    runs = visit.repository.runs
    return visit.page("log", run=runs.get(visit.user, run_id), lines=runs.log(visit.user, run_id))


@router.get("/runs/{run_id}/download")
def download(visit: Member, run_id: Id, format: FileFormat = "csv") -> Response:
    run = visit.repository.runs.get(visit.user, run_id)
    bucket = visit.service.bucket_of(run)
    return visit.service.download(run, format, narrowing(bucket, typed_filters(bucket, visit.request.query_params)))
