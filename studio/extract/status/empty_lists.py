"""Whether a page with no records shows an empty list, and so is the right page all the same."""

from collections import Counter

from studio.extract.columns import Evaluator
from studio.extract.gaps import is_missing
from studio.extract.locating import finder
from studio.extract.status.notices import means_no_results, says_no_results
from studio.extract.status.result import Record
from studio.lazy import lazy_regex
from studio.model import Property, Rule
from studio.page import Element, Node, Page

_LIST_ITEMS = 3  # So many like siblings with text are a list that the rule missed; one with parts counts twice.
_MARKED_HOLDER = lazy_regex(r"([^,]*[#.][\w-]+(?:\s*>\s*tbody)?)(?:\s*>\s*|\s+)[\w.#-]+")


def shows_empty_list(bucket: Property, page: Page) -> bool:
    """Whether the list's holder is there and holds no list, or a learnt list's page says "No results"."""
    if _is_vacant(bucket, page.document, Evaluator(page, raw=True)):
        return True
    return bucket.signs is not None and bucket.many and says_no_results(page)


def is_no_results_row(bucket: Property, page: Page, records: list[Record]) -> bool:
    """Whether the only record of a learnt list is the site saying that there is none.

    <table><tr><th>Name<th>Sum
    <tr><td colspan=2>No matching records found</table>
    """
    if len(records) != 1 or bucket.signs is None or not bucket.many:
        return False
    values = [value for value in records[0].values() if not is_missing(value)]
    return all(isinstance(value, str) and means_no_results(value) for value in values) and says_no_results(page)


def _is_vacant(prop: Property, context: Node, evaluator: Evaluator, in_container: bool = False) -> bool:
    """Whether this list, or one inside this container, has its holder and nothing in it."""
    if prop.many:
        rule = prop.holder or _implied_holder(prop)
        if rule is None:
            return in_container and _is_empty_holder(context)
        return _is_empty_holder(finder(rule).first(context))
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


def _is_empty_holder(holder: object) -> bool:
    if not isinstance(holder, Element):
        return False
    kinds: Counter[tuple[Node | None, str]] = Counter()
    for element in holder.iter_elements():
        if element.tag in ("option", "td") or not element.text.strip() or element.closest("th, thead, form a"):
            continue
        has_parts = element.select_one(":not(th)") is not None
        kinds[element.parent, element.tag] += 2 if has_parts else 1
    return max(kinds.values(), default=0) < _LIST_ITEMS
