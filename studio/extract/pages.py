"""One wrapper over one page."""

from collections.abc import Iterator
from html import escape
from typing import Any

from studio.errors import WrapperError
from studio.extract.cleaning import clean
from studio.extract.columns import Evaluator
from studio.extract.locating import finder
from studio.extract.status.result import Record, Result
from studio.extract.status.verdict import judged, with_blank_record
from studio.extract.templates import template_paths
from studio.extract.tracing import unsourced
from studio.model import ListRequest, Parallel, Property, Wrapper, validate, walk
from studio.page import Page, css_finder, xpath_finder
from studio.values import pattern


def extract(wrapper: Wrapper, page: Page, raw: bool = False, defer: bool = False) -> Result:
    """The page's records. `raw` skips typing and the resolving of links. No link is followed.

    With `defer`, a text that reads two ways, such as "1.499", becomes an `Undecided` for the run to decide.
    """
    return _evaluate(wrapper, Evaluator(_as_read_by(wrapper, page), raw, defer=defer))


def trace(wrapper: Wrapper, page: Page, raw: bool = False, defer: bool = False) -> Result:
    """As `extract`, but records are `SourcedRecord`s, and the values that are there are `Sourced`."""
    return _evaluate(wrapper, Evaluator(_as_read_by(wrapper, page), raw, tracing=True, defer=defer))


def each_record(wrapper: Wrapper, page: Page, raw: bool = False) -> Iterator[Record]:
    """The first bucket's records, one at a time. A grammar's are matched only as they are asked for."""
    if not (wrapper.buckets and wrapper.buckets[0].grammar):
        yield from extract(wrapper, page, raw).records
        return
    from studio.extract.markup.records import find_records

    evaluator, bucket = Evaluator(page, raw), wrapper.buckets[0]
    for found in find_records(wrapper.buckets[0].grammar, page):
        yield from evaluator.from_fields(bucket, [found.fields])


def extract_followed(link: Property, page: Page, raw: bool = False, defer: bool = False) -> Result:
    """The one record that `link.follow` reads on the page to which the link leads. Its values may all be missing."""
    wrapper = followed_wrapper(link)
    return with_blank_record(extract(wrapper, page, raw, defer), wrapper.buckets[0], page)


def followed_wrapper(link: Property) -> Wrapper:
    """The wrapper for the page to which the link leads."""
    return Wrapper(buckets=(Property(name=link.name, children=link.follow, signs=link.signs),))


def check(wrapper: Wrapper) -> None:
    """Raise a WrapperError that names the first property with an invalid name, rule or pattern."""
    validate(wrapper)
    for trail, prop in walk(wrapper.buckets):
        try:
            _compile(prop)
        except WrapperError as error:
            raise WrapperError(f"property {'/'.join(trail)!r}: {error}") from None
    for rule in filter(None, (wrapper.next, *wrapper.clues, *wrapper.sequence)):
        finder(rule)
    for source in (wrapper.request or ListRequest()).sources:
        finder(source)
        pattern(source.pattern or "")


def _compile(prop: Property) -> None:
    """Compile the property's rules and patterns, which raises a WrapperError for an invalid one."""
    for rule in filter(None, (prop, prop.holder, prop.next, prop.paging, *(prop.signs or ()))):
        finder(rule)
    if prop.grammar:
        from studio.extract.markup.records import outside_fields
        from studio.extract.markup.sample import sample_of

        sample_of(prop.grammar)
        outside_fields(prop.grammar)
    if isinstance(prop.column, Parallel):
        xpath_finder(prop.column.parallel)
    if prop.twin:
        finder(prop.twin)
        css_finder(f"{prop.twin.records}, {prop.twin.key}")
    if prop.html:
        css_finder(prop.html)
    if prop.block_xpath:
        xpath_finder(prop.block_xpath)
    if prop.run and prop.run.until:
        css_finder(prop.run.until)
    for step in prop.steps:
        if step.pattern:
            pattern(step.pattern)
    clean(["0"], [step for step in prop.steps if not step.pattern])
    for path in template_paths(prop.template or ""):
        xpath_finder(path)
    if prop.response:
        _compile(prop.response)
    for _, inner in walk(prop.otherwise):
        _compile(inner)


def _as_read_by(wrapper: Wrapper, page: Page) -> Page:
    """The page, but JSON as the text of an HTML page for a wrapper that reads it by `json` paths."""
    if page.format == "json" and any(prop.json for _, prop in walk(wrapper.buckets)):
        return page.derived(f"<body>{escape(page.source, quote=False)}")
    return page


def _evaluate(wrapper: Wrapper, evaluator: Evaluator) -> Result:
    buckets = {bucket.name: _records(bucket, evaluator) for bucket in wrapper.buckets}
    records = next(iter(buckets.values()), [])
    found = Result(
        "ok",
        records,
        buckets,
        evaluator.dropped,
        problems=tuple(evaluator.typist.problems),
        too_deep=evaluator.page.too_deep,
        blank=evaluator.blank,
        formats=evaluator.typist.evidence(),
    )
    return judged(found, wrapper, evaluator)


def _records(bucket: Property, evaluator: Evaluator) -> list[Record]:
    """The bucket's records. One with no children gives records that hold its own value."""
    found: Any = evaluator.column(bucket, [evaluator.page.document])[0]
    if bucket.children:
        if bucket.many:
            return list(found)
        return [found] if found else []
    values = unsourced(found)
    return [{bucket.name: value} for value in (values if bucket.is_list else [values]) if value is not None]
