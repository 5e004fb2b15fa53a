"""Chooses how runs get a recorded list: by a replayed request if that gives the rows on screen, else in a browser."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.cookiejar import Cookie
from urllib.parse import urlsplit

from studio.crawl import clue_links
from studio.crawl.replay import postback_control
from studio.discover import more_button, scripted_next
from studio.errors import StudioError
from studio.fetch import DataRequest, LocalSecrets, fetch_page
from studio.model import (
    ListRequest,
    Property,
    RequestPaging,
    Rule,
    Wrapper,
    by_browser,
    count_addresses,
    is_only_in_response,
    request_secrets,
    walk,
)
from studio.page import Page
from studio.scripted.errors import NeedsBrowser
from studio.scripted.recording import Recording
from studio.scripted.request.candidates import Candidate, candidates
from studio.scripted.rules.answers import answers_to, holds_rows
from studio.scripted.rules.columns import unshown_columns
from studio.scripted.rules.rows import shown_rows
from studio.scripted.rules.series import Series, find_series
from studio.scripted.trial import check_replay

POSTBACK = ListRequest(paging=RequestPaging(postback=Rule()))


@dataclass(frozen=True)
class Route:
    wrapper: Wrapper
    reason: str = ""  # Why it stays in the browser.
    unshown: tuple[tuple[Property, str], ...] = ()  # Columns that only the data has, each with an example.
    secrets: dict[str, str] = field(default_factory=dict, repr=False)

    def kept(self) -> Wrapper:
        """The wrapper, once its request's credentials are stored on this computer for the host that got them."""
        for host, name in request_secrets(self.wrapper):
            LocalSecrets().keep(host, name, self.secrets[name])
        return self.wrapper


def choose_route(wrapper: Wrapper, recording: Recording, sign_in: Sequence[Cookie] = ()) -> Route:
    """The wrapper with the request behind its list, or else set to use a browser. `sign_in` is the runs' own."""
    on_screen = recording.with_paging(without_request(wrapper))
    try:
        _check_simple(on_screen)
        return _by_request(on_screen, _unshown_of(wrapper), recording, sign_in)
    except StudioError as refusal:
        return Route(on_screen, str(refusal))


def without_request(wrapper: Wrapper) -> Wrapper:
    """The wrapper as it reads the page in a browser."""
    return by_browser(wrapper)


def source_of(wrapper: Wrapper) -> str:
    """What runs with no browser read, in a few words."""
    request = wrapper.request
    if not request:
        return "the page as it is served"
    if request.address:
        return f"the site's data at {urlsplit(request.address).path}"
    return "the pages of the site's form" if request.paging else "the data in the page"


def may_have_request(wrapper: Wrapper, page: Page, answers: Sequence[str]) -> bool:
    """Whether a recording is worth its time: scripts turn the list, or it needs them and these texts hold its rows."""
    if wrapper.browser:
        return holds_rows(answers, shown_rows(without_request(wrapper), [page]))
    return bool(scripted_next(page) or more_button(page))


def _check_simple(wrapper: Wrapper) -> None:
    if len(wrapper.buckets) != 1 or wrapper.buckets[0].case != "list":
        raise NeedsBrowser("only a single list can be read from a request")
    if any(prop.click for _, prop in walk(wrapper.buckets)):
        raise NeedsBrowser("its details open on a click")
    plain = wrapper.browsing.plain if wrapper.browsing else ()
    if any(prop.follow and (prop.paging or prop.name not in plain) for _, prop in walk(wrapper.buckets[0].children)):
        raise NeedsBrowser("scripts build its detail pages")
    if wrapper.clues or sum(map(count_addresses, wrapper.start)) > 1:
        raise NeedsBrowser("it reads several pages, and a request stands for one")


def _unshown_of(wrapper: Wrapper) -> tuple[Property, ...]:
    return tuple(filter(is_only_in_response, wrapper.buckets[0].children))


def _by_request(
    wrapper: Wrapper, unshown: tuple[Property, ...], recording: Recording, sign_in: Sequence[Cookie]
) -> Route:
    rows = shown_rows(wrapper, recording.views)
    refusal = NeedsBrowser("it showed no rows when it was opened afresh")
    for candidate, series in _candidates(wrapper, recording, sign_in) if rows else ():
        try:
            check_replay(
                candidate.wrapper,
                [row.values for row in rows],
                recording.has_ended,
                candidate.secrets,
                sign_in,
                recording.policy,
            )
        except StudioError as error:
            refusal = NeedsBrowser(str(error))
            continue
        if not (series and series.pairs):
            return Route(candidate.wrapper, secrets=candidate.secrets)
        held = {column.response for column, _ in unshown_columns(series.bucket, series.pairs)}
        kept = tuple(column for column in unshown if column.response in held)
        bucket = replace(series.bucket, children=series.bucket.children + kept)
        further = tuple(unshown_columns(bucket, series.pairs))
        return Route(replace(candidate.wrapper, buckets=(bucket,)), "", further, candidate.secrets)
    raise refusal


def _candidates(
    wrapper: Wrapper, recording: Recording, sign_in: Sequence[Cookie]
) -> Iterator[tuple[Candidate, Series | None]]:
    """Those by the page's own form, by its requests for data, and by the data in its pages, in that order."""
    try:
        served = fetch_page(recording.address, recording.policy, sign_in)
    except StudioError:
        raise NeedsBrowser("the site gives the page only to one") from None
    if postback_control(Rule(), served, 1):
        yield Candidate(replace(wrapper, browser=False, request=POSTBACK), {}), None
        return
    bucket, rows = wrapper.buckets[0], shown_rows(wrapper, recording.views)
    try:
        series = find_series(bucket, answers_to(recording.requests, recording.views[0].base or ""), rows)
    except NeedsBrowser as refusal:
        try:
            series = find_series(bucket, answers_to(_pages(recording, served, sign_in), served.base or ""), rows)
        except NeedsBrowser:
            raise refusal from None
        if len(recording.views) == 1 or (wrapper.next and clue_links(wrapper.next, served)):
            request = ListRequest() if series.bucket.response else None
            in_page = replace(wrapper, browser=False, request=request, buckets=(series.bucket,))
            yield Candidate(in_page, {}), series
    for candidate in candidates(wrapper, series, recording, served):
        yield candidate, series


def _pages(recording: Recording, served: Page, sign_in: Sequence[Cookie]) -> list[DataRequest]:
    """The pages that were shown, as they are served."""
    pages = [served]
    for address in dict.fromkeys(view.url for view in recording.views[1:] if view.url and view.url != served.url):
        with suppress(StudioError):
            pages.append(fetch_page(address, recording.policy, sign_in))
    return [DataRequest(page.url or "", b"", answer=page.source) for page in pages]
