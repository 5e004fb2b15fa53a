"""The two routes that a wrapper with a request can take: through the browser, or by replaying the request.

A learnt wrapper keeps both. Its properties' own rules read the page on screen, and their `response` reads the data.
A run takes one route, and gets a wrapper that holds only that one.
"""

from collections.abc import Sequence
from dataclasses import replace

from studio.errors import WrapperError
from studio.model.property import Property, every_property, map_properties
from studio.model.sequence import Browsing
from studio.model.wrapper import Wrapper


def replays(wrapper: Wrapper) -> bool:
    """Whether runs from the wrapper's own start replay its request."""
    return wrapper.request is not None and not wrapper.browser


def has_learnt_request(wrapper: Wrapper) -> bool:
    """Whether runs replay a request that was learnt from the page, whose rules the wrapper still has."""
    has_page = bool(wrapper.request and wrapper.request.page)
    return replays(wrapper) and (has_page or any(bucket.response for bucket in wrapper.buckets))


def reads_screen(wrapper: Wrapper) -> bool:
    """Whether the properties' own rules are for the page as a browser shows it."""
    return wrapper.browser or has_learnt_request(wrapper)


def for_page(wrapper: Wrapper, is_data: bool) -> Wrapper:
    """The wrapper with the rules for one page: those for the response if it is data, or if runs read it as served."""
    if not wrapper.request:
        return wrapper
    return by_request(wrapper) if is_data or (replays(wrapper) and not wrapper.request.page) else by_browser(wrapper)


def on_route(wrapper: Wrapper, sources: Sequence[str] | None = ()) -> Wrapper:
    """The wrapper as a run from these sources takes it. None stands for addresses that are not known yet."""
    if wrapper.request is None:
        return wrapper
    if not wrapper.browser and _stands_for(wrapper, sources):
        return by_request(wrapper)
    return by_browser(wrapper)


def by_browser(wrapper: Wrapper) -> Wrapper:
    """The wrapper without its request, and without the columns that only the response has."""
    buckets = map_properties(_on_screen(wrapper.buckets), lambda prop: replace(prop, response=None))
    return replace(wrapper, request=None, browser=True, buckets=buckets, browsing=_with_plain_details(wrapper))


def by_request(wrapper: Wrapper) -> Wrapper:
    """The wrapper with the rules for the response, and with nothing of the browser but its sign-in."""
    browsing = wrapper.browsing or Browsing()
    signing_in = Browsing(login=browsing.login, cookies=browsing.cookies)
    request = wrapper.request
    reads_page_first = bool(request and not request.url and request.paging and request.paging.url)
    return replace(
        wrapper,
        browser=False,
        sequence=(),
        browsing=None if signing_in == Browsing() else signing_in,
        next=None if request and (request.url or request.paging) else wrapper.next,
        buckets=tuple(_for_responses(bucket, reads_page_first) for bucket in wrapper.buckets),
    )


def is_only_in_response(prop: Property) -> bool:
    """Whether it is a column that the page does not show."""
    is_mapped = (
        prop.expression or prop.children or prop.attribute or prop.column or prop.block or prop.json or prop.template
    )
    return prop.response is not None and not is_mapped


def _stands_for(wrapper: Wrapper, sources: Sequence[str] | None) -> bool:
    """Whether the request gives what these addresses show. One that was learnt on another page would not."""
    page = wrapper.request.page if wrapper.request else None
    if page is None:
        return True
    own = {page, wrapper.search.url} if wrapper.search else {page}
    return sources is not None and own.issuperset(sources or wrapper.start)


def _on_screen(properties: Sequence[Property]) -> tuple[Property, ...]:
    shown = (prop for prop in properties if not is_only_in_response(prop))
    return tuple(replace(prop, children=_on_screen(prop.children)) for prop in shown)


def _with_plain_details(wrapper: Wrapper) -> Browsing | None:
    """Detail pages that were read without a browser still are."""
    links = tuple(prop.name for prop in every_property(wrapper.buckets) if prop.follow and not prop.click)
    if wrapper.browser or not links:
        return wrapper.browsing
    return replace(wrapper.browsing or Browsing(), plain=links)


def _for_responses(bucket: Property, reads_page_first: bool) -> Property:
    if bucket.response is None:
        return bucket
    merged = in_response(bucket)
    if not reads_page_first:
        return merged
    (on_page,) = map_properties(_on_screen([bucket]), lambda prop: replace(prop, response=None, follow=(), memory=None))
    return replace(merged, otherwise=(replace(on_page, name=""),))


def in_response(prop: Property) -> Property:
    """The property with the place and the steps of its `response`, and its own name, type and links."""
    if prop.response is None:
        raise WrapperError(f"property {prop.name!r}: has no 'response', so the wrapper's request cannot give it")
    return replace(
        prop.response,
        name=prop.name,
        many=prop.many if prop.children else prop.response.many,
        key=prop.key,
        type=prop.value_type,
        url=prop.url,
        clue=prop.clue,
        children=tuple(map(in_response, prop.children)),
        follow=prop.follow,
        next=prop.next,
        paging=prop.paging,
        signs=prop.signs if prop.follow else prop.response.signs,
    )
