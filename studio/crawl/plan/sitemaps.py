"""The addresses in a sitemap, or in an index of sitemaps."""

import re
import zlib

from studio.crawl.limits import SITEMAP_BYTES
from studio.errors import PageError
from studio.limits import MEGABYTE

_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)[\s>]")


def looks_like_sitemap(content: bytes | str) -> bool:
    return isinstance(content, bytes) and bool(_ROOT.search(content, 0, 1000))


def read_sitemap(content: bytes) -> tuple[list[str], bool]:
    """The addresses, and whether they are those of further sitemaps."""
    from lxml import etree

    try:
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(wbits=31).decompress(content, SITEMAP_BYTES + 1)
        if len(content) > SITEMAP_BYTES:
            raise PageError(f"is larger than the limit of {SITEMAP_BYTES // MEGABYTE} MB")
        root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except (etree.XMLSyntaxError, zlib.error) as error:
        raise PageError(f"is not a sitemap: {error}") from None
    kind = etree.QName(root).localname
    if kind not in ("urlset", "sitemapindex"):
        raise PageError(f"is not a sitemap: its root is <{kind}>")
    return [text for loc in root.iterfind("*/{*}loc") if (text := (loc.text or "").strip())], kind == "sitemapindex"
