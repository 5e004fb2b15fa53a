"""A property's other layouts, each completed from the property itself."""

from dataclasses import replace
from functools import lru_cache

from studio.model import Property


@lru_cache(maxsize=1024)
def other_layouts(prop: Property) -> tuple[Property, ...]:
    """The property's `otherwise`, each as a whole property that can be evaluated in its place."""
    return tuple(_completed(layout, prop) for layout in prop.otherwise)


def _completed(layout: Property, prop: Property) -> Property:
    """The layout with the property's name, type and children. A child that it does not map is missing."""
    own = {child.name: child for child in layout.children}
    children = tuple(
        replace(_completed(own.get(child.name) or _unmapped(child), child), many=child.many) for child in prop.children
    )
    return replace(
        layout,
        name=prop.name,
        type=prop.value_type,
        many=layout.many if prop.children else prop.many,
        decimal=layout.decimal or prop.decimal,
        date_order=layout.date_order or prop.date_order,
        language=layout.language or prop.language,
        hidden=layout.hidden or prop.hidden,
        struck=layout.struck or prop.struck,
        children=children,
    )


def _unmapped(prop: Property) -> Property:
    """A property of the same shape that matches nothing."""
    return Property(xpath="*[false()]", children=tuple(replace(_unmapped(c), name=c.name) for c in prop.children))
