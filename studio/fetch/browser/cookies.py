"""Cookies between a run's jar and a browser."""

from collections.abc import Iterable
from contextlib import suppress
from http.cookiejar import CookieJar
from typing import Any

from studio.fetch.cookies import new_jar, pack

Crumb = dict[str, Any]  # A cookie as Playwright spells it.
Crumbs = dict[tuple[str, str, str], Crumb]


def keyed(crumbs: Iterable[Any]) -> Crumbs:
    return {(crumb["domain"], crumb["path"], crumb["name"]): crumb for crumb in crumbs}


def crumbs_of(jar: CookieJar) -> Crumbs:
    return keyed(
        {"domain": _browser_domain(domain, wide), "path": path, "name": name, "value": value or "", "secure": secure}
        | ({"expires": expires} if expires else {})
        for domain, wide, path, secure, expires, name, value in pack(jar)
    )


def differing(crumbs: Crumbs, known: Crumbs) -> list[Any]:
    return [crumb for key, crumb in crumbs.items() if key not in known or known[key]["value"] != crumb["value"]]


def store(jar: CookieJar, crumbs: Crumbs, known: Crumbs) -> None:
    """Put into the jar what the browser has changed or dropped since `known`."""
    for cookie in new_jar(map(_packed, differing(crumbs, known))):
        jar.set_cookie(cookie)
    for domain, path, name in known.keys() - crumbs.keys():
        with suppress(KeyError):
            jar.clear(_jar_domain(domain), path, name)


def _packed(crumb: Crumb) -> list[Any]:
    domain, expires = crumb["domain"], int(crumb["expires"]) if crumb.get("expires", 0) > 0 else None
    return [
        _jar_domain(domain),
        domain[:1] == ".",
        crumb["path"],
        crumb["secure"],
        expires,
        crumb["name"],
        crumb["value"],
    ]


def _jar_domain(domain: str) -> str:
    return domain if "." in domain else f"{domain}.local"  # How cookie jars spell a host without dots.


def _browser_domain(domain: str, wide: bool) -> str:
    if domain.count(".") == 1 and domain.endswith(".local"):
        return domain.removesuffix(".local")
    return f".{domain.lstrip('.')}" if wide else domain
