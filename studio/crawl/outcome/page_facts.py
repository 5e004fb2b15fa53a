"""What a page shows about itself besides its records, noted while the worker still has it."""

from itertools import islice

from studio.crawl.frontier.tasks import Ending, PageFacts, PageResult, Task, digest
from studio.crawl.links.clues import clue_elements, label_of
from studio.crawl.links.linked_lists import list_wrapper, rows_of
from studio.crawl.outcome.excuses import excuse_of_list
from studio.crawl.plan.job import has_paging
from studio.extract import (
    Record,
    Result,
    Status,
    ends_properly,
    finder,
    leaves_last_row_open,
    stated_size,
    stops_mid_list,
)
from studio.fetch import Snapshot
from studio.model import Property, Wrapper
from studio.page import Element, Page

SAMPLED_ROWS = 5


def detail_facts(task: Task, link: Property, snapshot: Snapshot, result: Result) -> PageFacts:
    has_values = any(value not in (None, []) for record in result.records for value in record.values())
    is_blank = not has_values and all(finder(rule).first(snapshot.page.document) is None for rule in link.follow)
    return PageFacts(ending=None if task.saved else _ending(snapshot, None), is_blank=is_blank)


def linked_list_facts(
    task: Task, link: Property, snapshot: Snapshot, result: PageResult, following: Task | None
) -> PageFacts:
    """Return the facts of a linked page as a page of its main list, together with those that it has already."""
    status: Status = "ok" if result.status == "ok" else "unrecognised"
    rows = Result(status, rows_of(link, result.records), dropped=result.dropped)
    facts = list_facts(task, list_wrapper(link), snapshot, rows, following)
    return facts._replace(ending=result.facts.ending, is_blank=result.facts.is_blank)


def list_facts(task: Task, wrapper: Wrapper, snapshot: Snapshot, result: Result, following: Task | None) -> PageFacts:
    """Return the facts of a list page, and tell the task of its next page when to read the site's account."""
    if task.saved or not wrapper.buckets:
        return PageFacts()
    page, bucket = snapshot.page, wrapper.buckets[0]
    ending = _ending(snapshot, wrapper)
    facts = PageFacts(
        ending=ending,
        has_open_row=ending == "mid_list" and leaves_last_row_open(page, wrapper),
        redirected=task.via == "next" and (page.url or task.url) != task.url,
        is_blank=result.status == "unrecognised" and not result.obstacle,
        has_pager_clue=task.via != "clue" and not has_paging(wrapper) and _follows_pager(wrapper, page),
        texts_per_row=_texts_per_row(bucket, page),
        excuse=excuse_of_list(task, bucket, page, result),
    )
    needs_account = facts.has_pager_clue or _needs_account(task, wrapper, result, is_last=following is None)
    if needs_account and result.status != "unrecognised":
        size = stated_size(page, wrapper, len(result.records) + result.dropped)
        total = size.total if bucket.many else None  # Otherwise a record is no row.
        facts = facts._replace(total=total, first=size.first, page=size.page, pages=size.pages)
    if following:
        in_pager = (facts.pages - (facts.page or 1) + 1) if facts.pages else task.pages_in_pager
        following.pages_in_pager = max(in_pager - 1, 0)
        following.previous_row = _identity(bucket, result.records[-1]) if result.records else ""
    return facts


def _needs_account(task: Task, wrapper: Wrapper, result: Result, is_last: bool) -> bool:
    """Return whether the page's stated size can tell anything new. Reading it costs as much as reading the rows.

    It can on a list's first and last page, on the last that an earlier pager showed, and where the list has moved.
    """
    if not has_paging(wrapper):
        return not (task.seed or task.depth or task.hops)
    if task.via != "next" or is_last or task.pages_in_pager == 1:
        return True
    return bool(result.records) and _identity(wrapper.buckets[0], result.records[0]) == task.previous_row


def _follows_pager(wrapper: Wrapper, page: Page) -> bool:
    """Return whether one of the wrapper's own clues leads to the link of page 2."""
    links = (link for clue in wrapper.clues if not clue.wrapper for link in clue_elements(clue, page))
    return any(label_of(link) == "2" for link in links)


def _identity(bucket: Property, record: Record) -> str:
    links = [record.get(prop.name) for prop in bucket.children if prop.value_type == "link"]
    return digest(links if any(links) else record)


def _ending(snapshot: Snapshot, wrapper: Wrapper | None) -> Ending | None:
    """Return how the page's source ends; None for a page that a browser has closed, or data that parsed whole."""
    if snapshot.result is not None or snapshot.page.is_data:
        return None
    if ends_properly(snapshot.page):
        return "closed"
    return "mid_list" if wrapper and stops_mid_list(snapshot.page, wrapper) else "open"


def _texts_per_row(bucket: Property, page: Page) -> float:
    """Return how many texts one of the first rows has, less those that all of them share, such as labels."""
    if not bucket.many or bucket.run:
        return 0.0
    first = finder(bucket).first(page.document)
    if not isinstance(first, Element):
        return 0.0
    alike = (node for node in first.next_siblings if isinstance(node, Element) and node.tag == first.tag)
    texts = [set(row.stripped_strings) for row in (first, *islice(alike, SAMPLED_ROWS - 1))]
    return sum(map(len, texts)) / len(texts) - len(set.intersection(*texts))
