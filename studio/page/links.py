"""Relative links to absolute ones."""

import re
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

# Links that need no more than a prefix: no dot segment, no backslash, no white space.
_SIMPLE = re.compile(r"(?:(https?://)|(/)(?!/)|(?=[\w-][^:]*$))(?!.*/\.)[^\s\\]*", re.ASCII).fullmatch
_IGNORED = str.maketrans("", "", "\t\r\n")


def resolve(base: str | None, link: str) -> str:
    """`link` against `base`; as written where there is no base, or where it is no address."""
    return resolve_all(base, [link])[0] or ""


def resolve_all(base: str | None, links: list[str | None] | list[str]) -> list[str | None]:
    if not base:
        return list(links)
    prefixes = _prefixes(base)
    return [
        None
        if link is None
        else prefixes[simple.lastindex] + link
        if prefixes and (simple := _SIMPLE(link))
        else _joined(base, link)
        for link in links
    ]


@lru_cache(maxsize=64)
def _prefixes(base: str) -> dict[int | None, str]:
    """What goes before an absolute link, a link from the root, and a relative one."""
    folder = _joined(base, "x")[:-1]
    if not folder.startswith(("http://", "https://")):
        return {}
    parts = urlsplit(folder)
    return {1: "", 2: f"{parts.scheme}://{parts.netloc}", None: folder}


def _joined(base: str, link: str) -> str:
    cleaned = link.strip().translate(_IGNORED)
    path, mark, query = cleaned.partition("?")
    try:
        return urljoin(base, path.replace("\\", "/") + mark + query)
    except ValueError:
        return link
