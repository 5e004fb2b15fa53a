"""An alignment hint: a text that marks one value wherever in its record it stands."""

from collections.abc import Iterable, Iterator

from studio.discover.columns.column import TableColumn
from studio.errors import StudioError
from studio.model import Property
from studio.page import xpath_literal

_COUNTED = 6  # Like siblings.


def check_hint(hint: str, texts: Iterable[str]) -> None:
    """Refuse a hint that is in none of the records' texts, or twice in one."""
    counts = [text.count(hint) for text in texts]
    if not any(counts):
        raise StudioError(f"the hint {hint!r} is in none of the records")
    for number, count in enumerate(counts, 1):
        if count > 1:
            raise StudioError(
                f"the hint {hint!r} occurs {count} times in record {number}, so it cannot mark one place;"
                " choose a text that occurs at most once in a record"
            )


def hinted_rules(hint: str, column: TableColumn) -> Iterator[Property]:
    """Rules that find the column by the hint, or that count its like siblings without the hinted one."""
    place = next(iter(column.places.values()))
    if column.is_address or not (place.is_whole or place.last is None):
        return
    holds = f"contains(normalize-space(), {xpath_literal(hint)})"
    nodes = (
        f".//*[local-name() = {xpath_literal(place.element.tag)}]" if place.is_whole else ".//text()[normalize-space()]"
    )
    if any(hint in text for text in column.texts.values()):
        yield Property(name=column.name, xpath=f"({nodes}[{holds}])[last()]")
    else:
        yield from (Property(name=column.name, xpath=f"({nodes}[not({holds})])[{at}]") for at in range(1, _COUNTED + 1))
