"""Pages: the API's operations, each with its parameters and an example to paste into a shell."""

import json
import re
import shlex
from typing import Any, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from studio.repository.tables import Entry
from studio.server.pages.visit import Member, Visit

router = APIRouter()
Json = dict[str, Any]
_SAMPLES = {"string": "text", "integer": 1, "boolean": True}
_AUTHORIZED = 'curl -H "Authorization: Bearer $TOKEN"'


class Input(NamedTuple):
    """A parameter in the address, or a field of the body."""

    name: str
    place: str
    type: str
    required: bool
    description: str
    example: Any


class Operation(NamedTuple):
    method: str
    path: str
    summary: str
    description: str
    inputs: list[Input]
    example: str


@router.get("/reference")
def reference_page(visit: Member) -> Response:
    described = visit.request.app.openapi()
    groups: dict[str, list[Operation]] = {}
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            inputs = _inputs(operation, described["components"]["schemas"])
            example = _example(method.upper(), f"{visit.request.base_url}{path[1:]}", operation, inputs)
            found = Operation(method, path, operation["summary"], operation.get("description", ""), inputs, example)
            groups.setdefault(operation["tags"][0], []).append(found)
    runs = visit.repository.runs.of(visit.user, user_id=visit.user.id, limit=1)
    entries = [run.entry for run in runs] or visit.repository.wrappers.search(visit.user)
    variables = {"WRAPPER_ID": entries[0].id if entries else 1, "RUN_ID": runs[0].id if runs else 1, "NUMBER": 1}
    return visit.page("reference", groups=groups, variables=variables)


def query_example(visit: Visit, entry: Entry) -> str:
    """A command that queries this wrapper, with the user's last keywords that found something."""
    inputs = visit.service.inputs_of(entry)
    runs = visit.repository.runs.of(visit.user, wrapper_id=entry.id, user_id=visit.user.id)
    has_start = bool(visit.repository.versions.wrapper(entry.id, entry.version).start)
    needed = {} if has_start else dict.fromkeys(inputs.required, "WORDS")
    keywords = next((run.keywords for run in runs if run.records and not run.urls), needed)
    address = f"{visit.request.base_url}api/wrappers/{entry.id}/query?{urlencode(keywords | {'format': 'csv'})}"
    return f"{_AUTHORIZED} {shlex.quote(address)}"


def _inputs(operation: Json, schemas: Json) -> list[Input]:
    parameters = [one for one in operation.get("parameters", ()) if one["in"] == "query"]
    inputs = [_input(one["name"], "query", one["schema"], one["required"]) for one in parameters]
    if reference := _body(operation).get("schema", {}).get("$ref"):
        body = schemas[reference.rpartition("/")[2]]
        required = body.get("required", ())
        inputs += [_input(name, "body", schema, name in required) for name, schema in body["properties"].items()]
    return inputs


def _input(name: str, place: str, schema: Json, required: bool) -> Input:
    own = schema.get("anyOf", [schema])[0]
    kind = ", ".join(own["enum"]) if "enum" in own else own.get("type", "")
    example = schema.get("examples", [_SAMPLES.get(kind) if required else None])[0]
    return Input(name, place, kind, required, schema.get("description", ""), example)


def _body(operation: Json) -> Json:
    return dict(operation.get("requestBody", {}).get("content", {}).get("application/json", {}))


def _example(method: str, address: str, operation: Json, inputs: list[Input]) -> str:
    """The curl command. Ids are shell variables, so that nothing is deleted by pasting alone."""
    given = [one for one in inputs if one.example is not None]
    address = re.sub(r"{(\w+)}", lambda found: f"${found[1].upper()}", address)
    query = urlencode({one.name: one.example for one in given if one.place == "query"})
    parts = [
        _AUTHORIZED,
        *([] if method == "GET" else ["-X", method]),
        f'"{address}?{query}"' if query else f'"{address}"',
    ]
    if body := _body(operation):
        content = body.get("example") or {one.name: one.example for one in given if one.place == "body"}
        parts += ["-H 'Content-Type: application/json' -d", shlex.quote(json.dumps(content))]
    is_binary = "application/zip" in operation["responses"].get("200", {}).get("content", {})
    return " ".join([*parts, "-o rules.zip"] if is_binary else parts)
