"""The job pane's line on how the open level's list goes on."""

from studio.gui.job.facts import Fact
from studio.gui.parts import Studio
from studio.gui.widgets import Slot
from studio.model import Property, Wrapper, edits
from studio.wording import counted

_IN_BROWSER = {"next": "All, by the Next button", "more": "All, by loading more", "scroll": "All, by scrolling"}


def tell_paging(studio: Studio, clear: Slot) -> None:
    """On a detail page with no list of its own, the line is that of the nearest list above."""
    wrapper, job = studio.document.wrapper, studio.shell.job
    context = studio.pages.context
    above = (edits.find(wrapper, context[:depth]) for depth in range(len(context), 0, -1))
    link = next((one for one in above if one and _has_pages(one)), None)
    choices = [("Only this page", clear)] if link == edits.find(wrapper, context) else []
    if link and (link.next or link.paging):
        text = _IN_BROWSER[link.paging.do] if link.paging else "All pages of each linked list"
        job.tell(Fact.PAGES, text, *choices)
    elif link:
        job.tell(Fact.PAGES, "The first page of each linked list")
    elif text := _own_paging(wrapper):
        job.tell(Fact.PAGES, text, *([] if wrapper.request else choices))
    else:
        starts = counted(len(wrapper.start), "start page") if len(wrapper.start) > 1 else "Only this one"
        job.tell(Fact.PAGES, starts if wrapper.buckets else "")


def _has_pages(link: Property) -> bool:
    return bool(link.next or link.paging) or any(prop.case == "list" for prop in link.follow)


def _own_paging(wrapper: Wrapper) -> str:
    if wrapper.browsing and wrapper.browsing.paging:
        return _IN_BROWSER[wrapper.browsing.paging.do]
    if wrapper.request and wrapper.request.paging:
        return "All, by the site's own requests"
    return "All, by the next-page link" if wrapper.next else ""
