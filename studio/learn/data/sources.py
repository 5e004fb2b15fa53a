"""Where examples are learnt: on what a page shows, in its embedded data, or on a page that is data."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from studio.learn.data.buckets import data_children, data_list
from studio.learn.data.embedded import LearnShown, with_embedded
from studio.learn.data.placement import DataExample, Placer
from studio.learn.data.rules import placed_css
from studio.learn.examples.example_pages import PageExample, must_be_list, one_for_each_page
from studio.learn.examples.example_records import ExampleError
from studio.learn.examples.value_rules import Learnt
from studio.learn.locating.page_index import PageIndex
from studio.learn.ranking.rule_tester import RuleTester
from studio.model import Property
from studio.page import Node, Page, has_markup, html_of


def learnt_bucket(examples: list[PageExample], pages: Sequence[Page], many: bool | None, shown: LearnShown) -> Learnt:
    """Return the bucket for the examples. `shown` learns it from what HTML pages show."""
    documents = [page.document for page in pages]
    if len({page.is_data for page in pages}) > 1:
        raise ExampleError("the examples contradict each other: some of their pages are HTML, and others are data")
    if pages[0].is_data:
        return _on_data_pages(examples, documents, many, shown)
    return with_embedded(examples, pages, many, shown) or shown(examples, documents, many)


def _on_data_pages(
    examples: list[PageExample], documents: Sequence[Node], many: bool | None, shown: LearnShown
) -> Learnt:
    placer = Placer(examples[0].tester)
    in_data = [DataExample(one.record, one.page_index.page, one.context) for one in examples]
    found = None if many is False else placer.best_list(in_data, documents)
    if found and (must_be_list(examples, many) or len(found.records) > 1):
        return Learnt(data_list(placer, found), [])
    if many is not False and (learnt := _in_html_string(examples, many, shown)):
        return learnt
    for example in in_data:
        for value in example.record.every_value():
            if not placer.within(example.page, example.context, value.value):
                raise ExampleError(f"{value.where}: {str(value.value)[:120]!r} is not in the data")
    if must_be_list(examples, many):
        raise ExampleError(f"{examples[0].record.where}: no list in the data has each example in a record of its own")
    one_for_each_page(examples)
    return Learnt(Property(name="item", children=data_children(placer, in_data, [])), [])


def _in_html_string(examples: list[PageExample], many: bool | None, shown: LearnShown) -> Learnt | None:
    """Return the list in a response such as `{"html": "<li>…</li><li>…</li>"}`, learnt as that of a page."""
    page = examples[0].page_index.page
    strings = (one for one in page.document.iter_elements() if len(one) == 1 and has_markup(one.text))
    string = max(strings, key=lambda one: len(one.text), default=None)
    if string is None:
        return None
    index = PageIndex(page.derived(string.text, html_of(string.text)))
    inner = [
        one._replace(page_index=index, context=index.page.document) for one in examples if one.page_index.page is page
    ]
    with suppress(ExampleError):
        bucket = shown([one._replace(tester=RuleTester(index.page)) for one in inner], [index.page.document], many).prop
        return Learnt(replace(bucket, html=placed_css(string, page.document)), []) if bucket.many else None
    return None
