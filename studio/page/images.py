"""The real address of an image, also where a script was meant to load it late."""

from turbohtml import Element

from studio.lazy import lazy_regex

LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-ks-lazyload")
SOURCE_SETS = ("data-srcset", "data-lazy-srcset", "srcset")
# An address may hold commas, but ends at white space.
_CANDIDATE = lazy_regex(r"[\s,]*(\S*[^\s,])(?:,+(?:\s|$)|\s+(\d+(?:\.\d+)?)[wx]\s*(?:,|$)|\s*(?:,|$))")


def image_address(element: Element) -> str | None:
    """Of this image or the first inside: a lazy source, else `src`, else the largest of a source set.

    An image with no address of its own has that of its `<picture>`'s first source.
    """
    image = element if element.tag in ("img", "source") else element.select_one("img") or element
    if address := _own_address(image):
        return address
    parent = image.parent
    sources = parent.select("source") if isinstance(parent, Element) and parent.tag == "picture" else []
    return next(filter(None, map(_own_address, sources)), None)


def _own_address(image: Element) -> str | None:
    for name in (*LAZY_SOURCES, "src"):
        address = (image.attr(name) or "").strip()
        if address and not address.startswith("data:"):
            return address
    for name in SOURCE_SETS:
        if address := largest_source(image.attr(name) or ""):
            return address
    return None


def largest_source(source_set: str) -> str:
    """The address with the greatest width or density in a `srcset`."""
    candidates = [found for found in _CANDIDATE.findall(source_set) if not found[0].startswith("data:")]
    return str(max(candidates, key=lambda found: float(found[1] or 1), default=[""])[0])
