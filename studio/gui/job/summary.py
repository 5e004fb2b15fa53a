"""Tells the job's rows, the site's own total, and what to do next. Features tell the other facts."""

from functools import partial

from studio.extract import StatedSize, extract, stated_size
from studio.gui.job.facts import Fact
from studio.gui.parts import Studio
from studio.wording import counted

_TOP_LINK = 2  # Steps in the trail of a link of the first list: the bucket, and the link.


def install(studio: Studio) -> None:
    for tell in (_advise, _tell_rows):
        studio.preview.changed.connect(partial(tell, studio))
        tell(studio)


def _advise(studio: Studio) -> None:
    """Say what to do next. On a linked page, its own card does."""
    if studio.pages.context:
        advice = ""
    elif studio.document.wrapper.buckets:
        advice = "Click more values, or press Run when the preview looks right."
    else:
        advice = "Click a value on the page, such as a title, to collect it from every row."
    studio.shell.job.advice.setText(advice)
    studio.shell.job.advice.setVisible(bool(advice))


def _tell_rows(studio: Studio) -> None:
    """On a linked page the first list's figures stay."""
    outlook, job = studio.preview.outlook, studio.shell.job
    if not studio.document.wrapper.buckets:
        studio.work.cancel("stated size")
        job.tell(Fact.ROWS, "None yet", tone="muted")
        job.tell(Fact.TOTAL, "")
    elif len(studio.pages.context) == _TOP_LINK and (above := studio.pages.page_above):
        rows = len(extract(studio.document.wrapper, above, raw=True).records)
        job.tell(Fact.ROWS, f"{rows:,} on the first page" if rows else "")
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
