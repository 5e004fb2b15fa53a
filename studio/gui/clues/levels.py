"""The path of levels in the job pane, and moving along it."""

from functools import partial

from PySide6.QtCore import Qt

from studio.crawl import level_list, level_path, levels_to
from studio.gui.clues.details import follow
from studio.gui.parts import Studio
from studio.model import Trail, Wrapper, edits


def show_levels(studio: Studio) -> None:
    wrapper, context = studio.document.wrapper, studio.pages.context
    is_known = bool(wrapper.buckets) and (not context or edits.find(wrapper, context) is not None)
    path = level_path(wrapper, context) if is_known else []
    steps = [(_name(wrapper, level), partial(open_level, studio, level)) for level in path]
    studio.shell.job.show_path(steps if len(steps) > 1 else [], path.index(context) if path else 0)


def open_level(studio: Studio, level: Trail) -> None:
    """Show a page of this level. One further down is reached by the first link of each level on the way."""
    pages = studio.pages
    way = levels_to(studio.document.wrapper, level)
    if level == pages.context:
        return
    if pages.context not in way:
        pages.return_to(level)
        return
    below = way[way.index(pages.context) + 1]
    follow(studio, below)
    if below != level and not edits.get(studio.document.wrapper, below).click:
        pages.arrived.connect(partial(open_level, studio, level), Qt.ConnectionType.SingleShotConnection)


def _name(wrapper: Wrapper, level: Trail) -> str:
    """Return the name of the level's list, or else say whose page it is."""
    if rows := level_list(wrapper, level).buckets:
        return rows[0].name
    return "opened row" if edits.get(wrapper, level).click else "its page"
