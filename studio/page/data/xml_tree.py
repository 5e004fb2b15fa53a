"""XML, such as an RSS or Atom feed, to a tree."""

import re
from html import escape
from html.entities import html5

import turbohtml
from turbohtml import Document

from studio.errors import PageError
from studio.lazy import lazy_regex
from studio.limits import DATA_DEPTH, DATA_VALUES
from studio.page.data.json_text import TOO_DEEP, TOO_MANY
from studio.page.selectors import xpath_finder

_CONTROLS = lazy_regex("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TO_REWRITE = lazy_regex(
    r"(?s)<!(?:--.*?(?:-->|\Z)|\[CDATA\[(?P<text>.*?)(?P<end>\]\]>|\Z)|(?P<declared>ENTITY))"
    r"|&(?!#|(?:amp|lt|gt|quot|apos);)(?P<entity>\w+;)?"
)


def xml_tree(text: str) -> Document:
    """Return the tree of an XML text. Names keep their case and prefix, and no default namespace applies to them."""
    if text.count("<") > 2 * DATA_VALUES:
        raise PageError(TOO_MANY)
    try:
        document = turbohtml.parse_xml(_TO_REWRITE.sub(_rewritten, without_controls(text).lstrip()))
    except turbohtml.HTMLParseError as error:
        cause = error.error.code.removeprefix("xml-").replace("-", " ")
        raise PageError(f"is not well-formed XML: {cause} at line {error.error.line}") from None
    if xpath_finder("/*" * (DATA_DEPTH + 1)).first(document) is not None:
        raise PageError(TOO_DEEP)
    for element in document.select("[xmlns]"):
        del element.attrs["xmlns"]
    return document


def without_controls(text: str) -> str:
    """Return the text with a space for each control character or half of a surrogate pair, which XML cannot hold."""
    return _CONTROLS.sub(" ", text)


def _rewritten(found: re.Match[str]) -> str:
    """Return CDATA as plain text, and the `&nbsp;` and bare `&` of careless feeds as XML spells them."""
    if found["declared"]:
        raise PageError("declares XML entities, which are not read: they can name other files or grow without bound")
    if found["end"]:
        return escape(found["text"], quote=False)
    if found[0].startswith("&"):
        return escape(html5.get(found["entity"], found[0]))
    return found[0]
