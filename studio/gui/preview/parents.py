"""The columns of the levels above a linked page, which the preview shows before that page's own."""

from collections.abc import Collection

from studio.model import Trail, Wrapper, file_name, walk
from studio.output import Column


def parent_columns(wrapper: Wrapper, context: Trail, names: Collection[str]) -> dict[Trail, Column]:
    """Return the named columns above `context`, less the links that lead to it, whose addresses would fill the view."""
    return {
        trail: Column(file_name(prop.name), prop.value_type)
        for trail, prop in walk(wrapper.buckets)
        if prop.name in names and trail[0] == context[0] and not prop.children and not _is_in_line(trail, context)
    }


def _is_in_line(trail: Trail, other: Trail) -> bool:
    """Whether one of the two lies within the other."""
    return trail[: len(other)] == other[: len(trail)]
