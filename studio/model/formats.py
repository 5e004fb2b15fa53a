"""The format number of a wrapper file: the lowest whose reader can read it.

Format 1 is described by a frozen schema. A file that uses a field, choice or type outside that schema has format 2, so
a new field of the model needs no mark. Only what the schema cannot show is listed here, in `_is_refused_by_format_1`.
"""

import json
from functools import cache
from typing import Any

from studio.model.masks import is_mask
from studio.model.property import Property, every_property
from studio.model.tokens import secret_places
from studio.model.wrapper import Wrapper

NEWEST_FORMAT = 2
FORMATS = tuple(range(1, NEWEST_FORMAT + 1))
Schema = dict[str, Any]
_JSON_TYPES = {"string": (str,), "boolean": (bool,), "integer": (int,), "number": (int, float)}


def lowest_format(wrapper: Wrapper, encoded: dict[str, Any]) -> int:
    """The format number for `wrapper`, whose fields as JSON values are `encoded`."""
    properties = list(every_property(wrapper.buckets))
    is_misread = secret_places(wrapper) or any(map(_has_masks, properties))
    is_refused = any(map(_is_refused_by_format_1, properties)) or not _fits(encoded, _format_1_schema())
    return 2 if is_refused or is_misread else 1


def _has_masks(prop: Property) -> bool:
    """Whether its memory holds masks, which the reader of format 1 would take for the values themselves."""
    return prop.memory is not None and any(map(is_mask, prop.memory.texts))


def _is_refused_by_format_1(prop: Property) -> bool:
    """Whether the property combines fields of format 1 in a way that its reader refuses."""
    return prop.case == "list" and not (prop.expression or prop.grammar)


@cache
def _format_1_schema() -> Schema:
    from importlib.resources import files

    schema: Schema = json.loads((files("studio.resources") / "schemas" / "wrapper-1.schema.json").read_bytes())
    return schema


def _fits(value: Any, schema: Schema) -> bool:
    """Whether a JSON value is valid under a part of the schema of format 1."""
    if "$ref" in schema:
        return _fits(value, _format_1_schema()["$defs"][schema["$ref"].rpartition("/")[2]])
    if "anyOf" in schema:
        return any(_fits(value, choice) for choice in schema["anyOf"])
    if "enum" in schema:
        return value in schema["enum"]
    if schema["type"] == "array":
        return isinstance(value, list) and all(_fits(item, schema["items"]) for item in value)
    if schema["type"] == "object":
        return isinstance(value, dict) and _fields_fit(value, schema)
    return type(value) in _JSON_TYPES[schema["type"]]


def _fields_fit(value: dict[str, Any], schema: Schema) -> bool:
    known = schema["properties"]
    lacks_field = any(name not in value for name in schema.get("required", ()) if name != "format")
    return not lacks_field and all(name in known and _fits(item, known[name]) for name, item in value.items())
