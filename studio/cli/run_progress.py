"""A run's progress bar."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from studio.crawl import Run


@contextmanager
def progress_bar(run: Run, shown: bool) -> Iterator[None]:
    """It appears after a moment, so that a short run does not pay for drawing it."""
    if not shown:
        yield
        return
    over = threading.Event()
    drawing = threading.Thread(target=_draw, args=(run, over), daemon=True)
    run.on_start = drawing.start
    try:
        yield
    finally:
        over.set()
        if drawing.is_alive():
            drawing.join()


def _draw(run: Run, over: threading.Event) -> None:
    if over.wait(0.4):
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "{task.description}", progress.TimeElapsedColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        line = bar.add_task("")
        while True:
            done, known = run.progress()
            bar.update(line, completed=done, total=known, description=f"pages, {run.tally.records:,} records")
            if over.wait(0.25):
                return
