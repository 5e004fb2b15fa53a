"""Whether an edit makes the wrapper need a browser."""

from dataclasses import replace

from studio.extract import extract
from studio.gui.action_ids import ActionId
from studio.gui.parts import Studio
from studio.gui.preview.matches import scoped
from studio.model import Wrapper, reads_screen


def with_browser_if_needed(studio: Studio, before: Wrapper, after: Wrapper) -> Wrapper:
    """Completes an edit that was made on what the browser shows. Plain HTTP stays if it gives the same records."""
    pages = studio.pages
    settled = reads_screen(after) or (after.browsing and after.browsing.pinned) or after.buckets == before.buckets
    if settled or pages.page is None or pages.page is not pages.rendered:
        return after
    reader = scoped(after, pages.context)
    shown = extract(reader, pages.page, raw=True)
    if not any(shown.buckets.values()):
        return after
    if pages.served is None and pages.watcher.refusal:
        why = "This site gives the page only to a browser"
    elif pages.served and extract(reader, pages.served, raw=True).buckets != shown.buckets:
        why = "Scripts put this data on the page"
    else:
        return after
    is_list = after.buckets[0].many and not pages.context and not (after.browsing and after.browsing.paging)
    scroll = [("Scroll for more rows", studio.shell.actions_by_id[ActionId.SCROLL].trigger)] if is_list else []
    studio.shell.banner("browser", f"{why}, so runs will use a browser.", *scroll)
    return replace(after, browser=True)


def retract_if_undone(studio: Studio) -> None:
    """Withdraw the message when no browser is needed, or when paging is set and its offer to scroll is moot."""
    wrapper = studio.document.wrapper
    if not wrapper.browser or (wrapper.browsing and wrapper.browsing.paging):
        studio.shell.dismiss("browser")
