"""The XML Schema and the JSON Schema of a wrapper's results."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from lxml import etree
from lxml.builder import ElementMaker

from studio.model import Property, Wrapper, walk
from studio.output.flat import fields_of

_NAMESPACE = "http://www.w3.org/2001/XMLSchema"
xs = ElementMaker(namespace=_NAMESPACE, nsmap={"xs": _NAMESPACE})
_XML_TYPES = {"integer": "xs:integer", "number": "xs:double", "money": "xs:double", "date": "date"}
_JSON_TYPES = {"integer": "integer", "number": "number", "money": "number"}
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9:.]+(Z|[+\-][0-9:]+)?)?"


def is_typed(wrapper: Wrapper) -> bool:
    """Whether raw results, which are all text, need schemas of their own."""
    return any(prop.value_type in _XML_TYPES for _, prop in walk(wrapper.buckets))


def xml_schema(buckets: Iterable[Property], raw: bool) -> etree._Element:
    roots = [xs.element(_items([_xml_record(one, raw)]), name=one.file_name) for one in buckets]
    date = xs.simpleType(xs.restriction(xs.pattern(value=_DATE), base="xs:string"), name="date")
    return xs.schema(*roots, *([] if raw else [date]))


def _items(content: list[etree._Element], **typed: str) -> etree._Element:
    return xs.complexType(xs.sequence(xs.element(*content, name="item", minOccurs="0", maxOccurs="unbounded", **typed)))


def _xml_record(container: Property, raw: bool) -> etree._Element:
    return xs.complexType(xs.all(*(_xml_field(one, _is_sure(one, container), raw) for one in fields_of(container))))


def _xml_field(prop: Property, sure: bool, raw: bool) -> etree._Element:
    content = [_xml_record(prop, raw)] if prop.children else []
    typed = {} if prop.children else {"type": "xs:string" if raw else _XML_TYPES.get(prop.value_type, "xs:string")}
    if prop.is_list:
        content, typed = [_items(content, **typed)], {}
    return xs.element(*content, name=prop.file_name, **typed, minOccurs=str(int(sure)))


def json_schema(title: str, buckets: Iterable[Property], raw: bool) -> dict[str, Any]:
    """It takes one record, as in JSON Lines, or a list of them, as in a JSON file."""
    records = {bucket.file_name: _json_record(bucket, raw) for bucket in buckets}
    one = [{"$ref": f"#/$defs/{quote(name)}"} for name in records]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": title,
        "anyOf": [*({"type": "array", "items": record} for record in one), *one],
        "$defs": records,
    }


def _json_record(container: Property, raw: bool) -> dict[str, Any]:
    fields = fields_of(container)
    return {
        "type": "object",
        "properties": {one.file_name: _json_field(one, _is_sure(one, container), raw) for one in fields},
        "required": [one.file_name for one in fields if _is_sure(one, container)],
        "additionalProperties": False,
    }


def _json_field(prop: Property, sure: bool, raw: bool) -> dict[str, Any]:
    kind = "text" if raw else prop.value_type
    schema = _json_record(prop, raw) if prop.children else {"type": _JSON_TYPES.get(kind, "string")}
    if kind == "date" and not prop.children:
        schema["pattern"] = f"^{_DATE}$"
    if prop.is_list:
        schema = {"type": "array", "items": schema}
    return schema if sure else {**schema, "type": [schema["type"], "null"]}


def _is_sure(prop: Property, container: Property) -> bool:
    """A key on a followed page is not: its record stands even if that page fails."""
    return prop.key and prop in container.children
