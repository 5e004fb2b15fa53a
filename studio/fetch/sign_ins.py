"""The sessions in which the user signed in by hand, kept apart from every wrapper."""

import json
import re
from collections.abc import Iterable
from http.cookiejar import Cookie, CookieJar
from pathlib import Path
from typing import Any

from studio.errors import StudioError
from studio.fetch.addresses import split_address
from studio.fetch.cookies import new_jar, pack
from studio.files import data_folder, read_bytes, write_bytes
from studio.limits import WRAPPER_BYTES


def keep_sign_in(url: str, cookies: Iterable[Cookie], storage: dict[str, str]) -> int:
    """Keep the cookies of this address's site, and its origin's local storage. Gives how many items that is."""
    address, jar = split_address(url), new_jar()
    for cookie in cookies:
        if _belongs(cookie.domain, _site(address.host)):
            jar.set_cookie(cookie)
    items = [{"name": name, "value": value} for name, value in storage.items()]
    origins = [{"origin": address.origin, "localStorage": items}] if items else []
    if count := len(jar) + len(items):
        path = _path(url)
        path.touch(0o600)
        write_bytes(path, json.dumps({"format": 1, "cookies": pack(jar), "origins": origins}).encode())
    return count


def read_sign_in(url: str) -> tuple[CookieJar, list[Any]] | None:
    """Return the kept cookies, and the local storage as Playwright takes it."""
    if not (path := _path(url)).is_file():
        return None
    try:
        kept = json.loads(read_bytes(path, WRAPPER_BYTES))
        return new_jar(kept["cookies"]), list(kept["origins"])
    except (ValueError, KeyError, TypeError):
        raise StudioError(f"{path}: is damaged; sign in again in the window") from None


def forget_sign_in(url: str) -> None:
    _path(url).unlink(missing_ok=True)


def _site(host: str) -> str:
    return host.removeprefix("www.")


def _belongs(domain: str, site: str) -> bool:
    """Return whether a cookie's domain is the site itself, a domain above it, or one below it."""
    ours, theirs = f".{site}".removesuffix(".local"), f".{domain.lstrip('.')}".removesuffix(".local")
    return ours.endswith(theirs) or theirs.endswith(ours)


def _path(url: str) -> Path:
    name = re.sub(r"[^\w.-]", "_", _site(split_address(url).host))
    return data_folder("sign-ins") / f"{name}.json"
