"""The paging of a request, from what changes between the requests for successive pages."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from studio.crawl.replay import Message, Response, fields_of, name_of, value_at
from studio.model import Counter, Source, Token
from studio.scripted.errors import NeedsBrowser
from studio.scripted.request.sources import address_sources, sources_of
from studio.scripted.rules.paths import single_values

_PAGE_NAME = re.compile(
    r"(?:current|cur)?[_\W]?(?:p|pg|paged?)[_\W]?(?:no|nr|num|number|index)?\]?|page\[number\]", re.I
)
_OFFSET_NAME = re.compile(r"(?:page\[|\$)?(?:offset|start|skip|from)[_\W]?(?:row|index|at)?\]?", re.IGNORECASE)
_NEXT_NAME = re.compile(r"next(?:_?page)?_?(?:url|link)|next", re.IGNORECASE)


class Turn(NamedTuple):
    """One page's request and response."""

    message: Message
    response: Response
    rows: int


@dataclass
class Movement:
    """The fields that change from page to page. A counter's `first` is its value in the first of the turns."""

    counters: list[Counter] = field(default_factory=list)
    cursors: list[Token] = field(default_factory=list)

    @property
    def fields(self) -> set[str]:
        return {one.field for one in self.counters} | {one.field for one in self.cursors}


def movement_of(turns: Sequence[Turn], explained: Collection[str]) -> Movement:
    """What moves between the turns. Raises NeedsBrowser for a field that neither they nor `explained` account for."""
    if len(turns) == 1:
        return Movement()
    if cursor := _next_address(turns):
        return Movement(cursors=[cursor])
    movement, values = Movement(), [fields_of(turn.message) for turn in turns]
    before, last = values[-2:]
    changed = [name for name in last if last[name] != before.get(name)]
    for name in changed:
        if any(_is_inside(name, outer) for outer in (*movement.fields, *explained)):
            continue
        found = _explanation(name, [one.get(name) for one in values], turns)
        if isinstance(found, Counter):
            movement.counters.append(found)
        elif found:
            movement.cursors.append(found)
        elif name in before and not any(other != name and _is_inside(other, name) for other in changed):
            raise NeedsBrowser(f"a script works out {name_of(name)!r} anew for each request")
    if not movement.fields:
        raise NeedsBrowser("its requests do not say which page they ask for")
    return movement


def guessed_movement(turn: Turn) -> Movement:
    """The counter or the next address that a lone request's names suggest, for a list that fits on one page today."""
    for name, text in fields_of(turn.message).items():
        if text.isdecimal() and _PAGE_NAME.fullmatch(name_of(name)):
            return Movement([Counter(field=name, first=int(text))])
        if text.isdecimal() and _OFFSET_NAME.fullmatch(name_of(name)):
            return Movement([Counter(field=name, first=int(text), step=_limit_in(turn) or turn.rows)])
    page = turn.response.page
    for path, _ in single_values(page.document) if page.is_data else ():
        if _NEXT_NAME.fullmatch(path.rpartition("/")[2]):
            return Movement(cursors=[Token(field="url", xpath=path)])
    return Movement(cursors=[Token(field="url", header="Link")] if "link" in turn.response.headers else [])


def as_token(source: Source, name: str, prefix: str = "") -> Token:
    return Token(**vars(source), field=name, prefix=prefix)


def _limit_in(turn: Turn) -> int | None:
    named = ((name_of(name).lower(), text) for name, text in fields_of(turn.message).items() if text.isdecimal())
    return next((int(text) for name, text in named if re.search("limit|size|length|rows|count|top|take", name)), None)


def _is_inside(name: str, outer: str) -> bool:
    return f"{name}/".startswith(f"{outer}/")


def _next_address(turns: Sequence[Turn]) -> Token | None:
    def leads_on(source: Source, turn: Turn, following: Turn) -> bool:
        written = value_at(source, turn.response)
        if not written or turn.message.body != following.message.body:
            return False
        return turn.response.page.absolute(written) == following.message.url != turn.message.url

    for source in address_sources(turns[0].response):
        if all(leads_on(source, *pair) for pair in pairwise(turns)):
            return as_token(source, "url")
    return None


def _explanation(name: str, texts: list[str | None], turns: Sequence[Turn]) -> Counter | Token | None:
    """The counter or the cursor that gives these texts. An id that happens to grow evenly is still a cursor."""
    counter = _counter(name, texts, turns[0].rows)
    if counter and (_PAGE_NAME.fullmatch(name_of(name)) or _OFFSET_NAME.fullmatch(name_of(name))):
        return counter
    is_named_cursor = re.search("after|before|since|cursor|last|token|id$", name_of(name), re.IGNORECASE)
    if counter and counter.step in (1, turns[0].rows) and not is_named_cursor:
        return counter
    cursor = next(_cursors(name, texts, turns), None)
    if cursor or not counter:
        return cursor
    is_even = len(turns) > 2 and texts[0] == str(counter.first)
    return counter if counter.step == turns[-2].rows or (is_even and not is_named_cursor) else None


def _counter(name: str, texts: list[str | None], rows: int) -> Counter | None:
    """The counter through these values, of which the first may be left out or be of another size of page."""
    if not all(text and re.fullmatch(r"[0-9]{1,9}", text) for text in texts[1:]):
        return None
    later = [int(text or 0) for text in texts[1:]]
    if len(later) > 1:
        step = later[1] - later[0]
    elif texts[0] and texts[0].isdecimal():
        step = later[0] - int(texts[0])
    else:
        step = rows if later[0] > 2 else 1
    if step <= 0 or any(after - before != step for before, after in pairwise(later)):
        return None
    return Counter(field=name, first=later[0] - step, step=step)


def _cursors(name: str, texts: list[str | None], turns: Sequence[Turn]) -> Iterator[Token]:
    wanted = list(zip(turns, texts[1:], strict=False))
    for source in sources_of(texts[1], turns[0].response) if texts[1] else ():
        if all(value_at(source, turn.response) == text for turn, text in wanted):
            yield as_token(source, name)
