"""Addresses, files and headers as users write them. Saved pages import nothing else of this room."""

import re
from collections.abc import Iterable

from studio.errors import StudioError

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")
_SITEMAP = re.compile(r"(?i)sitemap[^?]*\.(?:xml|txt)(?:\.gz)?(?:\?.*)?$")
LOGIN = re.compile(r"(?i)^(https?://)([^/\\?#]*)@")


def is_web(address: str) -> bool:
    return address[:8].lower().startswith(("http://", "https://"))


def local_path(source: str) -> str | None:
    """Return the file that a path or a `file:` address names; None for any other address."""
    if source[:5].lower() == "file:":
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        parts = urlsplit(source)
        return url2pathname(parts.path if parts.netloc in ("", "localhost") else f"//{parts.netloc}{parts.path}")
    return None if _SCHEME.match(source) else source


def is_sitemap(source: str) -> bool:
    return bool(_SITEMAP.search(source[-500:]))


def front_of(address: str) -> str:
    """Return the scheme and host of an address, as written."""
    return "/".join(address.split("/")[:3])


def without_login(address: str) -> str:
    """Return the address without its `user:password@`."""
    return LOGIN.sub(r"\1", address) if "@" in address else address


def pairs_of(texts: Iterable[str], mark: str, usage: str) -> tuple[tuple[str, str], ...]:
    """Parse headers, cookies or keywords, each written as a name, `mark` and a value."""
    parts = [text.partition(mark) for text in texts]
    if not all(name.strip() and found for name, found, _ in parts):
        raise StudioError(f"write it as {usage}")  # The text itself may be a secret.
    return tuple((name.strip(), value.strip()) for name, _, value in parts)
