"""API: the repository of wrappers."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import AliasPath, Field

from studio import extract, model
from studio.output import as_in_files
from studio.repository.limits import LARGEST_ID
from studio.server import downloads
from studio.server.api.callers import Caller
from studio.server.api.schemas import Confirmed, Count, Given, Records, Shown, Text, Time
from studio.server.dependencies import Id, Served
from studio.storage import public_copy

router = APIRouter(prefix="/wrappers", tags=["Wrappers"])
_EXAMPLE = {"format": 1, "name": "books", "buckets": [{"name": "page", "children": [{"name": "title", "css": "h1"}]}]}
WRAPPER_BODY = {
    "requestBody": {
        "required": True,
        "description": "The wrapper file",
        "content": {"application/json": {"schema": {"type": "object", "required": ["format"]}, "example": _EXAMPLE}},
    }
}
Number = Annotated[int, Query(ge=1, le=LARGEST_ID)]


class Entry(Shown):
    id: int
    name: str
    description: str
    owner: str = Field(validation_alias=AliasPath("owner", "name"))
    shared: bool
    version: int
    sites: list[str]
    properties: list[str]
    browser: bool
    health: str
    updated: Time


class Described(Entry):
    keywords: dict[str, str | None] = Field(description="Each keyword with its default.")
    required: list[str] = Field(description="The keywords that a search needs.")
    secrets: list[str]


class Version(Shown):
    number: int
    note: str
    author: str
    created: Time


class Changes(Given):
    name: Text | None = None
    description: Text | None = Field(None, examples=["New books and their prices"])
    shared: bool | None = None


class Address(Given):
    url: Text = Field(examples=["https://shop.example/books"])


class Discovered(Shown):
    wrapper: dict[str, Any] = Field(description="Not saved yet: deploy it.")
    records: Records


class RollBack(Given):
    version: Count


class Secret(Given):
    name: Text
    value: str = Field(description="An empty one removes the secret.")


async def _body(request: Request, _: Caller) -> bytes:
    return await request.body()


def _wrapper(body: Annotated[bytes, Depends(_body)]) -> model.Wrapper:
    wrapper = model.loads(body)
    extract.check(wrapper)
    return wrapper


Sent = Annotated[model.Wrapper, Depends(_wrapper)]


@router.get("", response_model=list[Entry])
def find_wrappers(
    service: Served, user: Caller, q: Text = "", name: Text = "", site: Text = "", property: Text = ""
) -> Any:
    """`q` is sought in names, sites and properties alike."""
    return service.repository.wrappers.search(user, q, name=name, site=site, prop=property)


@router.post("", status_code=201, response_model=Entry, openapi_extra=WRAPPER_BODY)
def deploy_a_wrapper(
    service: Served, user: Caller, wrapper: Sent, note: Text = "", confirmed: Confirmed = False
) -> Any:
    """If you have a wrapper of that name, this becomes its next version."""
    return service.repository.wrappers.register(user, wrapper, note, confirmed=confirmed)


@router.post("/discover", response_model=Discovered)
def discover_a_table(service: Served, user: Caller, given: Address) -> Any:
    """Find the main list at an address, with no example."""
    wrapper, records = service.discover(user, given.url)
    return {"wrapper": model.to_json(public_copy(wrapper)), "records": list(as_in_files(records, wrapper.buckets[0]))}


@router.get("/{wrapper_id}", response_model=Described)
def describe_a_wrapper(service: Served, user: Caller, wrapper_id: Id) -> Any:
    entry = service.repository.wrappers.visible(user, wrapper_id)
    inputs = service.inputs_of(entry)
    return Described.model_construct(**dict(Entry.model_validate(entry)), **inputs._asdict())


@router.patch("/{wrapper_id}", response_model=Entry)
def rename_describe_or_share(
    service: Served, user: Caller, wrapper_id: Id, given: Changes, confirmed: Confirmed = False
) -> Any:
    """Sharing takes linked wrappers along. Making it private pauses other users' schedules."""
    return service.repository.wrappers.change(user, wrapper_id, **given.model_dump(), confirmed=confirmed)


@router.delete("/{wrapper_id}", status_code=204)
def delete_a_wrapper(service: Served, user: Caller, wrapper_id: Id, confirmed: Confirmed = False) -> None:
    """Its versions, runs, schedules and history go with it."""
    service.delete(user, wrapper_id, confirmed)


@router.get("/{wrapper_id}/versions", response_model=list[Version])
def list_versions(service: Served, user: Caller, wrapper_id: Id) -> Any:
    return service.repository.versions.of(service.repository.wrappers.visible(user, wrapper_id).id)


@router.post("/{wrapper_id}/versions", status_code=201, response_model=Entry, openapi_extra=WRAPPER_BODY)
def add_a_version(service: Served, user: Caller, wrapper_id: Id, wrapper: Sent, note: Text = "") -> Any:
    return service.repository.wrappers.revise(user, wrapper_id, wrapper, note)


@router.get("/{wrapper_id}/versions/{number}")
def download_a_wrapper_file(service: Served, user: Caller, wrapper_id: Id, number: Id) -> Response:
    return downloads.wrapper_file(service.wrapper(user, wrapper_id, number))


@router.get(
    "/{wrapper_id}/versions/{number}/rules",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
def download_rule_files(service: Served, user: Caller, wrapper_id: Id, number: Id) -> Response:
    return downloads.rule_files(service.wrapper(user, wrapper_id, number))


@router.get("/{wrapper_id}/diff", response_class=PlainTextResponse)
def compare_two_versions(service: Served, user: Caller, wrapper_id: Id, old: Number, new: Number) -> PlainTextResponse:
    return PlainTextResponse("".join(f"{line}\n" for line in service.diff(user, wrapper_id, old, new)))


@router.post("/{wrapper_id}/rollback", response_model=Entry)
def roll_back(service: Served, user: Caller, wrapper_id: Id, given: RollBack) -> Any:
    """That version's content becomes a new version."""
    return service.repository.wrappers.roll_back(user, wrapper_id, given.version)


@router.put("/{wrapper_id}/secrets", status_code=204)
def store_a_secret(service: Served, user: Caller, wrapper_id: Id, given: Secret) -> None:
    """Only your own runs of this wrapper use it, and it is never given back."""
    service.store_secret(user, wrapper_id, given.name, given.value)
