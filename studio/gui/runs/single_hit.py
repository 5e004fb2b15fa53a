"""Many sites answer a search with one hit by that hit's own page. After a run, the wrapper can learn that page."""

from collections.abc import Callable

from studio.extract import extract
from studio.gui.health.warning import withdraw_warning
from studio.gui.parts import Studio
from studio.model import Wrapper
from studio.page import Page
from studio.wording import shortened


def offer_single_hit(studio: Studio, address: str, run_again: Callable[[], object]) -> None:
    """`address` is a result page that the run did not recognise."""
    wrapper, fetch = studio.document.wrapper, studio.pages.loader()
    listing = studio.pages.shelf.page(wrapper.samples[0]) if wrapper.samples else None

    def learn(listing: Page) -> tuple[Wrapper, str] | None:
        from studio.discover import with_single_hit_layout

        learnt = with_single_hit_layout(wrapper, listing, hit := fetch(address))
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
