"""API: long runs, as jobs."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from studio import output
from studio.repository.limits import LARGEST_ID
from studio.repository.runs import OPEN, Status
from studio.server import downloads
from studio.server.api.callers import Caller
from studio.server.api.schemas import FILE_FORMATS, TEXT_FORMATS, Asked, Asking, Count, Outcome, Records, Shown, Time
from studio.server.dependencies import Id, Served
from studio.server.downloads import FileFormat, TextFormat
from studio.server.limits import PAGE_OF_RECORDS

router = APIRouter(tags=["Runs"])
State = Literal["waiting", "running", "done", "failed", "cancelled"]


class Run(Asked):
    id: int
    version: int = Field(description="The wrapper's version when the run was started, which it keeps.")
    origin: str
    state: State
    status: Status = Field(description="The state or, once it is done, how it ended. One that read nothing has failed.")
    created: Time
    started: Time | None
    finished: Time | None
    pages: int = Field(description="Pages read so far.")
    pending: int = Field(description="Pages that are known and not yet read.")
    records: int
    failures: int = Field(description="Pages that failed or were not recognised.")
    problems: list[str]
    message: str
    outcome: Outcome


class LogLine(Shown):
    time: Time
    address: str
    status: str
    records: int | None = Field(description="Null for a detail page.")
    remark: str


class PageOfRecords(Shown):
    records: Records
    total: int
    state: State
    next: int | None = Field(description="The offset to ask for next; null once the run has ended and all is read.")


@router.post("/wrappers/{wrapper_id}/runs", status_code=202, response_model=Run)
def start_a_run(service: Served, user: Caller, wrapper_id: Id, given: Asking, response: Response) -> Any:
    run = service.start(user, service.repository.wrappers.visible(user, wrapper_id), given.ask(), "api")
    response.headers["Location"] = f"/api/runs/{run.id}"
    return run


@router.get("/runs", response_model=list[Run])
def list_runs(
    service: Served,
    user: Caller,
    wrapper_id: Count | None = None,
    state: State | None = None,
    status: Status | None = None,
    before: Count | None = None,
) -> Any:
    """The newest 50, or those `before` a run's id."""
    return service.repository.runs.of(user, before=before, wrapper_id=wrapper_id, state=state, status=status)


@router.get("/runs/{run_id}", response_model=Run)
def show_progress(service: Served, user: Caller, run_id: Id) -> Any:
    return service.repository.runs.get(user, run_id)


@router.post("/runs/{run_id}/cancel", response_model=Run)
def cancel_a_run(service: Served, user: Caller, run_id: Id) -> Any:
    return service.repository.runs.cancel(user, run_id)


@router.post("/runs/{run_id}/retry", status_code=202, response_model=Run)
def retry_failed_pages(service: Served, user: Caller, run_id: Id) -> Any:
    """The run goes on with the pages that it could not read. After a day, it reads all of them again."""
    return service.retry(user, run_id)


@router.delete("/runs/{run_id}", status_code=204)
def delete_a_run(service: Served, user: Caller, run_id: Id) -> None:
    service.repository.runs.delete(user, run_id)


@router.get("/runs/{run_id}/log", response_model=list[LogLine])
def read_the_log(service: Served, user: Caller, run_id: Id) -> Any:
    """A line for each page, once the run has ended."""
    return service.repository.runs.log(user, run_id)


@router.get("/runs/{run_id}/records", response_model=PageOfRecords, responses=TEXT_FORMATS)
def read_a_page_of_records(
    service: Served,
    user: Caller,
    run_id: Id,
    offset: Annotated[int, Query(ge=0, le=LARGEST_ID - PAGE_OF_RECORDS)] = 0,
    limit: Annotated[int, Query(ge=1, le=PAGE_OF_RECORDS)] = 1000,
    format: TextFormat = "json",
) -> Any:
    """Records can be read while the run goes on. XML and CSV give the next offset in the header Studio-Next."""
    run = service.repository.runs.get(user, run_id)
    records = list(service.repository.runs.records(run_id, offset, min(offset + limit, run.records)))
    end = offset + len(records)
    following = end if end < run.records or run.state in OPEN else None
    if format == "json":
        records = list(output.as_in_files(records, service.bucket_of(run)))
        return {"records": records, "total": run.records, "state": run.state, "next": following}
    headers = {} if following is None else {"Studio-Next": str(following)}
    return downloads.records_text(records, service.bucket_of(run), format, headers)


@router.get("/runs/{run_id}/download", response_class=Response, responses=FILE_FORMATS)
def download_all_records(service: Served, user: Caller, run_id: Id, format: FileFormat = "csv") -> Response:
    """Once the run has ended."""
    return service.download(service.repository.runs.get(user, run_id), format)
