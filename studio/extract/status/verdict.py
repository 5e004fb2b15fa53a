"""The status of a page, once its records have been read: `ok`, `empty` or `unrecognised`."""

from dataclasses import replace

from studio.extract.columns import Evaluator
from studio.extract.gaps import is_missing
from studio.extract.locating import locate
from studio.extract.status.data_shapes import changed_columns, has_empty_list, reads_data, reports_error
from studio.extract.status.empty_lists import is_no_results_row, shows_empty_list
from studio.extract.status.notices import reported_error, says_any, says_no_results
from studio.extract.status.obstacles import obstacle_in_sentence
from studio.extract.status.recognition import ANY_PAGE, lacks_signs, obstacle_to
from studio.extract.status.result import Obstacle, Record, Result
from studio.extract.tracing import unsourced
from studio.model import Property, Wrapper
from studio.page import Page

_NO_SIGNS = "it has none of the signs of the pages that the wrapper was learnt from"
_EMPTY_BY_LOGIN = "its list is empty, and it asks to sign in"
_EMPTY_BY_ERROR = "its list is empty, and it reports an error"


def judged(found: Result, wrapper: Wrapper, evaluator: Evaluator) -> Result:
    """What the rules `found`, with the page's status. A page that is not `ok` keeps no records."""
    page, bucket = evaluator.page, wrapper.buckets[0] if wrapper.buckets else Property()
    if reads_data(bucket, page) and (verdict := _judged_data(found, bucket, evaluator)):
        return verdict
    records = unsourced(found.records[:2])  # Enough to tell none, one and many apart.
    if obstacle := _obstacle(wrapper, bucket, page, records):
        return _unrecognised(replace(found, dropped=0, problems=()), obstacle.sentence, obstacle)
    if lacks_signs(bucket, page, records) and not says_any(page, wrapper.no_results):
        return _unrecognised(replace(found, dropped=0, problems=()), _NO_SIGNS)
    if is_no_results_row(bucket, page, records):
        return replace(found, status="empty", records=[], buckets={**found.buckets, bucket.name: []}, problems=())
    if records:
        return found
    if not found.dropped and (says_any(page, wrapper.no_results) or shows_empty_list(bucket, page)):
        if obstacle := reported_error(page, wrapper.no_results):
            return _unrecognised(found, _EMPTY_BY_LOGIN if obstacle is Obstacle.LOGIN else _EMPTY_BY_ERROR, obstacle)
        return replace(found, status="empty")
    return _unrecognised(found, _why_none(evaluator))


def _why_none(evaluator: Evaluator) -> str:
    keys = ", ".join(map(repr, evaluator.lacking))
    return f"the key {keys} is missing" if keys else "the wrapper's rules match nothing"


def _judged_data(found: Result, bucket: Property, evaluator: Evaluator) -> Result | None:
    """The status by the data's shape; None for an HTML page whose data lacks the list, as it may say why."""
    if found.records:
        changed = ", ".join(map(repr, changed_columns(bucket, evaluator)))
        return _unrecognised(found, f"its data has changed shape: {changed} is no longer there") if changed else found
    if evaluator.page.is_data and reports_error(evaluator.page):
        return _unrecognised(found, "its data reports an error", Obstacle.ERROR)
    if has_empty_list(bucket, evaluator):
        return replace(found, status="empty")
    return _unrecognised(found, _why_none(evaluator)) if evaluator.page.is_data else None


def with_blank_record(result: Result, bucket: Property, page: Page) -> Result:
    """The result for a detail page, which is `ok` where the page is sound and merely lacks its values.

    One optional value may be absent from a page that has a heading. Of several, one must be there, if only blank.
    """
    if result.status != "unrecognised" or result.obstacle or any(prop.key for prop in bucket.children):
        return result
    has_blank = any(locate(prop, page) for prop in bucket.children)
    lacks_the_one = len(bucket.children) == 1 and page.document.select_one("title, h1, h2") is not None
    if not (has_blank or lacks_the_one) or not page.text or reported_error(page):
        return result
    records: list[Record] = [{prop.name: [] if prop.is_list else None for prop in bucket.children}]
    return replace(result, status="ok", records=records, buckets={bucket.name: records}, reason="")


def _obstacle(wrapper: Wrapper, bucket: Property, page: Page, records: list[Record]) -> Obstacle | None:
    obstacle = obstacle_to(bucket, page, records) or _error_row(bucket, records)
    if obstacle is None or says_any(page, wrapper.no_results):
        return None
    is_apology = obstacle in (Obstacle.NOT_FOUND, Obstacle.ERROR) and bucket.many and not records
    if is_apology and says_no_results(page) and not reported_error(page):  # <h1>Sorry!</h1><p>No results.</p>
        return None
    return obstacle


def _error_row(bucket: Property, records: list[Record]) -> Obstacle | None:
    """What the list's only row reports, where it has a message in place of its values."""
    if not bucket.many or len(records) != 1 or ANY_PAGE in (bucket.signs or ()):
        return None
    values = [value for value in records[0].values() if not is_missing(value)]
    if len(values) != 1 or not isinstance(values[0], str):
        return None
    is_title = values[0].istitle() and len(records[0]) == 1  # A list of one book, "Something Went Wrong".
    return None if is_title else obstacle_in_sentence(values[0])


def _unrecognised(found: Result, reason: str, obstacle: Obstacle | None = None) -> Result:
    buckets: dict[str, list[Record]] = {name: [] for name in found.buckets}
    return replace(found, status="unrecognised", records=[], buckets=buckets, reason=reason, obstacle=obstacle)
