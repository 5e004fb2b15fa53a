"""The rows of a page on screen and of a run's first page, in a form that can be compared."""

from dataclasses import replace
from typing import NamedTuple

from studio.extract import Record, extract, stated_size, trace
from studio.fetch import Access
from studio.model import RunOptions, Wrapper
from studio.page import Element, Page


class Rows(NamedTuple):
    keys: list[str]  # Each row's first value, since later ones may only have been filled in.
    total: int | None  # As the site states it.


def rows_of(wrapper: Wrapper, page: Page) -> Rows:
    records = extract(wrapper, page).records
    return Rows(list(map(_key, records)), stated_size(page, wrapper, len(records)).total if records else None)


def first_rows(wrapper: Wrapper, access: Access) -> Rows:
    """Fetch a run's first page, and return its rows. No row is clicked and no link is followed."""
    from studio.crawl import pages_of, plan_job

    bucket = wrapper.buckets[0]
    columns = tuple(replace(prop, click=False, follow=(), next=None, paging=None) for prop in bucket.children)
    probe = replace(wrapper, buckets=(replace(bucket, children=columns),), clues=(), options=None)
    job = plan_job(probe, (), options=RunOptions(max_pages=1, retries=0))
    with pages_of(job, access=access) as (page, _):
        return rows_of(job.wrapper, page)


def record_elements(wrapper: Wrapper, page: Page) -> list[list[Element]]:
    """Return the elements that make up each record."""
    records = trace(wrapper, page).records
    return [[node for node in getattr(one, "nodes", ()) if isinstance(node, Element)] for one in records]


def _key(record: Record) -> str:
    return next((str(value) for value in record.values() if value is not None), "")
