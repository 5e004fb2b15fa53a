"""`studio.discover_site` and `studio.learn_site`: from addresses or files to a wrapper for the whole list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from studio import model, storage
from studio.api.scope import UNRESTRICTED, Scope
from studio.api.wrapper import Wrapper
from studio.crawl import linked_fetcher, sample_sources, with_detail_pages, with_next_page
from studio.discover import MOST_PROPOSALS, DiscoverySettings, TableProposal, propose
from studio.errors import StudioError
from studio.extract import Record, extract
from studio.files import PathLike
from studio.learn import doubts_about, fitted_to_pages, learn, on_their_pages, retyped
from studio.page import Page

if TYPE_CHECKING:
    from studio.scripted import Built

Note = Callable[[str], object]


@dataclass(frozen=True)
class Draft:
    """A wrapper, and the pages that it was made on. `save` adds the way to the list's further pages."""

    wrapper: model.Wrapper
    pages: list[Page]
    built: "Built | None"  # Where the list or its paging needs scripts.
    scope: Scope

    @property
    def records(self) -> list[Record]:
        return [record for page in self.pages for record in extract(self.wrapper, page).records]

    @property
    def doubts(self) -> list[str]:
        """A sentence for each other reading of the examples that gives other records."""
        return [doubt.warning for doubt in doubts_about(self.wrapper, self.pages)]

    def save(self, path: PathLike, details: bool = False) -> Wrapper:
        """Write the wrapper, named after its file, and return it. With `details`, it reads each row's own page too."""
        place, policy = self.scope.output(path), self.scope.policy
        wrapper = self.built.route.kept() if self.built else with_next_page(self.wrapper, self.pages, policy)
        if details:
            wrapper = with_detail_pages(wrapper, self.pages[0], linked_fetcher(self.pages[0], policy))
        wrapper = replace(wrapper, name=model.name_after(place, wrapper.name))
        storage.save(wrapper, place)
        return Wrapper.of(wrapper)


def discover_site(
    sources: str | Sequence[str],
    settings: DiscoverySettings | None = None,
    *,
    limit: int = MOST_PROPOSALS,
    scope: Scope = UNRESTRICTED,
    note: Note = lambda _: None,
) -> tuple[Draft | None, list[TableProposal]]:
    """Return the draft of the chosen proposal, or None where there are no records, and all proposals.

    A browser is used where scripts build the list. `note` is told of that.
    """
    settings = settings or DiscoverySettings()
    number = settings.number

    def chosen(found: list[TableProposal]) -> model.Wrapper | None:
        return found[number - 1].wrapper if len(found) >= number else None

    pages = _samples(sources, scope)
    found = propose(pages, settings, limit)
    built = _built_by_scripts(pages, chosen(found), lambda page: chosen(propose([page], settings, limit)), scope, note)
    if built and built.page is not pages[0]:
        pages, found = [built.page], propose([built.page], settings, limit)
    if not found:
        return None, []
    if (wrapper := chosen(found)) is None:
        raise StudioError(f"there is no proposal {number}; the last is {len(found)}")
    return Draft(wrapper, pages, built, scope), found


def learn_site(
    sources: str | Sequence[str],
    examples: Sequence[dict[str, Any]],
    *,
    many: bool | None = None,
    name: str = "wrapper",
    types: Mapping[str, Any] | None = None,
    date_order: Any = None,
    from_file: bool = False,
    scope: Scope = UNRESTRICTED,
    note: Note = lambda _: None,
) -> Draft:
    """Return the draft that gives these records on the pages as they are served, or else as a browser shows them.

    Examples `from_file` may have columns that are not on the pages. `note` is told of those that are left out.
    """
    columns = list(dict.fromkeys(column for record in examples if isinstance(record, dict) for column in record))
    kinds = {_column_called(written, columns): kind for written, kind in (types or {}).items()}

    def learnt(samples: list[Page], records: Sequence[Record]) -> model.Wrapper:
        wrapper = learn(on_their_pages(records, samples), many, name)
        for column, kind in kinds.items():
            wrapper = retyped(wrapper, samples, column, kind, date_order)
        return wrapper

    pages = _samples(sources, scope)
    try:
        return _learnt_anywhere(pages, lambda samples: learnt(samples, examples), scope, note)
    except StudioError:
        if not from_file:
            raise
    draft = _learnt_anywhere(
        pages, lambda samples: learnt(samples, fitted_to_pages(examples, samples, kinds)), scope, note
    )
    kept = {column for record in fitted_to_pages(examples, draft.pages, kinds) for column in record}
    for column in columns:
        if column not in kept:
            note(f"The column {column!r} is left out: none of its values is on the page.")
    return draft


def _column_called(written: str, columns: Sequence[str]) -> str:
    """Return the examples' own spelling of a name, which may differ in case, or have underscores for spaces."""
    if written in columns:
        return written
    wanted = model.file_name(written).casefold()
    return next((column for column in columns if model.file_name(str(column)).casefold() == wanted), written)


def _learnt_anywhere(
    pages: list[Page], learnt: Callable[[list[Page]], model.Wrapper], scope: Scope, note: Note
) -> Draft:
    served, refusal = None, StudioError()
    try:
        served = learnt(pages)
    except StudioError as error:
        refusal = error
    if built := _built_by_scripts(pages, served, lambda page: learnt([page]), scope, note):
        return Draft(built.route.wrapper, [built.page], built, scope)
    if served is None:
        raise refusal
    return Draft(served, pages, None, scope)


def _samples(sources: str | Sequence[str], scope: Scope) -> list[Page]:
    given = [sources] if isinstance(sources, str) else sources
    if not given:
        raise StudioError("give an address, a file or a folder")
    return [scope.page(source) for source in sample_sources(map(scope.source, given))]


def _built_by_scripts(
    pages: list[Page],
    wrapper: model.Wrapper | None,
    make: Callable[[Page], model.Wrapper | None],
    scope: Scope,
    note: Note,
) -> "Built | None":
    """Return the wrapper for a single address whose list or paging needs scripts."""
    if len(pages) > 1 or not pages[0].url:
        return None
    from studio.scripted import NoBrowser, beyond_served

    try:
        built = beyond_served(pages[0], wrapper, make, scope.policy)
    except NoBrowser as error:
        note(str(error))
        return None
    if built:
        note(built.note)
    return built
