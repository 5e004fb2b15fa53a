"""`studio.repair`."""

from collections.abc import Callable
from dataclasses import dataclass

from studio import model
from studio.api.pages import checked_page
from studio.api.scope import UNRESTRICTED, Scope
from studio.api.wrapper import Wrapper, load
from studio.files import PathLike
from studio.page import Page
from studio.repair import Proposal as RulesProposal
from studio.repair import repair as propose_repair
from studio.repair import suspect_of, with_history


@dataclass(frozen=True)
class Proposal(RulesProposal):
    """The proposal, with a wrapper that has methods."""

    wrapper: Wrapper


def repair(wrapper: model.Wrapper | PathLike, page: Page, fetch: Callable[[str], Page] | None = None) -> Proposal:
    """Propose new rules for the same properties on a changed page. With `fetch`, detail pages are mended too."""
    rules = wrapper if isinstance(wrapper, model.Wrapper) else load(wrapper)
    return _with_methods(propose_repair(rules, checked_page(page, "repair"), fetch))


def repair_site(
    path: PathLike,
    source: str | None = None,
    *,
    old: str | None = None,
    detail: str | None = None,
    scope: Scope = UNRESTRICTED,
) -> Proposal:
    """Propose new rules for a wrapper file on a changed page; by default, the page that its last run stumbled on.

    `old` is a page from before the change, and `detail` the detail page to use in place of a linked one.
    """
    from studio.features import remember
    from studio.fetch import is_web
    from studio.scripted import repair_navigation

    wrapper: model.Wrapper = load(scope.file(path))
    if old:
        wrapper = remember(wrapper, scope.page(old))
    is_live = not source or is_web(source)
    wrapper, on_the_way = repair_navigation(wrapper, scope.page, scope.policy) if is_live else (wrapper, [])
    if any(change.outcome == "lost" for change in on_the_way) and not (source and wrapper.search):
        return Proposal(Wrapper.of(wrapper), on_the_way, [])  # Its records cannot be reached.
    return _repair_rules(wrapper, path, source, detail, scope).after(on_the_way)


def _repair_rules(
    wrapper: model.Wrapper, path: PathLike, source: str | None, detail: str | None, scope: Scope
) -> Proposal:
    from studio.crawl import pages_of
    from studio.fetch import is_web

    if model.has_learnt_request(wrapper):
        if not source or is_web(source):
            from studio.scripted import repair_request

            return _with_methods(repair_request(wrapper, source, lambda link: scope.page(detail or link), scope.policy))
        wrapper = model.by_browser(wrapper)  # A saved page shows no request.
    source = source or suspect_of(wrapper)
    options = model.RunOptions(max_pages=1, retries=0)
    job = scope.plan(wrapper, [source] if source else (), options=options, folder=scope.file(path).parent)
    with pages_of(job, policy=scope.policy) as (page, fetch):
        return repair(with_history(wrapper, page), page, (lambda _: scope.page(detail)) if detail else fetch)


def _with_methods(proposal: RulesProposal) -> Proposal:
    return Proposal(Wrapper.of(proposal.wrapper), proposal.changes, proposal.records, proposal.page)
