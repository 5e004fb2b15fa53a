"""Whether a page's content is HTML, JSON or XML."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from typing import Literal

from studio.lazy import lazy_regex

PageFormat = Literal["html", "json", "xml"]

DATA_SUFFIXES = {
    **dict.fromkeys((".json", ".geojson", ".jsonld"), "application/json"),
    **dict.fromkeys((".jsonl", ".ndjson"), "application/x-ndjson"),
    **dict.fromkeys((".xml", ".rss", ".atom", ".rdf"), "application/xml"),
}
# What servers put before JSON: a guard against its being run as a script, or the call of a JSONP answer.
JSON_PREFIX = r"\s*+(?:\)\]\}',?|for ?\(;;\);|while ?\(1\);|(?:/\*\*/\s*+)?(?P<call>[\w$.]++\())?\s*+"

_HEAD = 2048  # Characters that decide.
_JSON_START = lazy_regex(
    JSON_PREFIX
    + r"""(?: (?:\[\s*+)*+ \{\s*+ (?:"|\}\s*+(?:[,\]{]|$))
            | (?:\[\s*+)++ (?:"[^"]*+"|-?\d[\d.eE+-]*+|true|false|null)?+ \s*+ (?:,|\]\s*+(?:[,\[\]]|$)|$) )""",
    re.VERBOSE,
)
_ROOT = lazy_regex(r"(?:\s++|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s++)?([\w:.-]++)", re.DOTALL | re.IGNORECASE)
_FEED_ROOTS = ("rss", "feed", "rdf:RDF")
_PAGE_ROOTS = ("html", "head", "body", "meta")
_HTML_TAGS = frozenset(
    "a abbr address article aside audio b big blockquote button caption center cite code data dd del details "  # noqa: SIM905
    "dialog div dl dt em fieldset figure font footer form frameset h1 h2 h3 h4 h5 h6 header hgroup i iframe ins label "
    "li main mark math menu nav nobr noscript object ol option p picture pre q s script search section select small "
    "span strike strong style sub summary sup svg table tbody td template textarea tfoot th thead time title tr tt u "
    "ul video xmp".split()
)


def format_of(content: bytes | str, content_type: str | None) -> PageFormat:
    """Return the page's format. Clear content outranks the header, as servers often send data as `text/html`."""
    media_type = (content_type or "").partition(";")[0].strip().lower()
    head = _readable(content[:_HEAD])
    if root := _ROOT.match(head):
        return "xml" if _is_xml(root[1], head, content, media_type) else "html"
    if _JSON_START.match(head) or media_type.endswith(("json", "jsonl", "jsonlines")):
        return "json"
    return "html"


def is_json_lines(content_type: str | None) -> bool:
    return any(name in (content_type or "").lower() for name in ("ndjson", "jsonl"))


def _is_xml(root: str, head: str, content: bytes | str, media_type: str) -> bool:
    if root in _FEED_ROOTS:
        return True
    if root.lower() in _PAGE_ROOTS or "html" in media_type:
        return False
    if media_type.endswith("xml") or head.lstrip().startswith("<?xml"):
        return True
    is_html_element = root.lower() in _HTML_TAGS or "-" in root
    return not is_html_element and _readable(content[-_HEAD:]).rstrip().endswith(f"</{root}>")


def _readable(head: bytes | str) -> str:
    """Return a piece of the content with its ASCII characters right, and no byte order mark."""
    if isinstance(head, str):
        return head.removeprefix("\ufeff")
    if head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return head.decode("utf-16", "replace")
    return head.removeprefix(BOM_UTF8).decode("latin-1")
