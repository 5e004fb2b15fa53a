"""The request by which a page's script gets its list, which a run repeats with no browser. See docs/requests.md.

A *field* is a place in a request, such as `query/offset`, `path/2`, `body/variables/after` or `header/X-CSRF-Token`.
The field `url` is the whole address.
"""

from dataclasses import dataclass

from studio.model.rule import Rule
from studio.model.search import Keyword


@dataclass(frozen=True, kw_only=True)
class Header:
    name: str
    value: str


@dataclass(frozen=True, kw_only=True)
class Source(Rule):
    """Where a response holds one value: at the rule's first match, in a header, or in a cookie.

    With none of these it is the whole text of the response, to be cut by `pattern`.
    """

    attribute: str | None = None
    header: str | None = None  # Of `Link`, the address with rel="next".
    cookie: str | None = None
    pattern: str | None = None  # Keeps what it matches, or its first group.
    unquote: bool = False  # The value is percent-encoded there.


@dataclass(frozen=True, kw_only=True)
class Token(Source):
    """A value that is put into a field of the request, and that the wrapper never holds."""

    field: str
    prefix: str = ""  # Such as "Bearer ".
    secret: str | None = None  # The name under which the keyring or the environment holds it.


@dataclass(frozen=True, kw_only=True)
class Counter:
    """A field that grows by `step` from page to page: a page number or an offset."""

    field: str
    first: int
    step: int = 1


@dataclass(frozen=True, kw_only=True)
class RequestPaging:
    """How the request for the next page is made, and how the last page is known."""

    counters: tuple[Counter, ...] = ()
    cursors: tuple[Token, ...] = ()  # Each is read from the response before.
    postback: Rule | None = None  # The control that posts the page's form; with no selector, the pager's Next.
    url: str | None = None  # Of the later requests, where they differ from the first in more than these fields.
    body: str | None = None
    total: Source | None = None  # The number of rows in the whole list.
    pages: Source | None = None  # The number of its pages.
    more: Source | None = None  # True on all pages but the last.
    last: Source | None = None  # True on the last page.
    size: int | None = None  # The rows of a full page.


@dataclass(frozen=True, kw_only=True)
class ListRequest:
    """The first request for a list. With a `body` it is a POST. With no `url`, the served page holds the first rows."""

    url: str | None = None
    body: str | None = None
    headers: tuple[Header, ...] = ()
    page: str | None = None  # The only start address that it stands for; any other is read in the browser.
    html: Source | None = None  # Where the response holds the records as HTML.
    tokens: tuple[Token, ...] = ()  # Read from the page in each run, or secrets.
    keywords: tuple[Keyword, ...] = ()
    paging: RequestPaging | None = None

    @property
    def sources(self) -> list[Source]:
        paging = self.paging or RequestPaging()
        ends = (paging.total, paging.pages, paging.more, paging.last)
        return [source for source in (self.html, *self.tokens, *paging.cursors, *ends) if source]

    @property
    def address(self) -> str | None:
        """Where the first request that is not the page itself goes."""
        return self.url or (self.paging.url if self.paging else None)
