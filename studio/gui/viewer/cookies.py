"""The embedded browser's cookies, as the scraper's HTTP client takes them."""

from http.cookiejar import Cookie

from PySide6.QtCore import QObject
from PySide6.QtNetwork import QNetworkCookie
from PySide6.QtWebEngineCore import QWebEngineCookieStore


class Cookies(QObject):
    """Qt's store can only be listened to, so this keeps a copy."""

    def __init__(self, store: QWebEngineCookieStore, parent: QObject) -> None:
        super().__init__(parent)
        self._held: dict[tuple[str, str, str], Cookie] = {}
        store.cookieAdded.connect(self._add)
        store.cookieRemoved.connect(self._remove)

    def all(self) -> list[Cookie]:
        return list(self._held.values())

    def _add(self, added: QNetworkCookie) -> None:
        cookie = _converted(added)
        self._held[cookie.domain, cookie.path, cookie.name] = cookie

    def _remove(self, removed: QNetworkCookie) -> None:
        cookie = _converted(removed)
        self._held.pop((cookie.domain, cookie.path, cookie.name), None)


def _converted(cookie: QNetworkCookie) -> Cookie:
    name, value = (bytes(part.data()).decode("latin-1") for part in (cookie.name(), cookie.value()))
    domain, wide = cookie.domain(), cookie.domain().startswith(".")
    domain += "" if "." in domain else ".local"  # How cookie jars spell a host without dots.
    expires = None if cookie.isSessionCookie() else cookie.expirationDate().toSecsSinceEpoch()
    place = (domain, wide, wide, cookie.path(), True)
    rest = {"HttpOnly": ""} if cookie.isHttpOnly() else {}
    return Cookie(0, name, value, None, False, *place, cookie.isSecure(), expires, False, None, None, rest)
