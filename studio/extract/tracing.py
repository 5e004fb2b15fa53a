"""Values that remember where on the page they came from, for the preview."""

from dataclasses import dataclass
from typing import Any

from studio.page import Node


@dataclass(frozen=True)
class Sourced:
    """A value (a list, where a block or a split made one) and its node. For a text or attribute, the element."""

    value: Any
    node: Node | None


class SourcedRecord(dict[str, Any]):
    """A record and the nodes that it was read from: one, or a range of siblings."""

    nodes: tuple[Node, ...] = ()


def unsourced(value: Any) -> Any:
    """What `extract` gives in place of this traced value."""
    if isinstance(value, Sourced):
        return value.value
    if isinstance(value, dict):
        return {name: unsourced(item) for name, item in value.items()}
    return [unsourced(item) for item in value] if isinstance(value, list) else value
