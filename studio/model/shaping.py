"""The fields of a finished record: the wrappers' own, then those that the run adds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from studio.errors import StudioError
from studio.model.names import unique_name
from studio.model.options import RunOptions
from studio.model.property import Property, walk
from studio.model.wrapper import Wrapper

SOURCE = (Property(name="source_url", type="link"), Property(name="source_time", type="date"))


def own_properties(wrapper: Wrapper) -> tuple[Property, ...]:
    """What the wrapper reads on its own page. A bucket with no children is its record's one property."""
    if not wrapper.buckets:
        return ()
    bucket = wrapper.buckets[0]
    return bucket.children or (replace(bucket, many=False, block=None, steps=(), type=bucket.value_type),)


def file_field(link: Property) -> str:
    """Where a record names the file that was downloaded from this link."""
    return f"{link.name}_file"


def keyword_field(name: str) -> str:
    return unique_name(f"keyword_{name}")


def result_bucket(wrappers: Iterable[Wrapper], options: RunOptions, keywords: Sequence[str]) -> Property:
    """The list that describes a run's records. Where clues lead to other wrappers, it has the fields of all."""
    giving = [wrapper for wrapper in wrappers if wrapper.buckets]
    fields: dict[str, Property] = {}
    for wrapper in giving:
        for prop in finished_fields(own_properties(wrapper), options.download or ()):
            fields[prop.file_name] = _merged(fields.get(prop.file_name, prop), prop)
    added = [*SOURCE, *(Property(name=keyword_field(name)) for name in keywords)] if options.source else []
    children = (*fields.values(), *added)
    names = [prop.file_name for _, prop in walk(children)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise StudioError(f"the records would hold {twice!r} twice; rename the property of that name")
    return Property(name=giving[0].buckets[0].name if giving else "record", many=True, children=children)


def finished_fields(properties: Sequence[Property], downloads: Sequence[str]) -> tuple[Property, ...]:
    """The properties, each link followed by what it leads to. A list of links gives lists."""
    fields: list[Property] = []
    for prop in properties:
        children = finished_fields(prop.children, downloads)
        fields.append(
            replace(prop, children=children, follow=(), next=None, paging=None, type=prop.value_type)
            if prop.follow or children
            else prop
        )
        led_to = finished_fields(prop.follow, downloads)
        if prop.name in downloads:
            led_to = (Property(name=file_field(prop)), *led_to)
        fields += [replace(one, many=True) for one in led_to] if prop.is_list else led_to
    return tuple(fields)


def _merged(first: Property, second: Property) -> Property:
    if first is not second and _form(first) != _form(second):
        raise StudioError(f"two wrappers of this run have a property {first.name!r}, of different types; rename one")
    return first


def _form(prop: Property) -> object:
    return prop.name, prop.value_type, prop.is_list, [_form(child) for child in prop.children]
