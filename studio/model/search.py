"""How keywords become a request for a result page."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Keyword:
    """An input that the user fills in for each run."""

    name: str
    field: str | None = None  # The form's name for it.
    default: str | None = None


@dataclass(frozen=True, kw_only=True)
class Search:
    """A form to submit, or an address with `{name}` where each keyword goes."""

    url: str
    keywords: tuple[Keyword, ...] = ()
