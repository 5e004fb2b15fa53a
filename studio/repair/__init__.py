"""New rules for the same properties, on a page that has changed."""

from studio.repair.proposal import Change, Proposal
from studio.repair.repairing import repair

__all__ = ["Change", "Proposal", "repair"]
