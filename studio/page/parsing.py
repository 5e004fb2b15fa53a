"""A page's bytes to the tree that a browser would build of them."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from functools import cache, lru_cache

import turbohtml
from turbohtml import Document

from studio.limits import MEGABYTE
from studio.page.xhtml import as_html, is_xhtml

_HEAD = 1024  # Bytes in which a browser looks for a declared encoding.
_CHARSET = re.compile(r"""charset\s*=\s*["']?([^\s"';,]+)""", re.IGNORECASE)
_XML_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_META_CHARSET = re.compile(rb"<meta\s[^>]*charset\s*=", re.IGNORECASE)


def parse_page(content: bytes | str, content_type: str | None) -> Document:
    """Parse HTML or XHTML. `content_type` is the HTTP header, if there was one."""
    keep_parser_memory()
    if isinstance(content, str):
        return _parse(as_html(content) if is_xhtml(content, content_type) else content, None)
    # Markup is ASCII in every encoding but UTF-16, so Latin-1 carries the other bytes through unchanged.
    carrier = "utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "latin-1"
    xhtml = is_xhtml(content, content_type)
    encoding = _header_encoding(content_type) or _xml_encoding(content[:_HEAD], xhtml)
    if xhtml:
        content = as_html(content.decode(carrier, "replace")).encode(carrier)
    return _parse(content, encoding)


def parse_with_offsets(source: str) -> Document:
    """Parse HTML so that each element has its `source_location`, which is slower."""
    return _parse(source, None, offsets=True)


def decode_data(content: bytes, content_type: str | None) -> str:
    """Return JSON or XML as text, by its byte order mark, else its header, else its declaration, else as UTF-8."""
    import webencodings

    label = _header_encoding(content_type) or _xml_encoding(content[:_HEAD], xhtml=True)
    return str(webencodings.decode(content, label or "utf-8")[0])


@cache
def keep_parser_memory() -> None:
    """Make glibc keep the parser's memory from page to page, by freeing one large block that is never touched.

    Otherwise it maps the memory afresh each time, which doubles the time that a large page takes.
    """
    bytes(30 * MEGABYTE)


def _parse(content: bytes | str, encoding: str | None, offsets: bool = False) -> Document:
    document = turbohtml.parse(
        content,
        encoding=encoding,
        positions=False,
        source_locations=offsets,
        scripting=True,
        allow_declarative_shadow_roots=False,
    )
    for template in document.select("template"):
        # A browser shows a declarative shadow root, and keeps every other template's content out of the tree.
        if template.attr("shadowrootmode") is None:
            template.clear()
        else:
            template.replace_with(*[node for child in template for node in _opened(child)])
    return document


def _opened(node: turbohtml.Node) -> list[turbohtml.Node]:
    return list(node) if isinstance(node, turbohtml.DocumentFragment) else [node]


def _header_encoding(content_type: str | None) -> str | None:
    found = _CHARSET.search(content_type or "")
    return _known_encoding(found[1]) if found else None


def _xml_encoding(head: bytes, xhtml: bool) -> str | None:
    """Return the encoding in `<?xml version="1.0" encoding="koi8-r"?>`. In HTML, a `<meta charset>` outranks it."""
    found = _XML_ENCODING.match(head)
    if not found or (not xhtml and _META_CHARSET.search(head)):
        return None
    encoding = _known_encoding(found[1].decode())
    return "utf-8" if encoding in ("UTF-16LE", "UTF-16BE") else encoding  # The declaration was readable as ASCII.


@lru_cache(maxsize=64)
def _known_encoding(label: str) -> str | None:
    try:
        return turbohtml.parse(b"", encoding=label).encoding
    except (LookupError, ValueError):  # Browsers pass over a label that they do not know.
        return None
