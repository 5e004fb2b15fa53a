"""XML, in the shape that the exported stylesheet gives."""

import re
from collections.abc import Iterable
from typing import Any, BinaryIO

from lxml import etree

from studio.model import Property, file_name
from studio.output.flat import Record

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_xml(records: Iterable[Record], bucket: Property, stream: BinaryIO) -> None:
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<{bucket.file_name}>\n'.encode())
    for record in records:
        item = _element("item", record)
        etree.indent(item, level=1)
        stream.write(b"  " + etree.tostring(item, encoding="utf-8") + b"\n")
    stream.write(f"</{bucket.file_name}>\n".encode())


def _element(name: str, value: Any) -> etree._Element:
    element = etree.Element(file_name(name))
    if isinstance(value, dict):
        element.extend([_element(key, item) for key, item in value.items() if item is not None])
    elif isinstance(value, list):
        element.extend([_element("item", item) for item in value])
    elif value is not None:
        element.text = _NOT_XML.sub("\ufffd", str(value).lower() if isinstance(value, bool) else str(value))
    return element
