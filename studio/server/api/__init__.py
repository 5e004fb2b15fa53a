"""The REST API. It takes bearer tokens and never cookies, so another site cannot call it as a user."""

from fastapi import APIRouter

from studio.server.api import accounts, changes, health, queries, runs, schedules, wrappers
from studio.server.api.schemas import Refusal

_REFUSAL = {
    "description": "The request was refused",
    "content": {"application/json": {"schema": Refusal.model_json_schema()}},
}

router = APIRouter(prefix="/api", responses={"4XX": _REFUSAL, "503": _REFUSAL | {"description": "The server is busy"}})
for part in (wrappers, queries, runs, changes, schedules, health, accounts):
    router.include_router(part.router)
