"""Whether a proposal that was made earlier still fits the site."""

from collections.abc import Callable, Collection

from studio.model import Wrapper
from studio.page import Page
from studio.repair.repairing import repair


def still_fits(proposed: Wrapper, lost: Collection[str], page: Page, fetch: Callable[[str], Page] | None) -> bool:
    """Return whether the proposed wrapper needs no repair on today's page. `lost` names what it never found."""
    again = repair(proposed, page, fetch)
    return all(change.outcome in ("kept", "unchecked") or change.name in lost for change in again.changes)
