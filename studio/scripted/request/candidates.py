"""Wrappers that may give a recorded list by its request, the likeliest first."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from studio.crawl.replay import Message, Response, fields_of, value_at, with_field
from studio.errors import WrapperError
from studio.model import Header, ListRequest, RequestPaging, Token, Wrapper
from studio.page import Page
from studio.scripted.recording import Recording
from studio.scripted.request.endings import with_endings
from studio.scripted.request.keywords import with_keywords
from studio.scripted.request.messages import message_of, without_cache_busters
from studio.scripted.request.paging import Movement, Turn, as_token, guessed_movement, movement_of
from studio.scripted.request.sources import address_sources, sources_of
from studio.scripted.request.tokens import credentials_in, tokens_in
from studio.scripted.rules.series import Series


class Candidate(NamedTuple):
    wrapper: Wrapper
    secrets: dict[str, str]  # By name.


def candidates(wrapper: Wrapper, series: Series, recording: Recording, served: Page) -> Iterator[Candidate]:
    """Raises NeedsBrowser where the requests cannot be repeated."""
    turns = _turns(series, recording)
    found = tokens_in(turns[0].message, recording, served)
    movement = movement_of(turns, [one.token.field for one in found])
    taken = [*movement.fields, *(one.token.field for one in found)]
    found += credentials_in(message_of(series.batches[0].answer.request), taken, recording)
    tokens = tuple(one.token for one in found if one.token.field not in movement.fields or not series.skipped)
    wrapper, keywords = with_keywords(wrapper, turns[0].message, taken, recording)
    for token in tokens:
        turns = [turn._replace(message=with_field(turn.message, token.field, "")) for turn in turns]
    base = ListRequest(
        headers=tuple(Header(name=name, value=text) for name, text in turns[0].message.headers if text),
        page=next(iter(wrapper.start), recording.address),
        html=series.batches[0].answer.html,
        tokens=tokens,
        keywords=keywords,
    )
    secrets = {one.token.secret: one.text for one in found if one.token.secret}
    rows = series.skipped + sum(turn.rows for turn in turns)
    near = series.bucket.response.expression if series.bucket.response else ""
    for moving in [movement] if len(turns) > 1 else [guessed_movement(turns[0]), movement]:
        for request in _requests(base, turns, moving, recording.loaded if series.skipped else None):
            paging = with_endings(request.paging or RequestPaging(), turns, rows, recording.has_ended, near)
            request = replace(request, paging=None if paging == RequestPaging() else paging)
            yield Candidate(replace(wrapper, browser=False, request=request, buckets=(series.bucket,)), secrets)


def _turns(series: Series, recording: Recording) -> list[Turn]:
    answers = [request.answer or "" for request in recording.requests]
    return [
        Turn(without_cache_busters(message_of(batch.answer.request), answers), batch.answer.response, len(batch.keys))
        for batch in series.batches
    ]


def _requests(base: ListRequest, turns: list[Turn], movement: Movement, page: Page | None) -> Iterator[ListRequest]:
    """The requests with this movement. `page` is given where it, and no request, brought the first rows."""
    first = turns[0].message
    paging = RequestPaging(counters=tuple(movement.counters), cursors=tuple(movement.cursors))
    if page is None:
        if len(turns) > 1 and not _leads_to(first, turns[1].message, movement):
            later = _without_cursors(turns[1].message, movement)
            paging = replace(paging, url=later.url, body=later.body)
        yield replace(base, url=first.url, body=first.body, paging=paging)
        return
    counters = tuple(replace(one, first=one.first - one.step) for one in movement.counters)
    paging, blank = replace(paging, counters=counters), _without_cursors(first, movement)
    if movement.fields and "url" not in movement.fields and all(one.first >= 0 for one in counters):
        start = blank
        for counter in counters:
            start = with_field(start, counter.field, str(counter.first))
        yield replace(base, url=start.url, body=start.body, paging=paging)
    cursors = (*movement.cursors, *_first_cursors(first, movement, Response(page)))
    yield replace(base, paging=replace(paging, cursors=cursors, url=blank.url, body=blank.body))


def _leads_to(first: Message, second: Message, movement: Movement) -> bool:
    """Whether setting the moving fields makes the second request of the first."""
    wanted = fields_of(second) | {"url": second.url}
    with suppress(WrapperError):
        for name in movement.fields:
            first = with_field(first, name, wanted[name])
        return _as_sent(first) == _as_sent(second)
    return False


def _as_sent(message: Message) -> tuple[dict[str, str], int]:
    """The message, whatever its order and spacing. The count of quotation marks tells a number from a text."""
    return fields_of(replace(message, headers=())), (message.body or "").count('"')


def _without_cursors(message: Message, movement: Movement) -> Message:
    for cursor in movement.cursors:
        if cursor.field != "url":
            message = with_field(message, cursor.field, "")
    return message


def _first_cursors(first: Message, movement: Movement, page: Response) -> Iterator[Token]:
    """Where the page itself holds the cursors of the first request."""
    names = {cursor.field for cursor in movement.cursors} if movement.fields else {"url"}
    for name in sorted(names):
        if name == "url":
            found = (one for one in address_sources(page) if page.page.absolute(value_at(one, page) or "") == first.url)
        else:
            text = fields_of(first).get(name, "")
            found = (one for one in sources_of(text, page) if text and value_at(one, page) == text)
        if source := next(found, None):
            yield as_token(source, name)
