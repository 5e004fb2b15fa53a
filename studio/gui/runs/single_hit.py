"""Many sites answer a search with one hit by that hit's own page. After a run, the wrapper can learn that page."""

from collections.abc import Callable
from dataclasses import replace

from studio.extract import extract
from studio.gui.health.warning import withdraw_warning
from studio.gui.parts import Studio
from studio.model import Property, Wrapper
from studio.page import Page
from studio.wording import shortened

_PROPOSALS = 3
_KEYS = 2  # With fewer, a page with no hits would pass for one, by its heading.


def offer_single_hit(studio: Studio, address: str, run_again: Callable[[], object]) -> None:
    """`address` is a result page that the run did not recognise."""
    wrapper, fetch = studio.document.wrapper, studio.pages.loader()
    listing = studio.pages.shelf.page(wrapper.samples[0]) if wrapper.samples else None

    def learn(listing: Page) -> tuple[Wrapper, str] | None:
        learnt = _with_single_hit(wrapper, listing, hit := fetch(address))
        records = extract(learnt, hit, raw=True).records if learnt else []
        return (learnt, ", ".join(map(str, filter(None, records[0].values())))) if learnt and records else None

    def take(learnt: Wrapper) -> None:
        if studio.document.wrapper == wrapper:
            studio.document.edit("Read single hits", learnt)
        run_again()

    def offer(found: tuple[Wrapper, str] | None) -> None:
        if found:
            withdraw_warning(studio)  # The unrecognised page was no change of the site.
            text = f"A search with one hit showed that hit's own page: {shortened(found[1], 60)}."
            choice = ("Read such pages too", lambda: take(found[0]))
            studio.shell.banner("search", text, choice, tone="warning")

    if listing and wrapper.search and wrapper.buckets:
        studio.work.run("single hit", lambda: learn(listing), offer, lambda error: None)


def _with_single_hit(wrapper: Wrapper, listing: Page, hit: Page) -> Wrapper | None:
    """Discovery finds the layout. Its columns are the wrapper's where they have the same values on the list."""
    from studio.discover.proposals import propose

    bucket, own = wrapper.buckets[0], _columns(wrapper, listing)
    for proposal in propose([listing, hit], limit=_PROPOSALS):
        names = {values: name for name, values in _columns(proposal.wrapper, listing).items()}
        for layout in proposal.wrapper.buckets[0].otherwise[-1:]:
            mapped = {child.name: child for child in layout.children}
            pairs = ((name, mapped.get(names.get(values, ""))) for name, values in own.items())
            children = tuple(replace(child, name=name) for name, child in pairs if child)
            if sum(child.key for child in children) >= _KEYS:
                learnt = replace(bucket, otherwise=(*bucket.otherwise, Property(children=children)))
                return replace(wrapper, buckets=(learnt, *wrapper.buckets[1:]))
    return None


def _columns(wrapper: Wrapper, page: Page) -> dict[str, str]:
    records = extract(wrapper, page).records
    return {name: repr([record.get(name) for record in records]) for name in (records[0] if records else ())}
