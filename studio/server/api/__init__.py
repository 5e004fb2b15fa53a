"""The REST API. It takes bearer tokens and never cookies, so another site cannot call it as a user."""

from fastapi import APIRouter

from studio.server.api import accounts, health, queries, runs, schedules, wrappers
from studio.server.api.schemas import Refusal

router = APIRouter(prefix="/api", responses={"4XX": {"model": Refusal, "description": "The request was refused"}})
for part in (wrappers, queries, runs, schedules, health, accounts):
    router.include_router(part.router)
