"""XHTML, rewritten so that the HTML parser builds the same tree as an XML parser would."""

import re
from html import escape

from studio.lazy import lazy_regex

XHTML_TYPE = "application/xhtml+xml"
_NAMESPACE = "http://www.w3.org/1999/xhtml"
_HEAD = 2048  # Characters in which the root element is expected.
_VOID = frozenset("area base basefont br col embed frame hr img input link meta param source track wbr".split())  # noqa: SIM905
_ATTRIBUTES = r"""(?:[^<>"'/]++|/(?!>)|"[^"<]*+"|'[^'<]*+')*+"""
_EMPTY_RAW_TEXT = lazy_regex(rf"<(?:script|style|title|textarea|iframe|noscript)\b{_ATTRIBUTES}/>")
_MARKUP = lazy_regex(
    rf"""<(?:
        !--.*?(?:-->|\Z)
      | !\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z)
      | (?P<empty>[A-Za-z][\w:.-]*+){_ATTRIBUTES}/>
      | (?P<raw>script|style)\b.*?(?:</(?P=raw)|\Z)
    )""",
    re.DOTALL | re.VERBOSE,
)


def is_xhtml(content: bytes | str, content_type: str | None) -> bool:
    """Return whether a browser would read the page as XML.

    The media type decides. A saved page has none, and many that name the XHTML namespace were served as HTML, so it
    counts only if reading it as HTML would lose content:

        <html xmlns="http://www.w3.org/1999/xhtml">
        <head><script src="a.js"/></head>
        <body>All this would be part of the script.</body>
    """
    media_type = (content_type or "").partition(";")[0].strip().lower()
    if media_type not in ("", "application/xml", "text/xml"):
        return media_type == XHTML_TYPE
    if _NAMESPACE not in _text(content[:_HEAD]):
        return False
    return bool(media_type or _EMPTY_RAW_TEXT.search(_text(content)))


def as_html(xhtml: str) -> str:
    """Return the markup with `<script/>` as `<script></script>`, and with CDATA sections as plain text."""
    return _MARKUP.sub(_rewritten, xhtml)


def _rewritten(found: re.Match[str]) -> str:
    if found["text"] is not None:
        return escape(found["text"], quote=False)
    if found["raw"]:
        return found[0].replace("<![CDATA[", "").replace("]]>", "")
    if found["empty"] and found["empty"] not in _VOID:
        return f"{found[0].removesuffix('/>')}></{found['empty']}>"
    return found[0]


def _text(content: bytes | str) -> str:
    return content if isinstance(content, str) else content.decode("latin-1")
