"""How a run presents itself: headers, cookies and proxy. None of this is ever saved."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING
from urllib.parse import unquote

from studio.errors import StudioError
from studio.fetch.addresses import split_address
from studio.fetch.sources import LOGIN
from studio.fetch.transport.proxies import basic_auth, parse_proxy
from studio.files import PathLike

if TYPE_CHECKING:
    from http.cookiejar import Cookie

AGENT = "WrapperStudio"  # The name by which robots.txt can address us.
_DEFAULTS = {
    "User-Agent": f"{AGENT}/0.1 (web scraper)",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
_HARMLESS = {"User-Agent", "Accept", "Accept-Language"}
_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Access:
    """A run's headers, cookies and proxy. Credentials go only to `homes`, the origins that the user named."""

    headers: Pairs = field(default=(), repr=False)
    cookies: Pairs = field(default=(), repr=False)
    cookie_file: PathLike | None = None  # In the Netscape format, where each cookie names its own site.
    jar: tuple["Cookie", ...] = field(default=(), repr=False, kw_only=True)  # From a browser, each with its site.
    proxy: str | None = field(default=None, repr=False)
    homes: tuple[str, ...] = ()
    logins: Pairs = field(default=(), repr=False)  # An origin, and its Authorization header.
    environment: bool = True  # Whether the system's proxy settings count.

    def __post_init__(self) -> None:
        for name, value in (*self.headers, *self.cookies):
            if not _TOKEN.fullmatch(name):
                raise StudioError(f"{name[:40]!r} cannot be the name of a header or cookie")
            if any(character < " " or character > "\xff" for character in value.replace("\t", " ")):
                raise StudioError(f"the value of {name} holds a line break or a character that HTTP cannot send")
        if self.proxy:
            parse_proxy(self.proxy)

    def with_logins(self, addresses: Iterable[str]) -> "Access":
        """Return a copy that also has the `user:password@` that these addresses hold."""
        found = ((address, LOGIN.match(address)) for address in addresses)
        logins = tuple((split_address(address).origin, _authorization(match[2])) for address, match in found if match)
        return replace(self, logins=self.logins + logins)

    def headers_for(self, url: str) -> dict[str, str]:
        """Return the headers that may be sent to this address."""
        origin = split_address(url).origin
        at_home = origin in self.homes or origin.replace("https://", "http://") in self.homes
        given = {name.title(): value for name, value in self.headers if at_home or name.title() in _HARMLESS}
        if at_home and self.cookies:
            given["Cookie"] = "; ".join(filter(None, [given.get("Cookie"), *map("=".join, self.cookies)]))
        if login := dict(self.logins).get(origin):
            given.setdefault("Authorization", login)
        return _DEFAULTS | given


NO_ACCESS = Access()


def _authorization(login: str) -> str:
    """Return the header for `user:password`, as an address spells them."""
    username, _, password = login.partition(":")
    return basic_auth(unquote(username), unquote(password))
