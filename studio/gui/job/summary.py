"""Words the job's facts from the wrapper and its preview."""

from studio.extract import StatedSize, stated_size
from studio.gui.job.facts import Fact
from studio.gui.parts import Studio
from studio.model import Wrapper
from studio.wording import counted


def install(studio: Studio) -> None:
    studio.document.changed.connect(lambda: _tell_plan(studio))
    studio.preview.changed.connect(lambda: _tell_rows(studio))
    _tell_plan(studio)
    _tell_rows(studio)


def _tell_plan(studio: Studio) -> None:
    wrapper, job = studio.document.wrapper, studio.shell.job
    for fact, word in _PLAN.items():
        job.tell(fact, word(wrapper) if wrapper.buckets else "")
    job.advice.setText(_advice(wrapper))


def _steps(wrapper: Wrapper) -> str:
    return "; ".join(step.summary for step in wrapper.sequence)


_PLAN = {Fact.STEPS: _steps}


def _advice(wrapper: Wrapper) -> str:
    if wrapper.buckets:
        return "Click more values, or press Run when the preview looks right."
    return "Click a value on the page, such as a title, to collect it from every row."


def _tell_rows(studio: Studio) -> None:
    """On a linked page the list's figures stay."""
    outlook, job = studio.preview.outlook, studio.shell.job
    if not studio.document.wrapper.buckets:
        studio.work.cancel("stated size")
        job.tell(Fact.ROWS, "None yet", tone="muted")
        job.tell(Fact.TOTAL, "")
    elif (reading := outlook.open_page) and not studio.pages.context:
        rows = len(reading.result.records)
        job.tell(Fact.ROWS, f"{rows:,} on this page" if rows else "None on this page", tone="" if rows else "warning")
        studio.work.run(
            "stated size",
            lambda: stated_size(reading.page, outlook.wrapper, rows) if rows else StatedSize(),
            lambda size: job.tell(Fact.TOTAL, _total(size)),
        )


def _total(size: StatedSize) -> str:
    if size.total is not None:
        return f"{counted(size.total, 'row')} in all"
    return f"At least {size.pages:,} pages" if size.pages and size.pages > 1 else ""
