"""The addresses in a sitemap, or in an index of sitemaps."""

import re

from studio.crawl.limits import SITEMAP_BYTES
from studio.errors import PageError
from studio.fetch import decompressed
from studio.values.sheets import text_of

_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)[\s>]")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")
_ADDRESS_LINE = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|#[^\r\n]*+)*+https?://[^\r\n<]++(?:[\r\n]|\Z)", re.IGNORECASE)


def looks_like_sitemap(content: bytes | str) -> bool:
    """Return whether a page is a sitemap in XML, or starts like one in plain text."""
    return isinstance(content, bytes) and bool(_ROOT.search(content, 0, 1000) or _ADDRESS_LINE.match(content))


def read_sitemap(content: bytes) -> tuple[list[str], bool]:
    """Return the addresses, and whether they are those of further sitemaps."""
    if content.startswith(b"\x1f\x8b"):
        content = b"".join(decompressed(iter([content]), "gzip", SITEMAP_BYTES))
    if not _MARKUP.match(content) and b"://" in content:
        return _read_lines(content), False
    return _read_xml(content)


def _read_lines(content: bytes) -> list[str]:
    """Return the lines of a plain-text sitemap. One that is no address stays, so that the run names it."""
    lines = (line.strip() for line in text_of(content, "the sitemap").replace("\r", "\n").split("\n"))
    return [line for line in lines if line and not line.startswith("#")]


def _read_xml(content: bytes) -> tuple[list[str], bool]:
    from lxml import etree

    try:
        root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise PageError(f"is not a sitemap: {error}") from None
    kind = etree.QName(root).localname
    if kind not in ("urlset", "sitemapindex"):
        raise PageError(f"is not a sitemap: its root is <{kind}>")
    return [text for loc in root.iterfind("*/{*}loc") if (text := (loc.text or "").strip())], kind == "sitemapindex"
