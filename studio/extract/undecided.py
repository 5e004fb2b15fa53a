"""Values that one page cannot decide, such as "1.499", and that wait for what a run's other pages prove."""

from collections.abc import Callable, Iterator
from typing import Any, TypedDict

from studio.values import TypedColumn

_TEXT = "undecided/text"  # No property has a slash in its name.
Undecided = TypedDict("Undecided", {"undecided/text": str, "column": tuple[str, str, str | None]})


def undecided(text: str, column: TypedColumn) -> Undecided:
    """What stands in the record for now. It is plain JSON, so that a run can store it."""
    return {"undecided/text": text, "column": column}


def undecided_in(value: Any) -> Iterator[tuple[TypedColumn, str]]:
    """The column and text of each undecided value in these records, at any depth."""
    if isinstance(value, dict) and _TEXT in value:
        yield TypedColumn(*value["column"]), value[_TEXT]
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from undecided_in(inner)


def decided(value: Any, decide: Callable[[TypedColumn, str], Any]) -> Any:
    """A copy of these records with what `decide` gives for each undecided value. A list drops a None."""
    if isinstance(value, list):
        pairs = ((item, decided(item, decide)) for item in value)
        return [after for before, after in pairs if after is not None or before is None]
    if not isinstance(value, dict):
        return value
    if _TEXT not in value:
        return {name: decided(inner, decide) for name, inner in value.items()}
    return decide(TypedColumn(*value["column"]), value[_TEXT])
