"""`studio.discover`: wrappers from pages alone."""

from collections.abc import Iterable, Mapping, Sequence

from studio import model
from studio.api.pages import checked_page
from studio.api.wrapper import Wrapper
from studio.discover import (
    HEURISTIC_NAMES,
    MOST_PROPOSALS,
    ColumnEdit,
    DiscoverySettings,
    propose,
    read_tag_separators,
    read_text_separators,
)
from studio.errors import StudioError
from studio.page import Page


def discover(
    pages: Page | Iterable[Page],
    *,
    limit: int = MOST_PROPOSALS,
    heuristics: str | Sequence[str] = HEURISTIC_NAMES,
    keywords: str | Sequence[str] = (),
    number: int = 1,
    text_separators: str | Sequence[str] | None = None,
    tag_separators: str | Sequence[str] | None = None,
    representatives: Sequence[int] = (),
    hint: str = "",
    split: Mapping[str, str] | None = None,
    merge: Mapping[str, str] | None = None,
    drop: str | Sequence[str] = (),
    types: Mapping[str, str] | None = None,
    rename: Mapping[str, str] | None = None,
) -> list[Wrapper]:
    """The pages' lists as wrappers, best first; none where they hold no records.

    The options after `number` refine that proposal, counted from 1. docs/discovery.md describes them.
    """
    samples = [checked_page(page, "discover") for page in ([pages] if isinstance(pages, Page | str | bytes) else pages)]
    if isinstance(text_separators, str):
        text_separators = read_text_separators(text_separators)
    settings = DiscoverySettings(
        heuristics=_several(heuristics),
        keywords=_several(keywords),
        number=number,
        text_separators=None if text_separators is None else tuple(text_separators),
        tag_separators=None if tag_separators is None else read_tag_separators(",".join(_several(tag_separators))),
        representatives=tuple(representatives),
        hint=hint,
        changes=(
            *(ColumnEdit("split", *pair) for pair in (split or {}).items()),
            *(ColumnEdit("merge", *pair) for pair in (merge or {}).items()),
            *(ColumnEdit("drop", name) for name in _several(drop)),
            *(ColumnEdit("type", *pair) for pair in (types or {}).items()),
            *(ColumnEdit("rename", *pair) for pair in (rename or {}).items()),
        ),
    )
    return [Wrapper.of(proposal.wrapper) for proposal in propose(samples, settings, limit)]


def with_details(wrapper: Wrapper, page: Page) -> Wrapper:
    """A list's wrapper that also reads the facts of each row's own page. It fetches a few of those pages."""
    from studio.crawl import linked_fetcher, with_detail_pages

    if not isinstance(wrapper, model.Wrapper):
        raise StudioError(f"with_details takes a wrapper, not {type(wrapper).__name__}; write studio.load(path)")
    page = checked_page(page, "with_details")
    return Wrapper.of(with_detail_pages(wrapper, page, linked_fetcher(page)))


def _several(given: str | Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
