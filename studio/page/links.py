"""Relative links to absolute ones."""

import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

_START = re.compile(r"(https?://)|(/)(?!/)|[\w-][^:/]*(?:/|$)", re.ASCII).match
_IGNORED = str.maketrans("", "", "\t\r\n")


def resolve(base: str | None, link: str) -> str:
    """`link` against `base`; as written where there is no base, or where it is no address."""
    if not base:
        return link
    short = link[2:] if link.startswith("./") and link[2:3].isalnum() and ":" not in link else link
    start, prefixes = _START(short), _prefixes(base)
    return prefixes[start.lastindex] + short if start and prefixes and _is_regular(short) else _joined(base, link)


def resolve_all(base: str | None, links: Sequence[str | None]) -> list[str | None]:
    """A column at once. Its links are mostly of one kind, which a few scans of them all together can show."""
    present = list(filter(None, links))
    together = "\0".join(["", *present])
    if base and _prefixes(base) and _is_regular(together):
        if together.count("\0/") == len(present) and "\0//" not in together:
            root = _prefixes(base)[2]
            return [link and root + link for link in links]
        if together.count("\0https://") + together.count("\0http://") == len(present):
            return list(links)
    return [link and resolve(base, link) for link in links]


def _is_regular(links: str) -> bool:
    """With no dot segment, backslash or white space, a link needs a mere prefix."""
    return "/." not in links and "\\" not in links and " " not in links and links.replace("\0", "").isprintable()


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
