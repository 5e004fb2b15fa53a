"""The preview's outcome in one line."""

from collections.abc import Sequence

from studio.gui.preview.reading import Later, Reading
from studio.wording import counted


def page_status(reading: Reading, bucket: str) -> str:
    result = reading.result
    if result.status == "unrecognised":
        return f"not recognised: {result.reason}"
    return (
        "empty: the right page, with no rows"
        if result.status == "empty"
        else counted(len(reading.sheets[bucket].rows), "row")
    )


def summary(readings: Sequence[Reading], bucket: str) -> tuple[str, str]:
    """The text, and its tone: good, warning or error."""
    if len(readings) == 1 and readings[0].result.status != "ok":
        text = f"This page is {page_status(readings[0], bucket)}"
        return text, "error" if readings[0].result.status == "unrecognised" else "warning"
    sheets = [reading.sheets[bucket] for reading in readings]
    cells = (pair for sheet in sheets for pair in zip(sheet.rows, sheet.sources, strict=True) if None in pair[0])
    gaps = sum(row.count(None) - sum(source is Later for source in sources) for row, sources in cells)
    results = [reading.result for reading in readings]
    faults = (
        (gaps, "missing value", "missing values"),
        (sum(result.dropped for result in results), "row dropped for a missing key", "rows dropped for a missing key"),
        (sum(len(result.problems) for result in results), "value of the wrong type", "values of the wrong type"),
        (sum(result.status == "unrecognised" for result in results), "page not recognised", "pages not recognised"),
    )
    rows = counted(sum(len(sheet.rows) for sheet in sheets), "row")
    parts = [counted(*fault) for fault in faults if fault[0]]
    head = f"{rows} on {len(readings)} pages" if len(readings) > 1 else f"{rows} on this page"
    return "  ·  ".join([head, *parts]), "warning" if parts else "good"
