"""The web pages. They are rendered here, work without scripts, and use no outside asset."""

from fastapi import APIRouter

from studio.server.pages import (
    account,
    administration,
    changes,
    delivery,
    health,
    home,
    reference,
    runs,
    schedules,
    search,
    signing_in,
    wrappers,
)

router = APIRouter(include_in_schema=False)
for part in (
    signing_in,
    home,
    wrappers,
    search,
    runs,
    changes,
    delivery,
    schedules,
    health,
    account,
    reference,
    administration,
):
    router.include_router(part.router)
