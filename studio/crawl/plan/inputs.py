"""The files that a run is given: a wrapper, an exported folder or a stylesheet, and rows of keywords."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from studio.errors import StudioError, faults_of
from studio.extract import check
from studio.files import PathLike
from studio.model import Rule, Wrapper
from studio.model.keywords import keywords_of
from studio.model.search import Keyword, Search
from studio.storage import read


class Opened(NamedTuple):
    wrapper: Wrapper  # Of a stylesheet: a stand-in that names its fields.
    folder: Path | None = None
    stylesheet: Path | None = None


def open_wrapper(given: Wrapper | PathLike) -> Opened:
    if isinstance(given, Wrapper):
        check(given)
        return Opened(given)
    path = Path(given)
    if path.suffix.lower() in (".xsl", ".xslt"):
        from studio.stylesheet import Stylesheet

        return Opened(Stylesheet.read(path).wrapper, path.parent, path)
    wrapper = read(path)
    with faults_of(path):
        check(wrapper)
    return Opened(wrapper, path if path.is_dir() else path.parent)


def read_keywords(path: PathLike, wrapper: Wrapper) -> list[dict[str, str]]:
    """The rows of a CSV file whose header names keywords. Its other columns are passed over."""
    from studio.values.sheets import read_sheet

    keywords = keywords_of(wrapper)
    names = [name for keyword in keywords for name in (keyword.field, keyword.name) if name]
    rows = read_sheet(path, names)
    if not rows:
        raise StudioError(f"{path}: has no rows under its header")
    if names and not rows[0].keys() & set(names):
        wanted = ", ".join(keyword.name for keyword in keywords)
        raise StudioError(f"{path}: its first line must name the keywords ({wanted}), but has: {', '.join(rows[0])}")
    kept = [{name: cell for name, cell in row.items() if name in names or not names} for row in rows]
    if not (filled := [row for row in kept if any(row.values())]):
        raise StudioError(f"{path}: its keyword columns are empty")
    return filled


def with_each(wrapper: Wrapper, names: Sequence[str], others: Sequence[str] = ()) -> Wrapper:
    """These keywords or form fields are to be run for each of their options. `others` are the further fields set."""
    if not names:
        return wrapper
    plain = tuple(Keyword(name=name) for name in others)
    search = wrapper.search or Search(url=next(iter(wrapper.start), ""), form=Rule(), keywords=plain)
    if not search.form:
        raise StudioError("only a form has drop-downs, and this wrapper searches by an address")
    keywords = {keyword.name: keyword for keyword in search.keywords}
    for name in names:
        keyword = next((one for one in search.keywords if name in (one.name, one.field)), Keyword(name=name))
        keywords[keyword.name] = replace(keyword, each=True)
    return replace(wrapper, search=replace(search, keywords=tuple(keywords.values())))
