"""`studio.repair`."""

from collections.abc import Callable
from dataclasses import dataclass

from studio import model
from studio.api.pages import checked_page
from studio.api.wrapper import Wrapper, load
from studio.files import PathLike
from studio.page import Page
from studio.repair import Proposal as RulesProposal
from studio.repair import repair as propose_repair


@dataclass(frozen=True)
class Proposal(RulesProposal):
    """The proposal, with a wrapper that has methods."""

    wrapper: Wrapper


def repair(wrapper: model.Wrapper | PathLike, page: Page, fetch: Callable[[str], Page] | None = None) -> Proposal:
    """Propose new rules for the same properties on a changed page. With `fetch`, detail pages are mended too."""
    rules = wrapper if isinstance(wrapper, model.Wrapper) else load(wrapper)
    proposal = propose_repair(rules, checked_page(page, "repair"), fetch)
    return Proposal(Wrapper.of(proposal.wrapper), proposal.changes, proposal.records)
