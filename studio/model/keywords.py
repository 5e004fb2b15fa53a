"""A wrapper's keywords, and the rows of values that a run searches for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from studio.errors import StudioError
from studio.model.names import file_name
from studio.model.search import Keyword
from studio.model.wrapper import Wrapper

PLACE = re.compile(r"\{([^{}\"':/?&=]+)\}")  # Where a keyword goes in an address.


def keywords_of(wrapper: Wrapper, addresses: Sequence[str] = ()) -> list[Keyword]:
    """The keywords of its search, of its request, of its sequence, and of the `{name}` places in its addresses."""
    search = wrapper.search
    found = {keyword.name: keyword for keyword in search.keywords} if search else {}
    if wrapper.request:
        found = {keyword.name: keyword for keyword in wrapper.request.keywords} | found
    templates = addresses or ([search.url] if search else wrapper.start)
    typed = [action.keyword for action in wrapper.sequence if action.keyword]
    for name in (*typed, *(name for address in templates for name in PLACE.findall(address))):
        default = next((action.text for action in wrapper.sequence if action.keyword == name), None)
        found.setdefault(name, Keyword(name=name, default=default))
    return list(found.values())


def keyword_names(wrapper: Wrapper) -> list[str]:
    return [keyword.name for keyword in keywords_of(wrapper)]


def is_required(keyword: Keyword, wrapper: Wrapper) -> bool:
    """Whether a run must give the keyword: it has no default, and is no form's field that the page may fill."""
    in_form = wrapper.search and wrapper.search.form and keyword in wrapper.search.keywords
    return keyword.default is None and not in_form


def keyword_rows(wrapper: Wrapper, rows: Iterable[Mapping[str, object]], given: Sequence[str]) -> list[dict[str, str]]:
    """Complete rows, each once; none if the run is no search. `given` are the addresses that the user named."""
    asked = [one for row in rows for one in _combinations(row)]
    if not asked and not _searches_anyway(wrapper, given):
        return []
    keywords = keywords_of(wrapper, [address for address in given if address[:4].lower() == "http"])
    complete = [_completed(row, keywords, wrapper) for row in asked or [{}]]
    if not asked and not complete[0] and not any(keyword.each for keyword in keywords) and keywords:
        raise MissingKeyword(keywords[0])
    return list({tuple(sorted(row.items())): row for row in complete}.values())


def _combinations(row: Mapping[str, object]) -> Iterator[dict[str, object]]:
    """A row for each combination of values, where keywords have lists of them."""
    choices = [value if isinstance(value, list | tuple | range) else [value] for value in row.values()]
    if not all(choices):
        raise StudioError("a keyword has an empty list of values")
    return (dict(zip(row, values, strict=True)) for values in product(*choices))


def _searches_anyway(wrapper: Wrapper, given: Sequence[str]) -> bool:
    """Whether a run with no keywords is a search. Given addresses come first, then defaults, then the start."""
    if any(action.keyword for action in wrapper.sequence) or (wrapper.request and wrapper.request.keywords):
        return any(address[:4].lower() == "http" for address in given or wrapper.start)
    if given or not wrapper.search:
        return not given and any(map(PLACE.search, wrapper.start))
    ready = any(keyword.each or keyword.default is not None for keyword in wrapper.search.keywords)
    return ready or not wrapper.start


def _completed(row: Mapping[str, object], keywords: list[Keyword], wrapper: Wrapper) -> dict[str, str]:
    values = {_spelt(name, keywords): str(value) for name, value in row.items() if value is not None}
    for keyword in keywords:
        if keyword.each and not values.get(keyword.name):
            values.pop(keyword.name, None)
        elif keyword.default is not None and not values.get(keyword.name):
            values[keyword.name] = keyword.default
        elif keyword.name not in values and is_required(keyword, wrapper):
            raise MissingKeyword(keyword)
    return values


def _spelt(name: str, keywords: list[Keyword]) -> str:
    """The keyword's own name. A wrapper with no keywords takes any, as that of a field in the start page's form."""
    for spelling in ("name", "field"):
        for keyword in keywords:
            if file_name(getattr(keyword, spelling) or "").casefold() == file_name(name.strip()).casefold():
                return keyword.name
    if keywords:
        raise StudioError(f"there is no keyword {name!r}; the wrapper has " + ", ".join(k.name for k in keywords))
    return name


class MissingKeyword(StudioError):
    """A keyword has no value. `fault` says so without the advice, which is for the command line."""

    def __init__(self, keyword: Keyword) -> None:
        self.fault = f"the keyword {keyword.name!r} has no value"
        super().__init__(f"{self.fault}; give one, as in --set {keyword.name}=WORDS")
