"""Setting and clearing keys, which also concerns a property's containers."""

from studio.errors import WrapperError
from studio.model.edits.tree import change, get
from studio.model.property import Property, Trail
from studio.model.wrapper import Wrapper


def containers(wrapper: Wrapper, trail: Trail) -> list[Trail]:
    """The containers of a property on its own page, innermost first: a followed link is none."""
    above = trail[:-1]
    return [above, *containers(wrapper, above)] if above and get(wrapper, above).children else []


def set_key(wrapper: Wrapper, trail: Trail) -> Wrapper:
    for one in (trail, *containers(wrapper, trail)):
        wrapper = change(wrapper, one, key=True)
    return wrapper


def clear_key(wrapper: Wrapper, trail: Trail, with_containers: bool = False) -> Wrapper:
    """A container stays key while it holds a key."""
    if held := _held_key(get(wrapper, trail)):
        raise WrapperError(f"{trail[-1]!r} stays a key while it holds the key {held.name!r}")
    wrapper = change(wrapper, trail, key=False)
    for above in containers(wrapper, trail) if with_containers else ():
        if _held_key(get(wrapper, above)):
            break
        wrapper = change(wrapper, above, key=False)
    return wrapper


def _held_key(prop: Property) -> Property | None:
    return next((child for child in prop.children if child.key or _held_key(child)), None)
