"""API: runs by the clock."""

from typing import Any

from fastapi import APIRouter
from pydantic import Field

from studio.server.api.callers import Caller
from studio.server.api.schemas import Asked, Asking, Text, Time
from studio.server.dependencies import Id, Served

router = APIRouter(tags=["Schedules"])


class NewSchedule(Asking):
    cron: Text = Field(examples=["30 6 * * 1-5"])
    zone: Text = Field("UTC", examples=["Europe/Paris"])


class Changes(Asking):
    """Only the fields that are sent change."""

    cron: Text = ""
    zone: Text = ""
    paused: bool = Field(False, examples=[True])


class Schedule(Asked):
    id: int
    cron: str
    zone: str
    due: Time
    paused: bool
    remark: str
    last_run_id: int | None


@router.post("/wrappers/{wrapper_id}/schedules", status_code=201, response_model=Schedule)
def add_a_schedule(service: Served, user: Caller, wrapper_id: Id, given: NewSchedule) -> Any:
    return service.schedule(user, wrapper_id, given.cron, given.zone, given.ask())


@router.get("/schedules", response_model=list[Schedule])
def list_schedules(service: Served, user: Caller) -> Any:
    return service.repository.schedules.of(user)


@router.patch("/schedules/{schedule_id}", response_model=Schedule)
def change_a_schedule(service: Served, user: Caller, schedule_id: Id, given: Changes) -> Any:
    return service.reschedule(user, schedule_id, **given.model_dump(exclude_unset=True))


@router.delete("/schedules/{schedule_id}", status_code=204)
def delete_a_schedule(service: Served, user: Caller, schedule_id: Id) -> None:
    service.repository.schedules.delete(user, schedule_id)
