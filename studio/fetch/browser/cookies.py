"""Cookies between a run's jar and a browser."""

from collections.abc import Iterable
from contextlib import suppress
from http.cookiejar import CookieJar
from typing import Any

from studio.fetch.cookies import jar_domain, new_jar, pack

BrowserCookie = dict[str, Any]  # A cookie as Playwright spells it.
BrowserCookies = dict[tuple[str, str, str], BrowserCookie]


def keyed(cookies: Iterable[Any]) -> BrowserCookies:
    return {(cookie["domain"], cookie["path"], cookie["name"]): cookie for cookie in cookies}


def browser_cookies(jar: CookieJar) -> BrowserCookies:
    return keyed(
        {"domain": _browser_domain(domain, wide), "path": path, "name": name, "value": value or "", "secure": secure}
        | ({"expires": expires} if expires else {})
        for domain, wide, path, secure, expires, name, value in pack(jar)
    )


def differing(cookies: BrowserCookies, known: BrowserCookies) -> list[Any]:
    return [cookie for key, cookie in cookies.items() if key not in known or known[key]["value"] != cookie["value"]]


def store(jar: CookieJar, cookies: BrowserCookies, known: BrowserCookies) -> None:
    """Put into the jar what the browser has changed or dropped since `known`."""
    for cookie in new_jar(map(_packed, differing(cookies, known))):
        jar.set_cookie(cookie)
    for domain, path, name in known.keys() - cookies.keys():
        with suppress(KeyError):
            jar.clear(jar_domain(domain), path, name)


def _packed(cookie: BrowserCookie) -> list[Any]:
    domain, expires = cookie["domain"], int(cookie["expires"]) if cookie.get("expires", 0) > 0 else None
    return [
        jar_domain(domain),
        domain[:1] == ".",
        cookie["path"],
        cookie["secure"],
        expires,
        cookie["name"],
        cookie["value"],
    ]


def _browser_domain(domain: str, wide: bool) -> str:
    if domain.count(".") == 1 and domain.endswith(".local"):
        return domain.removesuffix(".local")
    return f".{domain.lstrip('.')}" if wide else domain
