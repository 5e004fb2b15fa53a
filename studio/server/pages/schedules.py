"""Pages: schedules."""

from functools import cache
from zoneinfo import available_timezones

from fastapi import APIRouter, Response

from studio.server.dependencies import Id
from studio.server.pages.asking import ask_of
from studio.server.pages.visit import Member

router = APIRouter()
_zones = cache(lambda: sorted(available_timezones()))


@router.get("/schedules")
def schedules_page(visit: Member) -> Response:
    return visit.page("schedules", schedules=visit.repository.schedules.of(visit.user))


@router.get("/wrappers/{wrapper_id}/schedules")
def wrapper_schedules_page(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    schedules, inputs = visit.repository.schedules.of(visit.user, wrapper_id), visit.service.inputs_of(entry)
    return visit.page("wrapper_schedules", entry=entry, schedules=schedules, inputs=inputs, zones=_zones())


@router.post("/wrappers/{wrapper_id}/schedules")
def add(visit: Member, wrapper_id: Id) -> Response:
    entry = visit.repository.wrappers.visible(visit.user, wrapper_id)
    with visit.mistakes():
        cron, zone = visit.text("cron"), visit.text("zone") or "UTC"
        visit.service.schedule(visit.user, wrapper_id, cron, zone, ask_of(visit, entry))
        return visit.go(f"/wrappers/{wrapper_id}/schedules", "The schedule is added.")
    return wrapper_schedules_page(visit, wrapper_id)


@router.post("/schedules/{schedule_id}/pause")
def pause(visit: Member, schedule_id: Id) -> Response:
    visit.repository.schedules.pause(visit.user, schedule_id, bool(visit.field("paused")))
    return visit.go("/schedules")


@router.post("/schedules/{schedule_id}/delete")
def delete(visit: Member, schedule_id: Id) -> Response:
    visit.repository.schedules.delete(visit.user, schedule_id)
    return visit.go("/schedules", "The schedule is deleted.")
