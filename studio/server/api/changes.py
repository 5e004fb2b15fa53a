"""API: the latest records and their changes, at addresses that stay the same."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from studio.server.api.callers import Caller
from studio.server.api.schemas import FILE_FORMATS, Count, Text
from studio.server.delivery.files import changes_file, latest_file
from studio.server.dependencies import Id, Served
from studio.server.downloads import FileFormat

router = APIRouter(tags=["Changes"], default_response_class=Response, responses=FILE_FORMATS)
Since = Annotated[Count | None, Query(alias="from", description="The earlier run; by default the one before.")]
To = Annotated[Count | None, Query(description="The later run; by default the last.")]
Where = Annotated[Text | None, Query(description="Only the changes that meet this, such as `price fell by 10%`.")]


@router.get("/wrappers/{wrapper_id}/latest")
def read_the_latest_records(service: Served, user: Caller, wrapper_id: Id, format: FileFormat = "json") -> Response:
    """The records of your last complete run."""
    entry = service.repository.wrappers.visible(user, wrapper_id)
    return latest_file(service.datasets.of(user.id, entry.id), entry.name, format)


@router.get("/wrappers/{wrapper_id}/changes")
def read_the_changes(
    service: Served,
    user: Caller,
    wrapper_id: Id,
    since: Since = None,
    to: To = None,
    where: Where = None,
    format: FileFormat = "json",
) -> Response:
    """The records that were added, changed or removed between two of your complete runs."""
    entry = service.repository.wrappers.visible(user, wrapper_id)
    return changes_file(service.datasets.of(user.id, entry.id).compare(since, to), where, entry.name, format)


@router.get("/links/{key}/latest")
def read_the_latest_records_by_link(service: Served, key: str, format: FileFormat = "csv") -> Response:
    """It needs no token. Links are made and revoked on a wrapper's Changes tab."""
    link = service.repository.data_links.open(key)
    return latest_file(service.datasets.of(link.user_id, link.wrapper_id, link.dataset), link.entry.name, format)


@router.get("/links/{key}/changes")
def read_the_changes_by_link(
    service: Served, key: str, since: Since = None, to: To = None, where: Where = None, format: FileFormat = "csv"
) -> Response:
    """It needs no token."""
    link = service.repository.data_links.open(key)
    comparison = service.datasets.of(link.user_id, link.wrapper_id, link.dataset).compare(since, to)
    return changes_file(comparison, where, link.entry.name, format)
