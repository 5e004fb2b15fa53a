"""Pages: the forms of the Changes tab, for notices, read-only links and how long versions are kept."""

from fastapi import APIRouter, Response

from studio.crawl import parse_change_condition
from studio.errors import StudioError
from studio.notices import NoticeSettings
from studio.repository.tables import Entry
from studio.server.delivery.notifying import send_trial
from studio.server.dependencies import Id
from studio.server.limits import NOTICES_SECONDS
from studio.server.pages.changes import changes_tab, saved_settings
from studio.server.pages.visit import Member, Visit
from studio.wording import counted

router = APIRouter()


@router.post("/wrappers/{wrapper_id}/changes/notices")
def save_notices(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    with visit.mistakes():
        settings = _typed_settings(visit).restored(saved_settings(visit, entry.id))
        if settings.condition:
            _check_condition(visit, entry, settings.condition)
        visit.repository.subscriptions.put(visit.user.id, entry.id, settings, _server_url(visit))
        said = _test(visit, entry, settings) if visit.field("test") else "The notices are saved."
        return visit.go(f"/wrappers/{entry.id}/changes", said)
    return changes_tab(visit, wrapper_id)


@router.post("/wrappers/{wrapper_id}/changes/links")
def make_link(visit: Member, wrapper_id: Id) -> Response:
    entry, link = visit.repository.wrappers.visible(visit.user, wrapper_id), ""
    with visit.mistakes():
        version = visit.service.datasets.of(visit.user.id, entry.id).version(visit.number("run"))
        key = visit.repository.data_links.issue(visit.user, entry, version.dataset)
        link = f"{_server_url(visit)}/api/links/{key}"
    return changes_tab(visit, wrapper_id, link)


@router.post("/links/{link_id}/revoke")
def revoke_link(visit: Member, link_id: Id) -> Response:
    wrapper_id = visit.repository.data_links.revoke(visit.user, link_id)
    return visit.go(f"/wrappers/{wrapper_id}/changes", "The link no longer works.")


@router.post("/wrappers/{wrapper_id}/changes/keep")
def set_retention(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    history = visit.service.datasets.of(visit.user.id, entry.id)
    with visit.mistakes():
        days = 0 if visit.text("days") == "0" else visit.number("days")
        if days is None:
            raise StudioError("give a number of days")
        if days < history.store.keep_days(history.owner) and not visit.confirmed:
            return visit.ask(f"what is kept of runs older than {counted(days, 'day')} would be deleted for good")
        history.store.set_keep_days(history.owner, days)
        return visit.go(f"/wrappers/{entry.id}/changes", f"Changes are kept for {counted(days, 'day')}.")
    return changes_tab(visit, wrapper_id)


@router.post("/wrappers/{wrapper_id}/changes/clear")
def clear_history(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    if not visit.confirmed:
        return visit.ask(f"your history of changes of {entry.name} would be deleted for good")
    history = visit.service.datasets.of(visit.user.id, entry.id)
    history.store.clear(history.owner)
    return visit.go(f"/wrappers/{entry.id}/changes", "The history is cleared.")


def _typed_settings(visit: Visit) -> NoticeSettings:
    return NoticeSettings(
        email=tuple(visit.text("email").replace(",", " ").replace(";", " ").split()),
        webhook=visit.text("webhook"),
        services=tuple(visit.field("services").split()),
        on_change=bool(visit.field("on_change")),
        condition=visit.text("condition"),
        on_incomplete=bool(visit.field("on_incomplete")),
    )


def _check_condition(visit: Visit, entry: Entry, condition: str) -> None:
    """Only a run knows the properties that linked wrappers add."""
    runs = visit.repository.runs.of(visit.user, wrapper_id=entry.id, version=entry.version, limit=1)
    parse_change_condition(condition, visit.service.bucket_of(runs[0] if runs else entry))


def _test(visit: Visit, entry: Entry, settings: NoticeSettings) -> str:
    """Send a test, and return what to say if it went well. Faults are kept, and shown as those of any notice."""
    if not settings.channels:
        raise StudioError("there is nobody to tell; give an e-mail address, a webhook or a service")
    pool = visit.service.dispatcher.pools["query"]
    faults = pool.call(send_trial, entry, settings, _server_url(visit), doing="A notice", seconds=NOTICES_SECONDS)
    visit.repository.subscriptions.remark(visit.user.id, entry.id, " ".join(faults))
    return "" if faults else "The notices are saved, and a test was sent."


def _server_url(visit: Visit) -> str:
    return str(visit.request.base_url).rstrip("/")
