"""The records in a stylesheet's result."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from studio.extract import Record
from studio.model import Property, unique_name
from studio.stylesheet.result_shape import Node, Shape


class ResultReader:
    def __init__(self, root: Shape) -> None:
        kinds = [one for one in root.inner.values() if not one.tag.startswith("@")]
        sole = (
            kinds[0] if len(kinds) == 1 and (kinds[0].tag == "item" or (kinds[0].repeats and kinds[0].inner)) else None
        )
        self._record = sole or root
        self._listed = sole is not None
        self._taken: list[str] = []
        self.bucket = Property(name=unique_name(root.tag), xpath=".", many=True, children=self._fields(self._record))

    def _fields(self, shape: Shape) -> tuple[Property, ...]:
        if shape.inner and shape.has_text and all(tag.startswith("@") for tag in shape.inner):
            shape.inner["."] = Shape(".")
        return tuple(map(self._property, shape.inner.values()))

    def _property(self, shape: Shape) -> Property:
        shape.name = unique_name("text" if shape.tag == "." else shape.tag.lstrip("@"), self._taken)
        self._taken.append(shape.name)
        many = shape.repeats or shape.items is not None
        return Property(name=shape.name, xpath=".", many=many, children=self._fields(shape.items or shape))

    def records(self, root: Node) -> tuple[list[Record], list[str]]:
        """Also the names of the elements that no column foresaw."""
        strangers: dict[str, None] = {}
        found = (
            self._values(root, self._record, strangers)
            if self._listed
            else [self._value(root, self._record, strangers)]
        )
        return [one if isinstance(one, dict) else {self.bucket.name: one} for one in found if one], list(strangers)

    def _values(self, parent: Node, shape: Shape, strangers: dict[str, None]) -> list[Any]:
        found = (self._value(element, shape, strangers) for element in parent.iterchildren(f"{{*}}{shape.tag}"))
        return [value for value in found if value is not None]

    def _value(self, element: Node, shape: Shape, strangers: dict[str, None]) -> Any:
        """None for a blank text or record."""
        if shape.items:
            return self._values(element, shape.items, strangers)
        if not shape.inner:
            return _content(element)
        record = {inner.name: self._field(element, inner, strangers) for inner in shape.inner.values()}
        for stranger in _strangers(element, shape):
            strangers[name := etree.QName(stranger).localname] = None
            record.setdefault(name, _content(stranger))
        return record if any(record.values()) else None

    def _field(self, parent: Node, shape: Shape, strangers: dict[str, None]) -> Any:
        if shape.tag == ".":
            return _content(parent)
        if shape.tag.startswith("@"):
            return parent.get(shape.tag[1:], "").strip() or None
        values = self._values(parent, shape, strangers)
        if shape.items:
            return [item for items in values for item in items]
        if len(values) > 1 and not shape.repeats and not shape.inner:  # The stylesheet wrote the element twice.
            return "\n".join(values)
        return values if shape.repeats else next(iter(values), None)


def _strangers(element: Node, shape: Shape) -> Iterator[Node]:
    return (child for child in element.iterchildren("*") if etree.QName(child).localname not in shape.inner)


def _content(element: Node) -> str | None:
    """Its text; as HTML where the stylesheet copied elements into it."""
    inner = (etree.tostring(child, method="html", encoding="unicode") for child in element)
    return ((element.text or "") + "".join(inner)).strip() or None
