"""A whole wrapper's repair: its buckets, its detail pages and its next link."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from studio.collector import collector_paused
from studio.discover import next_element
from studio.errors import StudioError
from studio.extract import Record, extract, finder
from studio.features import remember
from studio.fields import Target, record_count
from studio.learn import rule_for
from studio.model import Memory, Property, Trail, Wrapper, walk
from studio.model.masks import shown
from studio.page import Page
from studio.repair.located import is_sought
from studio.repair.locating import PageSearch
from studio.repair.options import with_options
from studio.repair.proposal import LIKELY, SHOWN_VALUES, Change, Option, Proposal, rule_text
from studio.repair.rewriting import Rewriter
from studio.verify import items_of

Fetch = Callable[[str], Page]
_LINKS = 3  # Detail pages that are tried before giving up.


class _Rewritten(NamedTuple):
    """A bucket with new rules. By name: the confidence in each property that was found, and the options of others."""

    bucket: Property
    confidence: Mapping[str, float]
    options: Mapping[str, Sequence[Option]]


def repair(wrapper: Wrapper, page: Page, fetch: Fetch | None = None) -> Proposal:
    """Propose new rules for the wrapper's properties on a changed page.

    With `fetch`, a detail page is opened for each link that is followed, and its properties are repaired too.
    """
    if not wrapper.buckets:
        raise StudioError("the wrapper has no properties to repair")
    buckets, changes = [], []
    for bucket in wrapper.buckets:
        new, own = _bucket(bucket, page, (), fetch)
        buckets.append(new)
        changes += own
    repaired, paging = _next(replace(wrapper, buckets=tuple(buckets)), page)
    return Proposal(repaired, changes + paging, extract(repaired, page).records, page)


def _bucket(old: Property, page: Page, above: Trail, fetch: Fetch | None) -> tuple[Property, list[Change]]:
    with collector_paused():
        new, confidence, options = _marked_up(old, page) if old.grammar else _in_best_tree(old, page)
    records = extract(Wrapper(buckets=(new,)), page, raw=True).records
    changes = list(with_options(list(_changes(old, new, above, records, confidence)), new, options, page, above))
    if fetch:
        new = _followed(new, above, records, lambda link: fetch(page.absolute(link)), changes)
    return new, changes


def _in_best_tree(old: Property, page: Page) -> _Rewritten:
    """The bucket repaired on the page or, if it is in embedded data, on the data in which most of it is found."""
    if not old.embedded and ((on_page := _rewritten(old, page)).confidence or not old.many):
        return on_page
    plain = replace(old, embedded=None)
    trees: list[tuple[str | None, Page]] = list(page.embedded_pages().items())
    trees.sort(key=lambda pair: pair[0] != old.embedded)
    if old.embedded:
        trees.append((None, page))
    best = _Rewritten(old, {}, {})
    for name, tree in trees:
        new, confidence, options = _rewritten(plain, tree)
        if sum(confidence.values()) > sum(best.confidence.values()):
            best = _Rewritten(replace(new, embedded=name), confidence, options)
        if new == plain and len(confidence) > len(old.children):
            break
    return best


def _rewritten(old: Property, page: Page) -> _Rewritten:
    """The bucket with new rules and fingerprints, and the confidence in each property that was found."""
    search, rewriter = PageSearch(page, [prop.attribute for _, prop in walk([old]) if prop.attribute]), Rewriter()
    new = rewriter.with_embedded(old, rewriter.bucket(old, search.bucket(old)), page)
    if new == old or not rewriter.confidence:
        return _Rewritten(old, rewriter.confidence, rewriter.options)
    [new] = remember(Wrapper(buckets=(_retyped(new, page),)), page).buckets
    return _Rewritten(new, rewriter.confidence, rewriter.options)


def _marked_up(old: Property, page: Page) -> _Rewritten:
    """The bucket as it is while its marked-up sample matches; after that, with rules for its fields."""
    if extract(Wrapper(buckets=(old,)), page, raw=True).records:
        return _Rewritten(old, {prop.name: LIKELY for _, prop in walk([old])}, {})
    children = tuple(replace(child, memory=child.memory or Memory()) for child in old.children)
    new = _rewritten(replace(old, children=children), page)
    return new if new.confidence else _Rewritten(old, {}, {})


def _retyped(bucket: Property, page: Page) -> Property:
    """The bucket without the number and date formats that misread the new design."""
    problems = extract(Wrapper(buckets=(bucket,)), page).problems
    misread = {problem.property for problem in problems if not problem.is_guess}

    def reset(prop: Property) -> Property:
        prop = replace(prop, children=tuple(map(reset, prop.children)))
        return replace(prop, decimal=None, date_order=None) if prop.name in misread else prop

    return reset(bucket)


def _changes(
    old: Property, new: Property, above: Trail, records: Sequence[Record], confidence: Mapping[str, float]
) -> Iterator[Change]:
    """The changes of a property and all below it. `records` are those that hold it; of a bucket, its own."""
    trail, inner = (*above, old.name), _inside(old, records)
    if is_sought(old) and (old.many or not old.children):
        yield _change(old, new, trail, inner, confidence.get(old.name, 0) if inner else 0)
    for child, new_child in zip(old.children, new.children, strict=True):
        yield from _changes(child, new_child, trail, inner, confidence)


def _inside(prop: Property, records: Sequence[Record]) -> Sequence[Any]:
    is_bucket = prop.children and records and records[0].keys() == {child.name for child in prop.children}
    return records if is_bucket else items_of(records, prop.name)


def _change(old: Property, new: Property, trail: Trail, items: Sequence[Any], confidence: float) -> Change:
    before, after = rule_text(old), rule_text(new)
    was, now = tuple(map(shown, Target(old).remembered[:SHOWN_VALUES])), tuple(map(str, items[:SHOWN_VALUES]))
    if old.children:
        was = (f"{record_count(old)} records",) if old.memory else ()
        now = (f"{len(items)} records",)
    if not confidence:
        note = "it is no longer a key" if old.key and not new.key else ""
        return Change(trail, "lost", 0, before, "", was, note=note)
    return Change(trail, "kept" if before == after else "repaired", round(confidence, 3), before, after, was, now)


def _followed(prop: Property, above: Trail, records: Sequence[Record], fetch: Fetch, changes: list[Change]) -> Property:
    """The property with those of its detail pages repaired. What changes there is added to `changes`."""
    if prop.children:
        trail, inner = (*above, prop.name), _inside(prop, records)
        return replace(prop, children=tuple(_followed(one, trail, inner, fetch, changes) for one in prop.children))
    if not prop.follow or prop.click:
        return prop
    detail, cause = Property(name=prop.name, children=prop.follow), "its link was not found"
    for link in items_of(records, prop.name)[:_LINKS]:
        try:
            page = fetch(link)
        except StudioError as error:
            cause = str(error)
            continue
        new, own = _bucket(detail, page, above, fetch)
        changes += own
        return replace(prop, follow=new.children)
    changes += [replace(change, outcome="unchecked", note=cause) for change in _changes(detail, detail, above, [], {})]
    return prop


def _next(wrapper: Wrapper, page: Page) -> tuple[Wrapper, list[Change]]:
    """The wrapper with its next link repaired. A last page has none, so a missing one never counts as lost."""
    old = wrapper.next
    if not (old and old.kind == "single" and old.expression) or finder(old).first(page.document):
        return wrapper, []
    if not (link := next_element(page)):
        return wrapper, []
    rule = rule_for(link)
    new = replace(old, css=rule.css, xpath=rule.xpath)
    address = (link.attr("href") or "",)
    change = Change(("next page",), "repaired", LIKELY, old.expression, new.expression, (), address)
    return replace(wrapper, next=new), [change]
