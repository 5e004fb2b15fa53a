"""Edits of a wrapper's buckets. Each is a pure function from a wrapper to a new one."""

from studio.model.edits.keys import clear_key, containers, set_key
from studio.model.edits.lifting import lift_children
from studio.model.edits.marks import clear_mark, mark_type, unmarked
from studio.model.edits.tree import (
    Place,
    append,
    change,
    check_name,
    delete,
    find,
    free_name,
    get,
    insert,
    parent_at,
    put,
    rename,
    reorder,
    splice,
)

__all__ = [
    "Place",
    "append",
    "change",
    "check_name",
    "clear_key",
    "clear_mark",
    "containers",
    "delete",
    "find",
    "free_name",
    "get",
    "insert",
    "lift_children",
    "mark_type",
    "parent_at",
    "put",
    "rename",
    "reorder",
    "set_key",
    "splice",
    "unmarked",
]
