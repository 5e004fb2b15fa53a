"""How keywords become a request for a result page."""

from dataclasses import dataclass

from studio.model.rule import Rule


@dataclass(frozen=True, kw_only=True)
class Keyword:
    """An input that the user fills in for each run."""

    name: str
    field: str | None = None  # The form's name for it, where that differs.
    default: str | None = None
    each: bool = False  # Of a drop-down: unless a value is given, search once for each option.


@dataclass(frozen=True, kw_only=True)
class Search:
    """The page that holds a `form`, or with no form an address with `{name}` where each keyword goes."""

    url: str
    keywords: tuple[Keyword, ...] = ()
    form: Rule | None = None
    button: Rule | None = None  # Inside the form; without it, the button that Enter would press.
    encoding: str | None = None  # Of the keywords in an address, where it is not UTF-8.
