"""Why the paging of a list stopped. The reasons for which a whole run is incomplete are crawl's `Cause`."""

from enum import StrEnum


class StopReason(StrEnum):
    """The values are stored with a run, so they never change. `sentence` is for people and may."""

    NO_NEXT_LINK = "no_next_link"
    LINKS_TO_ITSELF = "links_to_itself"
    ALREADY_READ = "already_read"
    REPEATED_RECORDS = "repeated_records"
    EMPTY_PAGES = "empty_pages"
    BUTTON_GONE = "button_gone"
    BUTTON_GAVE_NOTHING = "button_gave_nothing"
    SCROLL_GAVE_NOTHING = "scroll_gave_nothing"
    END_OF_DATA = "end_of_data"
    PAGE_LIMIT = "page_limit"
    ACCEPTED_FIRST = "accepted_first"
    STATED_ROWS_READ = "stated_rows_read"

    PAGE_FAILED = "page_failed"
    CUT_PAGE = "cut_page"
    REDIRECTED = "redirected"
    SCRIPTED_LINK = "scripted_link"
    LOAD_FAILED = "load_failed"
    NO_CURSOR = "no_cursor"
    TOO_LONG = "too_long"

    @property
    def is_fault(self) -> bool:
        """Whether the list broke off before both its true end and the user's own limit."""
        return self in _FAULTS

    @property
    def sentence(self) -> str:
        return _FAULTS.get(self) or _ENDS[self]


_ENDS = {
    StopReason.NO_NEXT_LINK: "there is no next link",
    StopReason.LINKS_TO_ITSELF: "the last page links to itself",
    StopReason.ALREADY_READ: "the next link leads to a page that was already read",
    StopReason.REPEATED_RECORDS: "a page repeats the records of an earlier one",
    StopReason.EMPTY_PAGES: "two pages running had no records",
    StopReason.BUTTON_GONE: "the button is gone or disabled",
    StopReason.BUTTON_GAVE_NOTHING: "the button gave no new records",
    StopReason.SCROLL_GAVE_NOTHING: "scrolling gave no new records",
    StopReason.END_OF_DATA: "the site's data ends here",
    StopReason.PAGE_LIMIT: "the limit of pages was reached",
    StopReason.ACCEPTED_FIRST: "the site shows only its first rows",
    StopReason.STATED_ROWS_READ: "all the rows that the site states were read",
}
_FAULTS = {
    StopReason.PAGE_FAILED: "a page failed",
    StopReason.CUT_PAGE: "a page stops short",
    StopReason.REDIRECTED: "the site redirected the next link to a page that is not the next",
    StopReason.SCRIPTED_LINK: "the next link has no address; it may need a browser",
    StopReason.LOAD_FAILED: "the request for more records was answered with an error",
    StopReason.NO_CURSOR: "the response says that there are more records, but not how to ask for them",
    StopReason.TOO_LONG: "the list is too long for one visit in a browser",
}
