"""The XML Schema and the JSON Schema of a wrapper's results."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from lxml import etree
from lxml.builder import ElementMaker

from studio.model import (
    SOURCE,
    Property,
    Wrapper,
    file_field,
    file_name,
    finished_fields,
    keyword_field,
    keyword_names,
    own_properties,
    walk,
)

_NAMESPACE = "http://www.w3.org/2001/XMLSchema"
xs = ElementMaker(namespace=_NAMESPACE, nsmap={"xs": _NAMESPACE})
_XML_TYPES = {"integer": "xs:integer", "number": "xs:double", "money": "xs:double", "date": "date"}
_XML_TYPES |= {"boolean": "xs:boolean"}
_JSON_TYPES = {"integer": "integer", "number": "number", "money": "number", "boolean": "boolean"}
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9:.]+(Z|[+\-][0-9:]+)?)?"


def is_typed(wrapper: Wrapper) -> bool:
    """Whether raw results, which are all text, need schemas of their own."""
    return any(prop.value_type in _XML_TYPES for _, prop in walk(wrapper.buckets))


def result_buckets(wrapper: Wrapper) -> list[Property]:
    """Each bucket's finished records, with the fields that a run's options may add. Only keys are sure to be there."""
    found = []
    for bucket in wrapper.buckets:
        own = tuple(map(_without_followed_keys, own_properties(replace(wrapper, buckets=(bucket,)))))
        names = {prop.file_name for _, prop in walk(own)}
        links = [prop for _, prop in walk(own) if prop.value_type in ("link", "image")]
        downloads = [link.name for link in links if file_name(file_field(link)) not in names]
        added = (*SOURCE, *(Property(name=keyword_field(name)) for name in keyword_names(wrapper)))
        fields = (*finished_fields(own, downloads), *(prop for prop in added if prop.file_name not in names))
        found.append(Property(name=bucket.name, children=fields))
    return found


def _without_followed_keys(prop: Property, followed: bool = False) -> Property:
    """A record stands even if a page that it leads to fails."""
    children = tuple(_without_followed_keys(child, followed) for child in prop.children)
    follow = tuple(_without_followed_keys(one, True) for one in prop.follow)
    return replace(prop, key=prop.key and not followed, children=children, follow=follow)


def xml_schema(buckets: Iterable[Property], raw: bool) -> etree._Element:
    roots = [xs.element(_items([_xml_record(one, raw)]), name=one.file_name) for one in buckets]
    date = xs.simpleType(xs.restriction(xs.pattern(value=_DATE), base="xs:string"), name="date")
    return xs.schema(*roots, *([] if raw else [date]))


def _items(content: list[etree._Element], **typed: str) -> etree._Element:
    return xs.complexType(xs.sequence(xs.element(*content, name="item", minOccurs="0", maxOccurs="unbounded", **typed)))


def _xml_record(container: Property, raw: bool) -> etree._Element:
    return xs.complexType(xs.all(*(_xml_field(one, raw) for one in container.children)))


def _xml_field(prop: Property, raw: bool) -> etree._Element:
    content = [_xml_record(prop, raw)] if prop.children else []
    typed = {} if prop.children else {"type": "xs:string" if raw else _XML_TYPES.get(prop.value_type, "xs:string")}
    if prop.is_list and typed.get("type", "xs:string") != "xs:string":  # One of several linked pages may lack it.
        blank = xs.simpleType(xs.restriction(xs.length(value="0"), base="xs:string"))
        content, typed = [xs.simpleType(xs.union(blank, memberTypes=typed["type"]))], {}
    if prop.is_list:
        content, typed = [_items(content, **typed)], {}
    return xs.element(*content, name=prop.file_name, **typed, minOccurs=str(int(prop.key)))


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
    fields = container.children
    return {
        "type": "object",
        "properties": {one.file_name: _json_field(one, raw) for one in fields},
        "required": [one.file_name for one in fields if one.key],
        "additionalProperties": False,
    }


def _json_field(prop: Property, raw: bool) -> dict[str, Any]:
    kind = "text" if raw else prop.value_type
    schema = _json_record(prop, raw) if prop.children else {"type": _JSON_TYPES.get(kind, "string")}
    if kind == "date" and not prop.children:
        schema["pattern"] = f"^{_DATE}$"
    if prop.is_list:
        return {"type": "array", "items": _or_null(schema)}  # One of several linked pages may lack the value.
    return schema if prop.key else _or_null(schema)


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    return {**schema, "type": [schema["type"], "null"]}
