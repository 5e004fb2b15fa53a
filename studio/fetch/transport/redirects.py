"""Where a response sends a browser next: by its Location header, or by a refresh."""

import re
from dataclasses import replace

from studio.fetch.addresses import split_address
from studio.fetch.errors import FetchError
from studio.fetch.limits import REFRESH_SECONDS
from studio.fetch.request import Request
from studio.fetch.sources import is_web
from studio.fetch.transport.compression import GZIP_MAGIC
from studio.lazy import lazy_regex
from studio.page import Page, parse_url, percent_encoded, resolve

REDIRECT_STATUSES = {301, 302, 303, 307, 308}
_REPEATING_THE_BODY = {307, 308}
_REFRESH = lazy_regex(
    r"\s*+(?=[\d.])(?P<seconds>\d{0,9})[\d.]*+(?:(?=[\s;,])\s*+[;,]?\s*+(?:url\s*=\s*)?(?P<link>.*))?",
    re.IGNORECASE | re.DOTALL,
)


def redirected(request: Request, location: str, status: int, public: bool) -> Request:
    """Return the request that follows a redirect. A `public` site may lead to no private address."""
    target = split_address(resolve(request.url, location))
    if request.confined and target.origin != split_address(request.url).origin:
        raise FetchError(f"the site redirects the request to {target.origin}, which may not get its tokens")
    return replace(
        request,
        url=target.url,
        body=request.body if status in _REPEATING_THE_BODY else None,
        policy=request.policy.tightened() if public else request.policy,
    )


def header_address(value: str) -> str:
    """Return the address in a header with its bytes as they were sent, which http.client has read as Latin-1."""
    return percent_encoded(value.strip().encode("latin-1"))


def refresh_target(page: Page, header: str | None, previous: str | None) -> str | None:
    """Return the address to which a page sends its visitor at once, by a Refresh header or by

        <meta http-equiv="refresh" content="0; url=/new">

    One inside `<noscript>` does not count, nor a long wait, as before a session ends, nor a page that reloads itself.
    `previous` is the page whose refresh led here: a timed reload may change its query each time, to defeat caches.
    """
    refresh = _refresh_of(page, header)
    if not refresh or not page.url:
        return None
    seconds, link = refresh
    target = page.absolute(link)
    if not link or seconds > REFRESH_SECONDS or not is_web(target) or not parse_url(target):
        return None
    there, here = split_address(target).url, split_address(page.url).url
    keeps_reloading = seconds > 0 and previous and _path(there) == _path(here) == _path(split_address(previous).url)
    return None if there == here or keeps_reloading else target


def _refresh_of(page: Page, header: str | None) -> tuple[int, str] | None:
    """Return the wait and the link as written. turbohtml's `meta_refresh` would not resolve it as a browser does."""
    directives = [header] if header else []
    if _is_html(page):
        directives += [meta.attr("content") or "" for meta in page.document.select("meta[http-equiv=refresh i]")]
    found = next(filter(None, map(_REFRESH.fullmatch, directives)), None)
    if not found:
        return None
    link = found["link"] or ""
    if link.startswith(("'", '"')):
        link = link[1:].partition(link[0])[0]
    return int(found["seconds"] or 0), link.strip()


def _is_html(page: Page) -> bool:
    """Return whether the page is to be parsed. A gzipped sitemap may be served under any type."""
    return "html" in (page.content_type or "html").lower() and page.content[:2] != GZIP_MAGIC


def _path(url: str) -> str:
    return url.partition("?")[0]
