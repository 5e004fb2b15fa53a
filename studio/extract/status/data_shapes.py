"""Whether data still has the shape that a wrapper was made for, and whether its list is only empty."""

from studio.extract.columns import Evaluator, has_fallback
from studio.lazy import lazy_regex
from studio.model import Property
from studio.page import Element, Node, Page, css_finder, data_kind, members, xpath_finder

_LAST_STEP = lazy_regex(r"(.+?)\s*[>/]\s*(?:[\w-]+|\*)(?::not\([^)]*\))*")
_COMPARED_RECORDS = 50
_ERRORS = "json > :is(error, errors, Error, Errors, errorMessage, error_message, exception), :root > error"
_FAILURES = "json > :is(ok, success, status)"


def reads_data(bucket: Property, page: Page) -> bool:
    return (page.is_data or bool(bucket.embedded)) and not bucket.html


def changed_columns(bucket: Property, evaluator: Evaluator) -> list[str]:
    """Return the names of the learnt columns that show a change of shape.

    These are the values that have become objects, or else those that every sample had and no record has now, where
    they are at least half of such columns. One column alone may be optional.
    """
    found = evaluator.locator.every(bucket, [evaluator.page.document])[0][:_COMPARED_RECORDS]
    records = [record for record in found if isinstance(record, Node)]
    usual = [child for child in bucket.children if _is_usual(child)]
    matches = {child.name: list(filter(None, evaluator.locator.first(child, records))) for child in usual}
    nested = [name for name, own in matches.items() if own and all(map(_is_container, own))]
    lost = [name for name, own in matches.items() if not own]
    return nested or (lost if 2 * len(lost) >= len(usual) else [])


def _is_usual(prop: Property) -> bool:
    traits = prop.memory and prop.memory.traits
    is_plain = not (prop.children or prop.otherwise or prop.many or prop.block or prop.html or has_fallback(prop))
    return bool(traits and traits.filled == 1 and prop.expression and is_plain)


def _is_container(match: object) -> bool:
    return isinstance(match, Element) and match.attr("type") in ("object", "array")


def has_empty_list(bucket: Property, evaluator: Evaluator) -> bool:
    """Whether what holds the list is there with no records: `"results": []`, or a channel with no item."""
    [start] = evaluator.locator.starts(bucket, [evaluator.page.document])
    path = _LAST_STEP.fullmatch(bucket.expression)
    if not (bucket.many and start and path):
        return False
    find = css_finder if bucket.css else xpath_finder
    holders = [holder for holder in find(path[1]).every(start) if isinstance(holder, Element)]
    return bool(holders) and all(_is_empty(holder, "first-child" in bucket.expression) for holder in holders)


def _is_empty(holder: Element, has_header: bool) -> bool:
    if holder.closest("json"):
        return data_kind(holder) in ("array", "object", "null") and len(members(holder)) <= int(has_header)
    groups = [member.tag for member in members(holder) if member.select_one("*")]
    return len(groups) == len(set(groups)) and not {"item", "entry"} & set(groups)


def reports_error(page: Page) -> bool:
    """Whether the data says that the request failed: `{"error": "…"}` or `{"success": false}`."""
    errors = (one for one in page.document.select(_ERRORS) if one.text.strip() not in ("", "false", "0"))
    failures = (one for one in page.document.select(_FAILURES) if one.text.lower() in ("false", "error", "fail"))
    return any(errors) or any(failures)
