"""A short sketch of a page's markup, which other content leaves alone and a redesign does not."""

from itertools import islice
from zlib import crc32

from studio.page import Page

_ELEMENTS = 3000  # Read of one page.
_SIZE = 48  # The smallest digests are kept, which is a fair sample that two pages agree on.
_DIGITS = str.maketrans("", "", "0123456789")


def layout_of(page: Page) -> str:
    """A MinHash sketch of the page's tags and classes, in hex digits."""
    elements = islice((page.document.select_one("body") or page.document).iter_elements(), _ELEMENTS)
    kinds = {(element.tag, element.attr("class")) for element in elements}
    marks = {f"{tag}.{name}" for tag, names in kinds for name in (names or "").translate(_DIGITS).split() or ("",)}
    digests = sorted({crc32(mark.encode(errors="replace")) & 0xFFFF for mark in marks})
    return "".join(f"{digest:04x}" for digest in digests[:_SIZE])


def layout_similarity(first: str, second: str) -> float:
    """The estimated share of their tags and classes that two pages have in common."""
    one, other = ({sketch[at : at + 4] for at in range(0, len(sketch), 4)} for sketch in (first, second))
    sample = sorted(one | other)[:_SIZE]
    return len((one & other).intersection(sample)) / len(sample) if sample else 1.0
