"""Web addresses as a browser reads them (the WHATWG URL Standard). All parsing and resolving goes through here."""

import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import quote

from ada_url import URL, join_url

_PRINTABLE = bytes(range(0x21, 0x7F))
# A browser changes none of these in a path, a query or a fragment. The zero byte stands between links.
_UNCHANGED = b"\0" + _PRINTABLE.translate(None, b"\"'<>\\^`{}")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")  # How Python keeps such a byte of a command line.
_NOT_A_FILE_NAME = re.compile(r"\0(?:[/.?#]|[^/?#:\0]*:)")


def parse_url(url: str) -> URL | None:
    """Return the parts of an absolute address, or None if it is not one."""
    try:
        return URL(_NOT_UTF8.sub(lambda found: percent_encoded(found[0].encode(errors="surrogateescape")), url))
    except ValueError:
        return None


def resolve(base: str | None, link: str, encoding: str = "utf-8") -> str:
    """Return `link` as an absolute address, or as written if there is no base or it is no address.

    `encoding` is that of the link's page, in which a browser spells the query.
    """
    if not base:
        return link
    try:
        if encoding != "utf-8" and not link.isascii() and join_url(base, link).startswith("http"):
            return join_url(base, _with_encoded_query(link, encoding))
        return join_url(base, link)
    except ValueError:
        return link


def resolve_all(base: str | None, links: Sequence[str | None], encoding: str = "utf-8") -> list[str | None]:
    """Resolve a column of links. Most links only lack a prefix, which is much faster to add than to parse them."""
    if not base:
        return list(links)
    present = list(filter(None, links))
    joined = "\0".join(["", *present])
    if not _is_canonical(joined) or joined.count("\0") != len(present):
        return [link and resolve(base, link, encoding) for link in links]
    if (prefix := _common_prefix(base, joined, present)) is not None:
        return [link and prefix + link for link in links]
    return [link and _resolve_canonical(base, link) for link in links]


def percent_encoded(content: bytes) -> str:
    """Return bytes as address text: printable ASCII stays, and any other byte becomes %XX."""
    return quote(content, safe=_PRINTABLE)


def encoded(text: str, encoding: str) -> bytes:
    """Encode text as a browser does for a query or a form: a character that the encoding lacks becomes `&#N;`."""
    import webencodings

    known = webencodings.lookup(encoding) or webencodings.UTF8
    return bytes(webencodings.encode(text, known, "xmlcharrefreplace"))


def _with_encoded_query(link: str, encoding: str) -> str:
    address, hash_mark, fragment = link.partition("#")
    path, question_mark, query = address.partition("?")

    def spelled(found: re.Match[str]) -> str:
        content = encoded(found[0], encoding)
        return re.sub(r"&#(\d+);", r"%26%23\1%3B", percent_encoded(content)).replace("#", "%23")

    return path + question_mark + re.sub(r"[^\0-\x7f]+", spelled, query) + hash_mark + fragment


def _common_prefix(base: str, joined: str, links: list[str]) -> str | None:
    """Return the text that makes each of these canonical links absolute when put before it, if there is one."""
    if joined.count("\0/") == len(links) and "\0//" not in joined:
        return _prefix(base, "/x")
    if links and _is_root(root := _root(links[0])) and joined.count(f"\0{root}") == len(links):
        return ""
    return None if _NOT_A_FILE_NAME.search(joined) else _prefix(base, "x")


def _resolve_canonical(base: str, link: str) -> str:
    if link[0] == "/" and link[1:2] != "/" and (origin := _prefix(base, "/x")):
        return origin + link
    return link if _is_root(_root(link)) else resolve(base, link)


def _root(link: str) -> str:
    """Return an absolute link up to the slash after its host."""
    return link[: link.find("/", len("https://")) + 1]


@lru_cache(maxsize=4096)
def _is_root(text: str) -> bool:
    """Return whether the text is a web site's root as a browser spells it, such as `https://shop.example/`."""
    url = parse_url(text) if text.startswith(("http://", "https://")) else None
    return url is not None and text == f"{url.origin}/"


def _is_canonical(links: str) -> bool:
    """Return whether the links have no dot segment, and no character that a browser would escape or drop."""
    if not links.isascii() or links.encode().translate(None, _UNCHANGED):
        return False
    return "/." not in links and "%2e" not in links and "%2E" not in links


@lru_cache(maxsize=128)
def _prefix(base: str, sample: str) -> str | None:
    address = resolve(base, sample)
    return address.removesuffix(sample) if address.startswith(("http://", "https://")) else None
