"""A text that is put together from several values of a record, as a link is from an id."""

import re

from studio.page import Match, Node, percent_encoded, tidy, xpath_finder

_TEMPLATE_PLACE = re.compile(r"\{([^{}]+)\}")
_QUERY_DELIMITERS = str.maketrans({mark: f"%{ord(mark):02X}" for mark in "%&=+#/?,:;@$"})


def template_paths(template: str) -> list[str]:
    """The XPaths in the template's braces."""
    return _TEMPLATE_PLACE.findall(template)


def filled_template(template: str, match: Match | None, is_link: bool) -> str | None:
    """The template with the text at each of its XPaths; None where one of them has none.

    In the query of a link, a text is quoted so that it stays one value.
    """
    if not isinstance(match, Node):
        return None
    filled, *pieces = _TEMPLATE_PLACE.split(template)
    for path, literal in zip(pieces[::2], pieces[1::2], strict=True):
        found = xpath_finder(path).first(match)
        text = tidy(found.text if isinstance(found, Node) else found or "")
        if not text:
            return None
        if is_link and "?" in filled:
            text = percent_encoded(text.translate(_QUERY_DELIMITERS).encode())
        filled += text + literal
    return filled
