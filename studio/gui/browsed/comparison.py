"""Before a run, compares the rows of its first page with those on screen, and says so if they differ."""

from dataclasses import replace
from functools import partial

from studio.fetch import Access, is_web
from studio.gui.browsed.memory import Memory
from studio.gui.browsed.rows import Rows, first_rows, record_elements, rows_of
from studio.gui.parts import Studio
from studio.gui.sequence.choices import browsing_of
from studio.gui.viewer.visit import Visit
from studio.gui.widgets import Slot
from studio.model import Wrapper, has_learnt_request
from studio.wording import counted, shortened

_KEY = "first page"
_CHURN = 0.2  # The share of a page's rows that a busy site may have replaced since the page was opened.


class Comparison:
    def __init__(self, studio: Studio, memory: Memory) -> None:
        self._studio, self._memory = studio, memory
        studio.document.changed.connect(partial(studio.shell.dismiss, _KEY))
        studio.document.opened.connect(partial(studio.work.cancel, _KEY))

    def check(self, access: Access, run: Slot) -> None:
        """Call `run`, unless the rows differ; then the user decides."""
        studio, wrapper, visit = self._studio, self._studio.document.wrapper, self._studio.pages.visit
        reading = studio.preview.outlook.open_page
        studio.shell.dismiss(_KEY)
        shows_list = reading and reading.result.records and not studio.pages.context
        is_exempt = self._memory.has_turned_page or has_learnt_request(wrapper)  # A request was compared when found.
        if not (visit and shows_list and is_web(visit.address) and wrapper.start) or is_exempt:
            run()
        elif self._memory.start in wrapper.start or visit.address in wrapper.start:
            studio.shell.status("Checking that the run gets the rows that you see…")
            ids = ["".join(visit.ids_of(row[:1])) for row in record_elements(wrapper, visit.rendered)]
            studio.browser.call("areShown", ids, done=partial(self._compare, visit, ids, access, run))
        else:
            run()
            self._tell_other_start(visit.address)

    def _compare(self, visit: Visit, ids: list[str], access: Access, run: Slot, by_frame: list[list[bool]]) -> None:
        wrapper, memory = self._studio.document.wrapper, self._memory
        start = memory.start if memory.start in wrapper.start else visit.address
        shown = [not name or any(answers) for name, *answers in zip(ids, *by_frame, strict=False)]
        has_acted, has_scrolled = bool(memory.deeds), memory.was_scrolled

        def difference() -> str:
            screen = rows_of(wrapper, visit.rendered)
            if has_acted:  # A filter may only hide rows.
                screen = screen._replace(keys=[key for key, seen in zip(screen.keys, shown, strict=False) if seen])
            if visit.served and not (wrapper.browser or wrapper.sequence) and start == visit.address:
                first = rows_of(wrapper, visit.served)
                if not has_acted and len(first.keys) >= len(screen.keys):  # Scripts only reworded or paged them.
                    return ""
            else:
                first = first_rows(replace(wrapper, start=(start,)), access)
            return _difference(screen, first, _loads_more(wrapper), has_scrolled)

        # A page that cannot be fetched is for the run to report.
        self._studio.work.run(_KEY, difference, partial(self._decide, run), lambda _: self._decide(run, ""))

    def _decide(self, run: Slot, difference: str) -> None:
        shell = self._studio.shell
        shell.status("")
        if difference:
            choices = ("Run anyway", run), ("Show the run's page", self._open_start)
            shell.banner(_KEY, f"The run would not get what you see. {difference}", *choices, tone="warning")
            shell.hint("The run has not started: its first page differs from the screen.")
        else:
            run()

    def _open_start(self) -> None:
        self._studio.browser.open(self._studio.document.wrapper.start[0])

    def _tell_other_start(self, address: str) -> None:
        document = self._studio.document

        def start_here() -> None:
            document.edit("Start from this page", replace(document.wrapper, start=(address,)))

        text = f"This run starts at {shortened(document.wrapper.start[0], 70)}, not at the page that you see."
        self._studio.shell.banner(_KEY, text, ("Start here next time", start_here), tone="warning")


def _loads_more(wrapper: Wrapper) -> bool:
    paging = browsing_of(wrapper).paging
    return paging is not None and paging.do != "next"


def _difference(screen: Rows, first: Rows, loads_more: bool, has_scrolled: bool) -> str:
    """Return how the rows differ, or nothing. A list that loads more may be shown from any row and to any length."""
    if screen.total and first.total and abs(screen.total - first.total) > _CHURN * screen.total:
        return f"The site counts {counted(screen.total, 'row')} on screen, and {first.total:,} for the run."
    if not screen.keys or (loads_more and has_scrolled and first.keys):
        return ""
    sizes = len(set(screen.keys)), len(set(first.keys))
    common = len(set(screen.keys) & set(first.keys))
    if common and common >= (1 - _CHURN) * (min(sizes) if loads_more else max(sizes)):
        return ""
    rows = counted(len(screen.keys), "row")
    return f"The screen has {rows}; its first page has {len(first.keys):,}, and they share {common:,}."
