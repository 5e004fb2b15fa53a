"""Single looks at a site, under the same address rules and limits as a run: its table, and its form's choices."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from studio.crawl import choices_of, controls_of, fields_of, pages_of, plan_job, proposed_paging
from studio.errors import StudioError
from studio.extract import Record, extract, finder
from studio.fetch import is_web
from studio.model import Clue, Property, RunOptions, Search, Wrapper
from studio.page import Element, Page
from studio.server.work.context import WorkerContext

_ANY_PAGE = Wrapper(buckets=(Property(name="page", css="html"),))
Choices = dict[str, list[tuple[str, str]]]  # Each keyword's values, with their labels.


def discover_at(context: WorkerContext, user_id: int, address: str) -> tuple[Wrapper, list[Record]]:
    """Return a wrapper for the main list at this address, with its next link, and the records of that page."""
    from studio.discover import DiscoverySettings, propose

    with _opened(context, user_id, address) as (page, fetch):
        found = propose([page], DiscoverySettings(), 1)
        if not found:
            raise StudioError("no list was found there. If a script draws it, open the page in the desktop studio")
        wrapper = replace(found[0].wrapper, start=(address,))
        paging = proposed_paging(wrapper, (), page, fetch)
    return replace(wrapper, next=paging if isinstance(paging, Clue) else None), extract(wrapper, page).records


def choices_at(context: WorkerContext, user_id: int, search: Search) -> Choices:
    """Return what the search form offers for each keyword that is a drop-down or a group of radio buttons."""
    with _opened(context, user_id, search.url) as (page, _):
        found = finder(search.form).first(page.document) if search.form and search.form.expression else None
    form = found.closest("form") if isinstance(found, Element) else None
    fields = fields_of(controls_of(form, page)) if form else {}
    offered = {one.name: choices_of(fields.get(one.field or one.name, []), page) for one in search.keywords}
    return {name: [(one.value, one.label) for one in own if one.value] for name, own in offered.items() if own[1:]}


def _opened(
    context: WorkerContext, user_id: int, address: str
) -> AbstractContextManager[tuple[Page, Callable[[str], Page]]]:
    if not is_web(address):
        raise StudioError("give a web address, starting with https:// or http://")
    policy = context.repository.policies.current()
    options = RunOptions(max_pages=1, retries=0, delay=policy.host_delay, concurrency=policy.host_concurrency)
    return pages_of(
        plan_job(_ANY_PAGE, [address], options=options, trusted=False), **context.visiting(user_id, 0, policy)
    )
