"""The job pane's line on how the open level's list goes on."""

from studio.gui.job.facts import Fact
from studio.gui.parts import Studio
from studio.gui.widgets import Slot
from studio.model import Wrapper, edits
from studio.wording import counted

_IN_BROWSER = {"next": "All, by the Next button", "more": "All, by loading more", "scroll": "All, by scrolling"}


def tell_paging(studio: Studio, clear: Slot) -> None:
    """On a detail page with no paging of its own, the line stays that of the list."""
    wrapper, job = studio.document.wrapper, studio.shell.job
    link = edits.find(wrapper, studio.pages.context)
    if link and (link.next or link.paging):
        text = _IN_BROWSER[link.paging.do] if link.paging else "All of each list here, if it has a next page"
        job.tell(Fact.PAGES, text, ("Only this page", clear))
    elif link and any(prop.case == "list" for prop in link.follow):
        job.tell(Fact.PAGES, "Only the first of each list here")
    elif text := _own_paging(wrapper):
        job.tell(Fact.PAGES, text, *([] if link or wrapper.request else [("Only this page", clear)]))
    else:
        starts = counted(len(wrapper.start), "start page") if len(wrapper.start) > 1 else "Only this one"
        job.tell(Fact.PAGES, starts if wrapper.buckets else "")


def _own_paging(wrapper: Wrapper) -> str:
    if wrapper.browsing and wrapper.browsing.paging:
        return _IN_BROWSER[wrapper.browsing.paging.do]
    if wrapper.request and wrapper.request.paging:
        return "All, by the site's own requests"
    return "All, by the next-page link" if wrapper.next else ""
