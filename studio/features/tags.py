"""Sets of HTML tags that play the same part on a page."""

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
TITLE_TAGS = HEADINGS | {"caption", "dt", "legend", "summary"}  # All that names the content after it.

EMPHASIS = frozenset({"b", "em", "i", "mark", "strong", "sub", "sup", "u", "wbr"})  # Never a value's own boundary.
TEXT_STYLES = EMPHASIS | {"code", "font", "small", "span", "tt"}  # These may also hold a value of their own.
