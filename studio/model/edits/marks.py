"""FreeFormat marks: how they are shown, and clearing them."""

from dataclasses import replace

from studio.model.edits.tree import splice
from studio.model.property import Mark, Property, Trail
from studio.model.wrapper import Wrapper


def mark_type(mark: Mark | None) -> str:
    """Which marks the node has, with `+` before the one in use: `+id-class`, `-class` and so on, or `null`."""
    held = [kind for kind, value in (("id", mark.id), ("class", mark.class_name)) if value] if mark else []
    if not mark or not held or (len(held) == 2 and not mark.use):
        return "null"
    return "".join(f"{'+' if kind == mark.use else '-'}{kind}" for kind in held)


def unmarked(prop: Property) -> Property:
    """A rule that was written from the mark goes with it."""
    if not (prop.mark and prop.mark.use):
        return replace(prop, mark=None)
    block = None if prop.block == "text" else prop.block
    return replace(prop, mark=None, css=None, xpath=None, block=block, many=prop.many and not prop.children)


def clear_mark(wrapper: Wrapper, trail: Trail) -> Wrapper:
    return splice(wrapper, trail, lambda prop: (unmarked(prop),))
