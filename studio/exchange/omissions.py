"""What an export or an import could not carry over."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from studio.model import GridColumn, Parallel

# Fields that play no part in extraction, so no export lacks them.
_IDLE = frozenset({"name", "holder", "signs", "mark", "memory", "response", "traits"})
# The fields of a property that every export handles.
PLAIN_FIELDS = frozenset(
    {"css", "xpath", "column", "run", "many", "key", "attribute", "block", "block_xpath", "join", "lines", "steps"}
    | {"next", "paging", "hidden", "struck"}
    | {"type", "decimal", "date_order", "language", "url", "clue", "click", "children", "follow", "otherwise"}
)


@dataclass(frozen=True)
class Omission:
    """`name` is a property's trail, or a part of the wrapper or of the imported file."""

    name: str
    cause: str

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}"


class Files(NamedTuple):
    """An export that is not yet written."""

    contents: dict[str, bytes]
    omitted: list[Omission]


class Unsayable(Exception):
    """The other format cannot say this. The message becomes the cause of an Omission."""


def refuse_unknown(part: Any, known: Collection[str]) -> None:
    """Each export lists the fields that it handles, so that a field added to the model is never ignored."""
    refuse_column(getattr(part, "column", None))
    for field in fields(part):
        if field.name not in known and field.name not in _IDLE and getattr(part, field.name) != field.default:
            raise Unsayable(f"uses {field.name!r}")


def refuse_column(column: object) -> None:
    """Refuse the kinds of column that only the extractor can find."""
    if isinstance(column, Parallel):
        raise Unsayable("is read from a parallel list")
    if isinstance(column, GridColumn):
        raise Unsayable("is found by its heading in an ARIA grid or a table of divs")
