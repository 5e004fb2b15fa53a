"""What follows one page of a replayed list: the next position, or the reason why there is none."""

from dataclasses import dataclass, field, replace

from studio.crawl.replay.sources import Response, flag_at, number_at, value_at
from studio.model import RequestPaging, StopReason


@dataclass(frozen=True)
class Position:
    """Where a list has got to. It holds no token, since it is stored with the run."""

    number: int = 0  # Of the pages before.
    rows: int = 0  # On those pages.
    cursors: dict[str, str] = field(default_factory=dict)  # By field.
    after_empty: bool = False
    after_short: bool = False  # The page before was not full, so a refusal of this one is the list's end.


def next_position(paging: RequestPaging, at: Position, response: Response, rows: int) -> Position | StopReason:
    """The position after a page with so many rows. A flag outweighs a cursor, and a cursor outweighs a total."""
    has_more = _says_more(paging, response)
    if has_more is False or (not rows and (at.after_empty or not has_more)):
        return StopReason.END_OF_DATA
    following = Position(at.number + 1, at.rows + rows, after_empty=not rows)
    if paging.cursors:
        cursors = _cursors(paging, response)
        if cursors is None or cursors == at.cursors:
            return StopReason.NO_CURSOR if has_more else StopReason.END_OF_DATA
        following = replace(following, cursors=cursors)
    if has_more:
        return following if paging.cursors or paging.counters else StopReason.NO_CURSOR
    total = number_at(paging.total, response)
    is_complete = following.rows == total or following.number == number_at(paging.pages, response)
    if not paging.cursors and (is_complete or not paging.counters):
        return StopReason.END_OF_DATA
    is_short = rows < (paging.size or 0) and following.rows > (total or 0)
    return replace(following, after_short=is_short or is_complete)


def positions_ahead(paging: RequestPaging, response: Response, numbers: range) -> list[Position]:
    """Those of these pages that the stated total promises, and that can be asked for without the page before."""
    total = number_at(paging.total, response)
    if paging.cursors or not (paging.counters and paging.size and total):
        return []
    return [Position(number, number * paging.size) for number in numbers if number * paging.size < total]


def _says_more(paging: RequestPaging, response: Response) -> bool | None:
    is_last = flag_at(paging.last, response)
    return flag_at(paging.more, response) if is_last is None else not is_last


def _cursors(paging: RequestPaging, response: Response) -> dict[str, str] | None:
    """The text for each cursor's field, from the first of its sources that has one; None if a field has none."""
    found: dict[str, str] = {}
    for cursor in paging.cursors:
        if cursor.field not in found and (text := value_at(cursor, response)) and text.lower() != "false":
            found[cursor.field] = response.page.absolute(cursor.prefix + text) if cursor.field == "url" else text
    return found if len(found) == len({cursor.field for cursor in paging.cursors}) else None
