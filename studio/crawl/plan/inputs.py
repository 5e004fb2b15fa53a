"""The files that a run is given: a wrapper, an exported folder or a stylesheet, and rows of keywords."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from studio.errors import StudioError, faults_of
from studio.extract import check
from studio.files import PathLike
from studio.model import Keyword, Rule, Search, Wrapper, keywords_of
from studio.storage import read

if TYPE_CHECKING:
    from studio.values.sheets import Note


class Opened(NamedTuple):
    """A wrapper, and where its linked wrappers or its stylesheet lie."""

    wrapper: Wrapper  # Of a stylesheet: a stand-in that names its fields.
    folder: Path | None = None
    stylesheet: Path | None = None


def open_wrapper(given: Wrapper | PathLike) -> Opened:
    """The checked wrapper, from itself, its file, an exported folder or a stylesheet."""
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


def read_keywords(path: PathLike, wrapper: Wrapper, note: "Note | None" = None) -> list[dict[str, str]]:
    """The rows of a CSV file whose header names keywords, each once. `note` is told of each line that is left out."""
    from studio.values.sheets import numbered_rows

    keywords = keywords_of(wrapper)
    names = [name for keyword in keywords for name in (keyword.field, keyword.name) if name]
    rows = numbered_rows(path, names, note)
    header = next(iter(rows.values()), None)
    if header is None:
        raise StudioError(f"{path}: has no rows under its header")
    if names and header.keys().isdisjoint(names):
        wanted = ", ".join(keyword.name for keyword in keywords)
        raise StudioError(f"{path}: its first line must name the keywords ({wanted}), but has: {', '.join(header)}")
    columns = [name for name in header if name in names or not names]
    if not any(row[name] for row in rows.values() for name in columns):
        raise StudioError(f"{path}: its keyword columns are empty")
    return [dict(zip(columns, cells, strict=True)) for cells in _searches(rows, columns, path, note)]


def _searches(
    rows: dict[int, dict[str, str]], columns: list[str], path: PathLike, note: "Note | None"
) -> list[tuple[str, ...]]:
    """The keyword cells of each row that has some, and is no repetition."""
    lines: dict[tuple[str, ...], int] = {}
    for line, row in rows.items():
        cells = tuple(row[name] for name in columns)
        if any("\n" in cell or "\r" in cell for cell in cells):
            raise StudioError(f"{path}, line {line}: a quote joins this line and the next into one keyword")
        if any(cells) and cells not in lines:
            lines[cells] = line
        elif note and any(cells):
            note(f"{path}, line {line}: repeats the search of line {lines[cells]}, which is made once")
        elif note:
            note(f"{path}, line {line}: has no keyword, and is left out")
    return list(lines)


def with_each(wrapper: Wrapper, names: Sequence[str], others: Sequence[str] = ()) -> Wrapper:
    """The wrapper, set to search with each option of these drop-downs. `others` are the further fields set."""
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
