"""Signing in by hand. The session is kept in the data folder, and the wrapper only says that there is one."""

from typing import Any

from PySide6.QtCore import QDateTime, QUrl
from PySide6.QtNetwork import QNetworkCookie

from studio.errors import StudioError
from studio.fetch import forget_sign_in, is_web, keep_sign_in, read_sign_in
from studio.gui.parts import Studio
from studio.gui.sequence.choices import with_browsing


def begin(studio: Studio) -> None:
    studio.pages.require()
    studio.browser.set_picking(False)
    studio.shell.banner("sign-in", "Sign in on the page as you always do.", ("I have signed in", lambda: keep(studio)))


def keep(studio: Studio) -> None:
    url = studio.browser.url

    def store(storages: list[Any]) -> None:
        if not keep_sign_in(url, studio.browser.cookies(), (storages[0] if storages else None) or {}):
            raise StudioError("this site has set no cookie yet; sign in first")
        studio.document.edit("Use the sign-in", with_browsing(studio.document.wrapper, cookies=True))
        studio.browser.set_picking(True)
        studio.shell.status("Runs on this computer will use your sign-in. It is not saved in the wrapper.")

    if not is_web(url):
        raise StudioError("open the site first")
    studio.browser.call("storage", done=store)


def forget(studio: Studio) -> None:
    for address in _addresses(studio):
        forget_sign_in(address)
    studio.document.edit("Forget the sign-in", with_browsing(studio.document.wrapper, cookies=False))


def restore(studio: Studio) -> None:
    """Give the window's browser the cookies that runs of the opened wrapper would get."""
    kept = next(filter(None, map(read_sign_in, _addresses(studio))), None)
    for cookie in kept[0] if kept else ():
        made = QNetworkCookie(cookie.name.encode("latin-1"), (cookie.value or "").encode("latin-1"))
        made.setPath(cookie.path)
        made.setSecure(cookie.secure)
        if cookie.domain_specified:
            made.setDomain(cookie.domain)
        if cookie.expires:
            made.setExpirationDate(QDateTime.fromSecsSinceEpoch(cookie.expires))
        host = cookie.domain.lstrip(".").removesuffix(".local")
        origin = QUrl(f"{'https' if cookie.secure else 'http'}://{host}/")
        studio.browser.profile.cookieStore().setCookie(made, origin)


def _addresses(studio: Studio) -> list[str]:
    return list(filter(is_web, (*studio.document.wrapper.start[:1], studio.browser.url)))
