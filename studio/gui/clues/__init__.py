"""Clues by pointing: the next page, detail pages, and the Clue Editor."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from studio.gui.clues.paging_line import tell_paging
from studio.gui.widgets import add_item
from studio.model import Trail, Wrapper, edits, walk

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

    from studio.gui.parts import Studio
    from studio.page import Element


def install(studio: "Studio") -> None:
    offer: object = None

    def call(module: str, function: str, *arguments: Any) -> Callable[[], Any]:
        return lambda: getattr(import_module(f"{__name__}.{module}"), function)(studio, *arguments)

    def property_menu(menu: "QMenu", trail: Trail) -> None:
        prop = edits.find(studio.document.wrapper, trail)
        if prop and (prop.click or prop.value_type == "link") and not prop.children:
            add_item(
                menu, "Follow the link and map its page", call("details", "follow", trail), "file-document-outline"
            )

    def node_menu(menu: "QMenu", node: "Element") -> None:
        if node.closest("a, button"):
            add_item(menu, "Use as the link to the next page", call("paging", "use_next", node), "page-next-outline")

    def completed(before: Wrapper, after: Wrapper) -> Wrapper:
        level = studio.pages.context
        if _is_list(after, level) and not _is_list(before, level):
            studio.work.post(call("paging", "find_next", level))
        return import_module(f"{__name__}.entries").with_renames(before, after) if after.clues else after

    def moved() -> None:
        """The modules that show levels are loaded once the wrapper has some."""
        nonlocal offer
        tell_paging(studio, call("paging", "clear_next"))
        if offer or any(prop.follow or prop.clue or prop.click for _, prop in walk(studio.document.wrapper.buckets)):
            offer = offer or call("facts", "FactOffer")()
            call("levels", "show_levels")()

    shell = studio.shell
    shell.add_panel("clues", "Clue Editor", call("board", "ClueBoard"), icon="link-variant")
    paging = shell.add_action(
        "Wrapper", "Next page", call("paging", "choose_next"), icon="page-next-outline", toolbar=True
    )
    paging.setToolTip("Choose the link that leads to the list's next page")
    details = shell.add_action(
        "Wrapper", "Detail pages", call("details", "open_details"), icon="file-document-outline", toolbar=True
    )
    details.setToolTip("Open a row's own page, and add columns from there")
    shell.add_action("Wrapper", "Facts of this page…", call("facts", "choose_facts"))
    shell.add_action("Wrapper", "Collect the main text", call("facts", "collect_article"))
    shell.add_action("Wrapper", "Clue Editor", lambda: shell.show_panel("clues"), icon="link-variant")
    shell.property_menu.connect(property_menu)
    shell.node_menu.connect(node_menu)
    studio.document.completions.append(completed)
    studio.document.changed.connect(moved)
    studio.pages.context_changed.connect(moved)


def _is_list(wrapper: Wrapper, level: Trail) -> bool:
    if level:
        link = edits.find(wrapper, level)
        return link is not None and not link.click and any(prop.case == "list" for prop in link.follow)
    return any(prop.many for _, prop in walk(wrapper.buckets[:1]))
