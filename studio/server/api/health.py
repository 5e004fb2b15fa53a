"""API: verdicts and repairs."""

from typing import Any

from fastapi import APIRouter

from studio.server.api.callers import Caller
from studio.server.api.schemas import Shown, Time
from studio.server.dependencies import Id, Served

router = APIRouter(tags=["Health"])


class Scored(Shown):
    time: Time
    scores: dict[str, int]


class Health(Shown):
    state: str
    reasons: list[str]
    runs: list[Scored]


class Change(Shown):
    name: str
    outcome: str
    confidence: float
    old_rule: str
    new_rule: str
    old_values: list[str]
    new_values: list[str]
    note: str


class Repair(Shown):
    id: int
    wrapper_id: int
    version: int
    url: str
    state: str
    created: Time
    changes: list[Change]


@router.get("/wrappers/{wrapper_id}/health", response_model=Health)
def show_verdict_and_scores(service: Served, user: Caller, wrapper_id: Id) -> Any:
    verdict, runs = service.health(service.repository.wrappers.editable(user, wrapper_id))
    scored = [{"time": run.time, "scores": {test: one.value for test, one in run.scores.items()}} for run in runs]
    return {"state": verdict.state, "reasons": verdict.reasons, "runs": scored}


@router.get("/repairs", response_model=list[Repair])
def list_repairs(service: Served, user: Caller) -> Any:
    return service.repository.repairs.of(user)


@router.post("/repairs/{repair_id}/accept", response_model=Repair)
def accept_a_repair(service: Served, user: Caller, repair_id: Id) -> Any:
    """The repaired wrapper is tried on the live site, and becomes a new version. One that no longer fits gives 409."""
    return service.accept_repair(user, repair_id)


@router.post("/repairs/{repair_id}/reject", response_model=Repair)
def reject_a_repair(service: Served, user: Caller, repair_id: Id) -> Any:
    return service.repository.repairs.reject(user, repair_id)
