"""A browser tab of its own, for the commands that learn a request."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.cookiejar import Cookie
from typing import TYPE_CHECKING

from studio import extras
from studio.crawl.browsing import Player
from studio.errors import StudioError
from studio.fetch import (
    ADVICE,
    ANYWHERE,
    Access,
    AddressPolicy,
    HttpFetcher,
    LocalSecrets,
    Request,
    read_sign_in,
    split_address,
)
from studio.model import Browsing, Wrapper
from studio.scripted.errors import NoBrowser

if TYPE_CHECKING:
    from studio.fetch import PoolTab

_NO_BROWSER = "Scripts may build this page's list, and it takes a browser to see that."


@contextmanager
def opened_tab(
    address: str, wrapper: Wrapper | None = None, policy: AddressPolicy = ANYWHERE
) -> Iterator[tuple["PoolTab", list[Cookie]]]:
    """Yield a tab at this address, signed in as the wrapper's runs would be, and the cookies of that sign-in."""
    if not extras.is_installed("browser"):
        raise NoBrowser(f"{_NO_BROWSER} In the Wrapper Studio folder, run: {extras.install_line('browser')}")
    from studio.fetch import BrowserPool, Session

    browsing = (wrapper and wrapper.browsing) or Browsing()
    cookies, origins = (browsing.cookies and read_sign_in(address)) or ([], [])
    request = _request_for(address, policy)
    with closing(HttpFetcher(Access(jar=tuple(cookies)))) as http, BrowserPool(size=1) as pool, ExitStack() as stack:
        session = Session(pool, http)
        session.origins = origins
        try:
            tab = stack.enter_context(session.tab(request))
        except StudioError as error:
            advice = "" if ADVICE in str(error) else f"; {ADVICE}"
            raise NoBrowser(f"{_NO_BROWSER} None could be started: {error}{advice}") from None
        tab.stamped, player = True, Player(tab, LocalSecrets(), {})
        if browsing.login:
            player.play(browsing.login, "login step")
            session.remember(tab)
        tab.request(request)
        player.rest()
        yield tab, list(http.cookies)


def _request_for(address: str, policy: AddressPolicy) -> Request:
    """Whatever a public page loads must be public too."""
    target = split_address(address)
    is_public = ANYWHERE.is_public_name(target.host, target.port)
    return Request(address, policy=policy.tightened() if is_public else policy)
