"""Pages: schedules."""

from functools import cache
from zoneinfo import available_timezones

from fastapi import APIRouter, Response

from studio.repository.tables import Entry, Schedule
from studio.scheduling import cron_of, picked
from studio.server.dependencies import Id
from studio.server.pages.asking import ask_of
from studio.server.pages.visit import Member, Visit

router = APIRouter()
_zones = cache(lambda: sorted(available_timezones()))


@router.get("/schedules")
def schedules_page(visit: Member) -> Response:
    return visit.page("schedules", schedules=visit.repository.schedules.of(visit.user))


@router.get("/wrappers/{wrapper_id}/schedules")
def wrapper_schedules_page(visit: Member, wrapper_id: Id) -> Response:
    return _form_page(visit, visit.repository.wrappers.visible(visit.user, wrapper_id), None)


@router.post("/wrappers/{wrapper_id}/schedules")
def add(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    with visit.mistakes():
        cron, zone = cron_of(visit.text), visit.text("zone") or "UTC"
        visit.service.schedule(visit.user, wrapper_id, cron, zone, ask_of(visit, entry))
        return visit.go(f"/wrappers/{wrapper_id}/schedules", "The schedule is added.")
    return wrapper_schedules_page(visit, wrapper_id)


@router.get("/schedules/{schedule_id}")
def schedule_page(visit: Member, schedule_id: Id) -> Response:
    schedule = visit.repository.schedules.get(visit.user, schedule_id)
    return _form_page(visit, visit.repository.wrappers.visible(visit.user, schedule.wrapper_id), schedule)


@router.post("/schedules/{schedule_id}")
def change(visit: Member, schedule_id: Id) -> Response:
    schedule = visit.repository.schedules.get(visit.user, schedule_id)
    entry = visit.repository.wrappers.visible(visit.user, schedule.wrapper_id)
    with visit.mistakes():
        cron, zone = cron_of(visit.text), visit.text("zone") or "UTC"
        visit.service.reschedule(visit.user, schedule_id, cron=cron, zone=zone, **vars(ask_of(visit, entry)))
        return visit.go(f"/wrappers/{entry.id}/schedules", "The schedule is saved.")
    return schedule_page(visit, schedule_id)


@router.post("/schedules/{schedule_id}/pause")
def pause(visit: Member, schedule_id: Id) -> Response:
    with visit.mistakes():
        visit.service.reschedule(visit.user, schedule_id, paused=bool(visit.field("paused")))
        return visit.go("/schedules")
    return schedules_page(visit)


@router.post("/schedules/{schedule_id}/delete")
def delete(visit: Member, schedule_id: Id) -> Response:
    schedule = visit.repository.schedules.get(visit.user, schedule_id)
    if not visit.confirmed:
        return visit.ask(f"this schedule of {schedule.entry.name} would be deleted; pausing it keeps it")
    visit.repository.schedules.delete(visit.user, schedule_id)
    return visit.go("/schedules", "The schedule is deleted.")


def _form_page(visit: Visit, entry: Entry, editing: Schedule | None) -> Response:
    return visit.page(
        "wrapper_schedules",
        entry=entry,
        editing=editing,
        picked=picked(editing.cron if editing else "0 6 * * *"),
        schedules=visit.repository.schedules.of(visit.user, entry.id),
        inputs=visit.service.inputs_of(entry),
        zones=_zones(),
    )
