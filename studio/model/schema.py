"""The wrapper file's JSON Schema, derived from the model. `python -m studio.model.schema` prints it."""

import json
from dataclasses import is_dataclass
from typing import Any, Literal, get_args, get_origin

from studio.model.codec import choices, hints, required
from studio.model.formats import FORMATS, Schema
from studio.model.wrapper import Wrapper

_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number"}


def wrapper_schema() -> Schema:
    definitions: Schema = {}
    root = _object(Wrapper, definitions)
    root["properties"] = {"$schema": {"type": "string"}, "format": {"enum": list(FORMATS)}, **root["properties"]}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Wrapper Studio wrapper"}
    return head | root | {"required": ["format"], "$defs": dict(sorted(definitions.items()))}


def _object(kind: Any, definitions: Schema) -> Schema:
    properties = {name: _annotation(hint, definitions) for name, hint in hints(kind).items()}
    needs = {"required": required(kind)} if required(kind) else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


def _annotation(hint: Any, definitions: Schema) -> Schema:
    allowed = [_choice(choice, definitions) for choice in choices(hint)]
    return allowed[0] if len(allowed) == 1 else {"anyOf": allowed}


def _choice(kind: Any, definitions: Schema) -> Schema:
    if get_origin(kind) is Literal:
        return {"enum": list(get_args(kind))}
    if get_origin(kind) is tuple:
        return {"type": "array", "items": _annotation(get_args(kind)[0], definitions)}
    if not (is_dataclass(kind) and isinstance(kind, type)):
        return {"type": _TYPES[kind]}
    if kind.__name__ not in definitions:
        definitions[kind.__name__] = {}  # A property holds properties.
        definitions[kind.__name__] = _object(kind, definitions)
    return {"$ref": f"#/$defs/{kind.__name__}"}


if __name__ == "__main__":
    print(json.dumps(wrapper_schema(), indent=2))
