"""The web pages. They are rendered here, and use no script and no outside asset."""

from fastapi import APIRouter

from studio.server.pages import account, administration, health, runs, schedules, search, signing_in, wrappers

router = APIRouter(include_in_schema=False)
for part in (signing_in, wrappers, search, runs, schedules, health, account, administration):
    router.include_router(part.router)
