"""Cookies: those of the whole run, and those that one list gathers on its way."""

import time
from collections.abc import Iterable
from email.message import Message
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from types import SimpleNamespace
from typing import Any, cast
from urllib.request import Request

from studio.errors import StudioError
from studio.files import PathLike
from studio.values.sheets import read_text

Packed = list[Any]  # Domain, whether it covers subdomains, path, secure, expiry, name, value.


def new_jar(packed: Iterable[Packed] = ()) -> CookieJar:
    """As in a browser, a cookie that names no domain goes to no subdomain."""
    jar = CookieJar(DefaultCookiePolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))
    for domain, wide, path, secure, expires, name, value in packed:
        jar.set_cookie(
            Cookie(0, name, value, None, False, domain, wide, wide, path, True, secure, expires, False, None, None, {})
        )
    return jar


def pack(jar: CookieJar) -> list[Packed]:
    return [[c.domain, c.domain_specified, c.path, c.secure, c.expires, c.name, c.value] for c in jar]


def read_cookies(path: PathLike) -> CookieJar:
    """A cookies.txt as browsers export it. The standard library's reader drops their session cookies."""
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
            domain += "" if "." in domain else ".local"  # How cookie jars spell a host without dots.
            flags = wide.upper() == "TRUE", secure.upper() == "TRUE"
            packed.append([domain, flags[0], folder, flags[1], expires, name, "".join(value).strip()])
    return new_jar(packed)


def cookie_header(url: str, given: str | None, *jars: CookieJar | None) -> str:
    """Of two cookies of one name, that of the later jar is sent."""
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


def keep_cookies(url: str, lines: list[str], shared: CookieJar, session: CookieJar | None) -> None:
    """A cookie that the whole run holds, such as a login's, is renewed for the whole run."""
    common = {cookie.name for cookie in list(shared)}
    for line in lines:
        headers = Message()
        headers["Set-Cookie"] = line
        jar = shared if session is None or line.partition("=")[0].strip() in common else session
        jar.extract_cookies(cast(Any, SimpleNamespace(info=lambda headers=headers: headers)), Request(url))
