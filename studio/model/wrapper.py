"""The wrapper: all that is known about scraping one site."""

from dataclasses import dataclass

from studio.model.clue import Clue
from studio.model.options import RunOptions
from studio.model.property import Property
from studio.model.request import ListRequest
from studio.model.search import Search
from studio.model.sequence import Action, Browsing


@dataclass(frozen=True, kw_only=True)
class Wrapper:
    """Immutable. docs/wrapper-file.md describes every field."""

    name: str = "wrapper"
    start: tuple[str, ...] = ()
    samples: tuple[str, ...] = ()  # The addresses of the pages that the preview covers.
    browser: bool = False
    sequence: tuple[Action, ...] = ()
    browsing: Browsing | None = None
    request: ListRequest | None = None  # Replayed in place of the browser, unless `browser` is set.
    options: RunOptions | None = None
    search: Search | None = None
    next: Clue | None = None
    clues: tuple[Clue, ...] = ()
    no_results: tuple[str, ...] = ()  # Texts by which the site says that it found nothing.
    buckets: tuple[Property, ...] = ()
