"""The signs that come from what a page states for machines."""

from functools import lru_cache

from studio.repair.candidates.columns import Candidate
from studio.repair.scoring.paths import marks_in
from studio.repair.scoring.text_similarity import cosine, meanings_of, mentions, ratio
from studio.repair.target import Wanted


def twin(wanted: Wanted, found: Candidate) -> float:
    """The page states it for machines where it stated the old value."""
    return not set(wanted.traits.twins).isdisjoint(found.field.stated.get(found.values, ()))


def stated(wanted: Wanted, found: Candidate) -> float:
    return found.values in found.field.stated


def stated_by_name(wanted: Wanted, found: Candidate) -> float:
    """The page states it for machines under the property's name."""
    return max((_names(wanted.prop.name, address) for address in found.field.stated.get(found.values, ())), default=0)


def stated_by_marks(wanted: Wanted, found: Candidate) -> float:
    """The same, under the words of the old classes."""
    old, addresses = marks_in(wanted.traits.path), found.field.stated.get(found.values, ())
    return max((cosine(old, dict.fromkeys(meanings_of(address), 1)) for address in addresses), default=0)


def in_title(wanted: Wanted, found: Candidate) -> float:
    """It is the best part of the page's title, as a property called a title tends to be."""
    title = found.field.title
    return (
        "title" in meanings_of(wanted.prop.name) and found.every[0] in title and ratio(len(found.every[0]), len(title))
    )


@lru_cache(maxsize=4096)
def _names(name: str, address: str) -> float:
    """In `@Book.author.name`, the first key says what the value is, and `name` only which part of it."""
    kind, *keys = address.split(".") if address.startswith("@") else ("", address)
    plain = [key for key in keys[1:] if key not in ("name", "text", "itemListElement", "value")]
    about_the_site = 0.5 if kind in ("@WebSite", "@Organization", "@ImageObject", "@BreadcrumbList", "@WebPage") else 1
    own = mentions(name, plain[-1]) if plain else mentions(name, keys[0]) if keys else 0
    return about_the_site * own * (0.6 if not kind else 1 / (1 + 0.3 * len(plain)))
