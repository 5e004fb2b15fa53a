"""What the routes of the API and of the pages both take."""

from typing import Annotated

from fastapi import Depends, Path, Request

from studio.repository.limits import LARGEST_ID
from studio.server.service import Service


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


Served = Annotated[Service, Depends(_service)]
Id = Annotated[int, Path(ge=1, le=LARGEST_ID)]
