"""Cookies: those of the whole run, and those that one list gathers on its way."""

import re
import time
from collections.abc import Iterable
from email.message import Message
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from types import SimpleNamespace
from typing import Any, cast
from urllib.request import Request

from studio.errors import StudioError
from studio.files import PathLike
from studio.lazy import lazy_regex
from studio.values.sheets import read_text

Packed = list[Any]  # Domain, whether it covers subdomains, path, secure, expiry, name, value.
# A browser ignores an empty Domain attribute, where a cookie jar would drop the whole cookie.
_EMPTY_DOMAIN = lazy_regex(r";\s*domain\s*(?:=\s*\.?\s*)?(?=;|$)", re.IGNORECASE)


def new_jar(packed: Iterable[Packed] = ()) -> CookieJar:
    """Return a jar with these cookies. As in a browser, one that names no domain goes to no subdomain."""
    jar = CookieJar(DefaultCookiePolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))
    for domain, wide, path, secure, expires, name, value in packed:
        jar.set_cookie(
            Cookie(0, name, value, None, False, domain, wide, wide, path, True, secure, expires, False, None, None, {})
        )
    return jar


def pack(jar: CookieJar) -> list[Packed]:
    """Return a jar's cookies as lists that JSON can hold."""
    return [[c.domain, c.domain_specified, c.path, c.secure, c.expires, c.name, c.value] for c in jar]


def jar_domain(domain: str) -> str:
    """Return a domain as cookie jars spell it: a host without dots gets `.local`."""
    return domain if "." in domain else f"{domain}.local"


def read_cookies(path: PathLike) -> CookieJar:
    """Read a cookies.txt as browsers export it. The standard library's reader drops their session cookies."""
    packed = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        line = line.lstrip().removeprefix("#HttpOnly_")
        if not line or line.startswith("#"):
            continue
        try:
            domain, wide, folder, secure, expiry, name, *value = line.split("\t")
            expires = int(float(expiry or 0)) or None
        except (ValueError, OverflowError):
            raise StudioError(f"{path}, line {number}: is not a line of a Netscape cookies.txt") from None
        if not expires or expires > time.time():
            is_wide, is_secure = wide.upper() == "TRUE", secure.upper() == "TRUE"
            packed.append([jar_domain(domain), is_wide, folder, is_secure, expires, name, "".join(value).strip()])
    return new_jar(packed)


def cookie_header(url: str, given: str | None, *jars: CookieJar | None) -> str:
    """Return the Cookie header for an address. Of two cookies of one name, that of the later jar is sent."""
    headers = [given or ""]
    for jar in filter(None, jars):
        request = Request(url)
        jar.add_cookie_header(request)
        headers.append(request.get_header("Cookie", ""))
    sent: list[str] = []
    for pairs in (header.split("; ") for header in headers if header):
        names = {pair.partition("=")[0] for pair in pairs}
        sent = [pair for pair in sent if pair.partition("=")[0] not in names] + pairs
    return "; ".join(sent)


def cookies_for(url: str, *jars: CookieJar | None) -> dict[str, str]:
    """Return the values of the cookies that go to an address, by name."""
    pairs = (pair.partition("=") for pair in cookie_header(url, None, *jars).split("; ") if pair)
    return {name: value for name, _, value in pairs}


def keep_cookies(url: str, lines: list[str], shared: CookieJar, session: CookieJar | None) -> None:
    """Store Set-Cookie lines in the session. One that the whole run holds, such as a login's, is renewed there."""
    common = {cookie.name for cookie in list(shared)}
    for line in lines:
        headers = Message()
        headers["Set-Cookie"] = _EMPTY_DOMAIN.sub("", line)
        jar = shared if session is None or line.partition("=")[0].strip() in common else session
        jar.extract_cookies(cast(Any, SimpleNamespace(info=lambda headers=headers: headers)), Request(url))
