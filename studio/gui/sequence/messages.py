"""Reads what record.js says of one step."""

import json

from studio.fetch import View
from studio.gui.viewer.scripts import Message
from studio.model import Action


def action_of(message: Message) -> Action:
    """Return the step, as yet without its target and its text."""
    return Action(do=message["do"], label=message.get("label") or None, optional=bool(message.get("optional")))


def view_of(message: Message, others: list[str]) -> View:
    """Return the page before the step: its own frame as it was then, and the other frames as they were last seen."""
    shot = message["shot"]
    shots = [shot, *(one for one in map(json.loads, others) if one["path"] != shot["path"])]
    return View(sorted(shots, key=lambda one: len(one["path"])))
