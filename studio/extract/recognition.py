"""Whether a page with no records is the right page all the same."""

import re
from collections import Counter

from studio.extract.columns import Evaluator
from studio.extract.gaps import is_missing
from studio.extract.locating import finder
from studio.extract.notices import asks_for_password, barrier, means_no_results, says_no_results
from studio.extract.result import Record
from studio.extract.tracing import unsourced
from studio.model import Property, Rule, Wrapper
from studio.page import Element, Node, Page, visible_text

_FULL = 3  # So many like siblings with text are a list that the rule missed; one with parts counts twice.
_TELLING = 3  # Where so many signs are all gone, no value that happens to be missing explains it.
_MARKED_HOLDER = re.compile(r"([^,]*[#.][\w-]+(?:\s*>\s*tbody)?)(?:\s*>\s*|\s+)[\w.#-]+")


def refusal(wrapper: Wrapper, page: Page) -> str | None:
    """Why a learnt wrapper must not read this page, even if a rule as plain as `h1` matches."""
    bucket = wrapper.buckets[0] if wrapper.buckets else None
    if bucket is None or bucket.signs is None:
        return None
    found = 0
    for sign in bucket.signs:
        found += finder(sign).first(page.document) is not None
        if 2 * found > len(bucket.signs):
            return None
    if kind := barrier(page):
        return None if _knows_no_results(wrapper, page) else f"it looks like {kind}"
    if not found and len(bucket.signs) >= _TELLING and not bucket.many and _is_mostly_missing(bucket, page):
        return "it has none of the signs of the pages that the wrapper was learnt from"
    return None


def _is_mostly_missing(bucket: Property, page: Page) -> bool:
    record = Evaluator(page, raw=True).column(bucket, [page.document])[0]
    return not isinstance(record, dict) or 2 * sum(map(is_missing, record.values())) >= len(record)


def is_login_box(wrapper: Wrapper, page: Page, records: list[Record]) -> bool:
    """Whether the only record is the site's login form, built of the same parts as its records."""
    if len(records) != 1 or wrapper.buckets[0].signs is None:
        return False
    return asks_for_password(page, (value for value in unsourced(records[0]).values() if isinstance(value, str)))


def is_notice(wrapper: Wrapper, page: Page, records: list[Record]) -> bool:
    """Whether the only record of a learnt list is the site saying that there is none."""
    if len(records) != 1 or wrapper.buckets[0].signs is None or not wrapper.buckets[0].many:
        return False
    values = [value for value in unsourced(records[0]).values() if not is_missing(value)]
    return all(isinstance(value, str) and means_no_results(value) for value in values) and says_no_results(page)


def shows_empty(wrapper: Wrapper, page: Page) -> bool:
    """A no-results text is on the page, or the list's holder is there and holds no list."""
    if _knows_no_results(wrapper, page):
        return True
    if not wrapper.buckets:
        return False
    bucket = wrapper.buckets[0]
    vacant = _is_vacant(bucket, page.document, Evaluator(page, raw=True))
    if bucket.signs is None:
        return vacant
    return (vacant or (bucket.many and says_no_results(page))) and not barrier(page)


def _knows_no_results(wrapper: Wrapper, page: Page) -> bool:
    phrases = [" ".join(phrase.casefold().split()) for phrase in wrapper.no_results if phrase.strip()]
    text = visible_text(page.document).casefold() if phrases else ""
    return any(phrase in text for phrase in phrases)


def _is_vacant(prop: Property, context: Node, evaluator: Evaluator, marked: bool = False) -> bool:
    if prop.many:
        rule = prop.holder or _implied_holder(prop)
        holder = finder(rule).first(context) if rule else context if marked else None
        return isinstance(holder, Element) and not _holds_list(holder)
    node = evaluator.locator.first(prop, [context])[0] if prop.children else None
    if not isinstance(node, Node):
        return False
    keys = [child for child in prop.children if child.key and not child.children]
    if any(is_missing(evaluator.column(key, [node])[0]) for key in keys):
        return False
    return any(_is_vacant(child, node, evaluator, bool(prop.expression)) for child in prop.children if child.children)


def _implied_holder(prop: Property) -> Rule | None:
    """In `ul.results > li`, the part before the last step, provided that it ends in an id or a class."""
    found = _MARKED_HOLDER.fullmatch(prop.css or "")
    return Rule(css=found[1]) if found else None


def _holds_list(holder: Element) -> bool:
    filled = (element for element in holder.iter_elements() if element.tag != "option" and element.text.strip())
    kinds: Counter[tuple[Node | None, str]] = Counter()
    for element in filled:
        if element.tag != "td" and not element.closest("th, thead, form a"):
            kinds[element.parent, element.tag] += 1 + (element.select_one(":not(th)") is not None)
    return max(kinds.values(), default=0) >= _FULL
