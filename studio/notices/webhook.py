"""Posts a notice as JSON. A webhook's address is often its password, so no message repeats it."""

import json
from contextlib import closing
from html import escape

from studio.errors import StudioError
from studio.fetch import Access, AddressPolicy, HttpFetcher, Request
from studio.notices.limits import NOTICE_SECONDS
from studio.notices.notice import Notice


def post(notice: Notice, url: str, policy: AddressPolicy | None) -> None:
    """Post under a server's `policy` or, without one, through this computer's proxy."""
    rules = policy or AddressPolicy()
    request = Request(url, body=_payload(notice), content_type="application/json", policy=rules, admit=_no_redirect)
    access = Access(environment=policy is None).with_logins([url])
    with closing(HttpFetcher(access)) as http, http.open(request, NOTICE_SECONDS):
        pass


def _no_redirect(url: str, policy: AddressPolicy) -> None:
    """Most redirects turn a POST into a GET, which would pass for a delivery."""
    raise StudioError("it redirects to another address; give that one")


def _payload(notice: Notice) -> bytes:
    """Return the JSON. Its `text` is escaped, since chat services read &, < and > in it as markup."""
    members = {"event": notice.event, "wrapper": notice.wrapper, "link": notice.link, **notice.facts}
    return json.dumps(members | {"text": escape(notice.text, quote=False)}).encode()
