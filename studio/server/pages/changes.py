"""Pages: what changed between two of a user's runs, and one record over time."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from fastapi import APIRouter, Response

from studio.datasets import Version
from studio.errors import StudioError
from studio.notices import SERVER_SCHEMES, NoticeSettings
from studio.repository.errors import NotFound
from studio.server.delivery.datasets import Comparison
from studio.server.delivery.files import changes_file
from studio.server.dependencies import Id
from studio.server.downloads import FileFormat
from studio.server.limits import KEYWORD_LENGTH, OFFERED_RUNS
from studio.server.pages.change_views import number_charts, table_of
from studio.server.pages.visit import Member, Visit, whole_number

router = APIRouter()


@router.get("/wrappers/{wrapper_id}/changes")
def changes_page(visit: Member, wrapper_id: Id) -> Response:
    return changes_tab(visit, wrapper_id)


def changes_tab(visit: Visit, wrapper_id: int, new_link: str = "") -> Response:
    entry, asked = visit.repository.wrappers.visible(visit.user, wrapper_id), visit.request.query_params
    history = visit.service.datasets.of(visit.user.id, entry.id)
    versions, comparison, table = history.versions(), None, None
    with visit.mistakes():
        if versions:
            comparison = _comparison(visit, entry.id)
            table = table_of(comparison, _where(asked), whole_number(asked.get("page", "")) or 1)
    return visit.page(
        "changes",
        entry=entry,
        versions=versions,
        offered=_offered(versions, comparison),
        comparison=comparison,
        table=table,
        keep_days=history.store.keep_days(history.owner),
        links=visit.repository.data_links.of(visit.user, entry.id),
        new_link=new_link,
        **_notices_form(visit, entry.id),
    )


@router.get("/wrappers/{wrapper_id}/changes/download")
def download_changes(visit: Member, wrapper_id: Id, format: FileFormat = "csv") -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    return changes_file(_comparison(visit, entry.id), _where(visit.request.query_params), entry.name, format)


@router.get("/wrappers/{wrapper_id}/changes/record")
def record_page(visit: Member, wrapper_id: Id) -> Response:
    """The record is named by its `row` among all the changes, from 1."""
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    comparison, row = _comparison(visit, entry.id), whole_number(visit.request.query_params.get("row", "")) or 1
    change = next(islice(comparison.changes, row - 1, None), None)
    if change is None:
        raise NotFound("there is no such change")
    version, columns = comparison.version, comparison.changes.identity.columns
    states = visit.service.datasets.of(visit.user.id, entry.id).store.history(version, change.record, columns)
    return visit.page(
        "record",
        entry=entry,
        comparison=comparison,
        names=[change.record.get(name) for name in columns],
        states=states,
        charts=number_charts(version.bucket, states),
    )


def saved_settings(visit: Visit, wrapper_id: int) -> NoticeSettings:
    """Return the user's settings for notices. Those that were sealed under another key must be typed again."""
    subscriptions = visit.repository.subscriptions
    subscription = subscriptions.get(visit.user.id, wrapper_id)
    try:
        if subscription:
            return subscriptions.settings_of(subscription)
    except StudioError as error:
        subscriptions.remark(visit.user.id, wrapper_id, str(error))
    return NoticeSettings(on_change=True, on_incomplete=True)


def _notices_form(visit: Visit, wrapper_id: int) -> dict[str, Any]:
    settings = saved_settings(visit, wrapper_id).shown()
    subscription = visit.repository.subscriptions.get(visit.user.id, wrapper_id)
    return {
        "notices": settings,
        "notice_faults": subscription.remark if subscription else "",
        "schemes": SERVER_SCHEMES,
    }


def _offered(versions: list[Version], comparison: Comparison | None) -> list[Version]:
    compared = (comparison.version, comparison.since) if comparison else ()
    return [*versions[:OFFERED_RUNS], *(one for one in versions[OFFERED_RUNS:] if one in compared)]


def _comparison(visit: Visit, wrapper_id: int) -> Comparison:
    since, to = (whole_number(visit.request.query_params.get(name, "")) for name in ("from", "to"))
    return visit.service.datasets.of(visit.user.id, wrapper_id).compare(since, to)


def _where(asked: Mapping[str, str]) -> str:
    where = asked.get("where", "").strip()
    if len(where) > KEYWORD_LENGTH:
        raise StudioError(f"a condition holds at most {KEYWORD_LENGTH:,} characters")
    return where
