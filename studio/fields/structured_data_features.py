"""Features, each from 0 to 1, from what a page states for machines: JSON-LD, meta tags and its title."""

from functools import lru_cache

from studio.fields.candidate import FieldCandidate
from studio.fields.paths import marks_in
from studio.fields.target import Target
from studio.fields.text_similarity import cosine, meanings_of, mentions, ratio
from studio.fields.weights import STATED_NAME

_ABOUT_THE_SITE = ("@WebSite", "@Organization", "@ImageObject", "@BreadcrumbList", "@WebPage")
_PART_KEYS = ("name", "text", "itemListElement", "value")


def twin(target: Target, found: FieldCandidate) -> float:
    """Whether the page states it at an address where it stated the old value."""
    return not set(target.fingerprint.twins).isdisjoint(found.stated_at)


def stated(target: Target, found: FieldCandidate) -> float:
    """Whether the page states it at all."""
    return bool(found.stated_at)


def stated_by_name(target: Target, found: FieldCandidate) -> float:
    """How well an address at which the page states it says the property's name."""
    return max((_says_name(address, target.prop.name) for address in found.stated_at), default=0)


def stated_by_marks(target: Target, found: FieldCandidate) -> float:
    """How well such an address says the words of the target's classes."""
    old = marks_in(target.fingerprint.path)
    return max((cosine(old, dict.fromkeys(meanings_of(address), 1)) for address in found.stated_at), default=0)


def in_title(target: Target, found: FieldCandidate) -> float:
    """The share of the page's title that it makes up, for a property that is called a title."""
    if "title" not in meanings_of(target.prop.name) or found.every[0] not in found.page_title:
        return 0
    return ratio(len(found.every[0]), len(found.page_title))


@lru_cache(maxsize=4096)
def _says_name(address: str, name: str) -> float:
    """How well an address says a name. In `@Book.author.name`, `author` says what the value is, and `name` its part."""
    if not address.startswith("@"):
        return STATED_NAME["meta_tag"] * mentions(name, address)
    kind, *keys = address.split(".")
    if not keys:
        return 0
    deeper = [key for key in keys[1:] if key not in _PART_KEYS]
    score = mentions(name, deeper[-1] if deeper else keys[0]) / (1 + STATED_NAME["each_level"] * len(deeper))
    return STATED_NAME["about_the_site"] * score if kind in _ABOUT_THE_SITE else score
