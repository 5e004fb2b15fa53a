"""New rules for the same properties, on a page that has changed."""

from studio.verify.repair.mending import repair
from studio.verify.repair.proposal import Change, Proposal

__all__ = ["Change", "Proposal", "repair"]
