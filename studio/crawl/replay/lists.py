"""One replayed list: its requests, and what each response means. It does no I/O, so exported code carries it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from studio.crawl.replay.fields import Message, with_field
from studio.crawl.replay.paging import Position, next_position
from studio.crawl.replay.postback import postback_message
from studio.crawl.replay.safety import only_reads
from studio.crawl.replay.sources import Response, records_page, value_at
from studio.errors import PageError
from studio.fetch import Request, Secrets, split_address
from studio.model import ListRequest, RequestPaging, StopReason, Token, redacted
from studio.page import Page, resolve

_POSTED = ("url", "body", "header/Content-Type")  # A postback's position holds its whole request, as these cursors.


@dataclass
class ReplayedList:
    """The list of the page at `address`. `tokens` are that page's, by field, once `read_tokens` has seen it."""

    request: ListRequest
    address: str
    keywords: Mapping[str, str]
    secrets: Secrets
    tokens: dict[str, str] = field(default_factory=dict)

    @property
    def paging(self) -> RequestPaging:
        return self.request.paging or RequestPaging()

    @property
    def page_tokens(self) -> list[Token]:
        return [token for token in self.request.tokens if not (token.secret or token.cookie)]

    def check_redirect(self, asked: str) -> None:
        """Raise a PageError where the page at `asked` was redirected so that a secret would go to another host."""
        if any(token.secret for token in self.request.tokens):
            meant, reached = (split_address(resolve(one, self.request.address or "")) for one in (asked, self.address))
            if meant.host != reached.host:
                raise PageError(f"the site redirects to {reached.origin}, which may not get the request's secret")

    def read_tokens(self, page: Response) -> None:
        self.tokens = {token.field: _required(token, value_at(token, page)) for token in self.page_tokens}

    def message(self, at: Position) -> Message:
        """The request for a page of the list, still without its tokens."""
        request, paging = self.request, self.paging
        if paging.postback:
            url, body, content_type = (at.cursors.get(name) for name in _POSTED)
            return Message(url or self.address, body, (("Content-Type", content_type or ""),))
        url, body = (paging.url, paging.body) if at.number and paging.url else (request.url, request.body)
        headers = tuple((header.name, header.value) for header in request.headers)
        message = Message(resolve(self.address, url or ""), body, headers)
        for keyword in request.keywords:
            text = self.keywords.get(keyword.name, keyword.default or "")
            message = with_field(message, keyword.field or f"query/{keyword.name}", text)
        if at.number:
            counted = {one.field: str(one.first + one.step * at.number) for one in paging.counters}
            for name, text in (counted | at.cursors).items():
                message = with_field(message, name, text)
        return message

    def request_for(self, at: Position, cookies: Mapping[str, str], base: Request) -> Request:
        """The request to send, with its tokens. `cookies` are those that go to its address anyway."""
        message = self.message(at)
        self._check(message)
        for token in self.request.tokens:
            if token.field not in at.cursors:  # Otherwise each response hands out the next one.
                message = with_field(message, token.field, token.prefix + self._text_of(token, message, cookies))
        return replace(
            base, url=message.url, body=message.content, headers=message.headers, referer=self.address, confined=True
        )

    def records_page(self, at: Position, response: Response) -> Page:
        if self.paging.postback or not (at.number or self.request.url):
            return response.page
        page = records_page(response, self.request.html, self.address)
        page.name = redacted(self.message(at).url)
        return page

    def after(self, at: Position, response: Response, rows: int) -> Position | StopReason:
        """The position of the next page, or why the list ends with this one."""
        if not self.paging.postback:
            return next_position(self.paging, at, response, rows)
        message = postback_message(self.paging.postback, response.page, at.number + 1) if rows else None
        if message is None:
            return StopReason.NO_NEXT_LINK
        parts = zip(_POSTED, (message.url, message.body, message.headers[0][1]), strict=True)
        return Position(at.number + 1, at.rows + rows, {name: text for name, text in parts if text is not None})

    def _check(self, message: Message) -> None:
        """Raise a PageError for a request that writes, or that a response has pointed to another origin."""
        home = resolve(self.address, self.request.address or "")
        if split_address(message.url).origin != split_address(home).origin:
            raise PageError("the list's next address is on another site, which gets none of its requests")
        if not (self.paging.postback or only_reads(message)):
            raise PageError("the wrapper's request would change something on the site, so it is not sent")

    def _text_of(self, token: Token, message: Message, cookies: Mapping[str, str]) -> str:
        if token.cookie:
            return _required(token, value_at(token, Response(Page(""), cookies=cookies)))
        if not token.secret:
            return self.tokens[token.field]
        host = split_address(message.url).host
        if not (secret := self.secrets.get(host, token.secret)):
            advice = self.secrets.advice(host, token.secret)
            raise PageError(f"its request needs the secret {token.secret!r}; {advice}")
        return secret


def _required(token: Token, text: str | None) -> str:
    if text is None:
        raise PageError(f"the page no longer gives the token for {token.field!r}; repair the wrapper")
    return text
