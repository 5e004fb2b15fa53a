"""Finding, adding, moving, renaming and deleting properties."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from studio.errors import WrapperError
from studio.model.names import file_name, name_fault, unique_name
from studio.model.property import Property, Trail, walk
from studio.model.wrapper import Wrapper

Place = Literal["before", "after", "child"]
Properties = tuple[Property, ...]


def find(wrapper: Wrapper, trail: Trail) -> Property | None:
    found, among = None, wrapper.buckets
    for name in trail:
        found = next((prop for prop in among if prop.name == name), None)
        among = found.children + found.follow if found else ()
    return found


def get(wrapper: Wrapper, trail: Trail) -> Property:
    found = find(wrapper, trail)
    if found is None:
        raise WrapperError(f"there is no property {'/'.join(trail)!r}")
    return found


def splice(wrapper: Wrapper, trail: Trail, make: Callable[[Property], Properties]) -> Wrapper:
    """Put any number of properties in the place of one."""
    made = make(get(wrapper, trail))
    return replace(wrapper, buckets=_spliced(wrapper.buckets, trail, made))


def put(wrapper: Wrapper, trail: Trail, prop: Property) -> Wrapper:
    return splice(wrapper, trail, lambda _: (prop,))


def change(wrapper: Wrapper, trail: Trail, **fields: Any) -> Wrapper:
    return splice(wrapper, trail, lambda prop: (replace(prop, **fields),))


def delete(wrapper: Wrapper, trail: Trail) -> Wrapper:
    """Delete a property and all below it."""
    names = {prop.name for _, prop in walk([get(wrapper, trail)])}
    if len(trail) > 1 and wrapper.options and names & set(wrapper.options.identity or ()):
        wrapper = replace(wrapper, options=replace(wrapper.options, identity=None))
    return splice(wrapper, trail, lambda _: ())


def append(wrapper: Wrapper, parent: Trail, prop: Property) -> Wrapper:
    """Add a last child; under a link that is followed, a property of the page that it leads to."""
    check_name(wrapper, (*parent, ""), prop.name)
    if not parent:
        return replace(wrapper, buckets=(*wrapper.buckets, prop))
    above = get(wrapper, parent)
    if above.follow or above.clue or above.click:
        return change(wrapper, parent, follow=(*above.follow, prop))
    return put(wrapper, parent, _holding(above, (*above.children, prop)))


def insert(wrapper: Wrapper, trail: Trail, place: Place, prop: Property) -> Wrapper:
    """A child goes first, and makes a leaf a container."""
    check_name(wrapper, (*parent_at(trail, place), ""), prop.name)
    if place != "child":
        return splice(wrapper, trail, lambda old: (prop, old) if place == "before" else (old, prop))
    above = get(wrapper, trail)
    if above.follow:
        return change(wrapper, trail, follow=(prop, *above.follow))
    return put(wrapper, trail, _holding(above, (prop, *above.children)))


def parent_at(trail: Trail, place: Place) -> Trail:
    """The container of what is inserted at this place."""
    return trail if place == "child" else trail[:-1]


def reorder(wrapper: Wrapper, trail: Trail, place: Place, sibling: str) -> Wrapper:
    """Move a property before or after one of its siblings."""
    if sibling == trail[-1]:
        return wrapper
    moved = (get(wrapper, trail),)
    without = _spliced(wrapper.buckets, trail, (), tidy=False)
    anchor = (get(wrapper, (*trail[:-1], sibling)),)
    pair = moved + anchor if place == "before" else anchor + moved
    return replace(wrapper, buckets=_spliced(without, (*trail[:-1], sibling), pair))


def rename(wrapper: Wrapper, trail: Trail, name: str) -> Wrapper:
    check_name(wrapper, trail, name)
    if len(trail) == 1:
        return change(wrapper, trail, name=name)
    if (options := wrapper.options) and options.identity:
        identity = tuple(name if one == trail[-1] else one for one in options.identity)
        wrapper = replace(wrapper, options=replace(options, identity=identity))
    return splice(wrapper, trail[:1], lambda bucket: (_renamed(bucket, trail[-1], name),))


def check_name(wrapper: Wrapper, trail: Trail, name: str) -> None:
    """Raise unless the property at this trail (which need not exist yet) may have this name."""
    if fault := name_fault(name):
        raise WrapperError(fault)
    if file_name(name) in map(file_name, _taken(wrapper, trail)):
        raise WrapperError(f"the name {file_name(name)!r} is already in use")


def free_name(wrapper: Wrapper, parent: Trail, wanted: str) -> str:
    """A valid, unused name for a new property in this bucket; with no parent, for a new bucket."""
    return unique_name(wanted, _taken(wrapper, (*parent, "")))


def _taken(wrapper: Wrapper, trail: Trail) -> list[str]:
    if len(trail) == 1:
        return [bucket.name for bucket in wrapper.buckets if bucket.name != trail[0]]
    return [prop.name for at, prop in walk([get(wrapper, trail[:1])]) if at != trail and len(at) > 1]


def _holding(prop: Property, children: Properties) -> Property:
    """A leaf keeps its place on the page, and loses what it read there."""
    if prop.children:
        return replace(prop, children=children)
    kept = ("name", "css", "xpath", "column", "run", "holder", "mark", "key")
    many = prop.many and bool(prop.expression)
    return Property(**{field: getattr(prop, field) for field in kept}, many=many, children=children)


def _spliced(among: Properties, trail: Trail, made: Properties, tidy: bool = True) -> Properties:
    def inside(prop: Property) -> Properties:
        if len(trail) == 1:
            return made
        children, follow = (_spliced(part, trail[1:], made, tidy) for part in (prop.children, prop.follow))
        prop = replace(prop, children=children, follow=follow)
        return (replace(prop, otherwise=_fitting(prop, prop.otherwise)) if tidy else prop,)

    return tuple(new for prop in among for new in (inside(prop) if prop.name == trail[0] else (prop,)))


def _fitting(prop: Property, layouts: Properties) -> Properties:
    """These layouts of a property, less what it no longer has itself."""
    own = {child.name: child for child in prop.children}
    fitted = (
        replace(
            layout, children=tuple(k for c in layout.children if c.name in own for k in _fitting(own[c.name], (c,)))
        )
        for layout in layouts
    )
    return tuple(layout for layout in fitted if bool(layout.children) == bool(own))


def _renamed(prop: Property, old: str, new: str) -> Property:
    """Names are unique in a bucket, so this also finds the property's twins in other layouts."""

    def within(among: Properties) -> Properties:
        return tuple(_renamed(replace(one, name=new) if one.name == old else one, old, new) for one in among)

    return replace(prop, children=within(prop.children), follow=within(prop.follow), otherwise=within(prop.otherwise))
