"""The menu of a node, in the page and in the DOM tree."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QMenu

from studio.gui.mapping.clicks import Clicks
from studio.gui.parts import Studio
from studio.gui.widgets import add_item, popup_menu
from studio.model import Property, Trail, Wrapper, edits
from studio.page import Element, Page, Text, tidy, visible_text
from studio.wording import shortened

if TYPE_CHECKING:
    from studio.learn import Outcome

Part = tuple[str | None, str | None]  # An attribute's name or a text node's text; neither for the whole element.
WHOLE: Part = (None, None)
_LISTED = 12
# A menu sets what follows a tab in a column of its own.
_MAP_DATA = "Map Data\tFill the selected column from this"
_MAP_MARK = "Map FreeFormat\tFind the selected column by this id or class"
_MAP_REPLICA = "Map Replica\tThis is the same value in a second row"
_RECOGNIZE = "Recognize FreeFormat\tMake a column of each id and class in this"


class NodeMenu:
    def __init__(self, studio: Studio, clicks: Clicks) -> None:
        self.studio, self.clicks = studio, clicks
        studio.picker.menu_wanted.connect(lambda node: self.open(node, WHOLE, QCursor.pos()))

    def open(self, node: Element, part: Part, at: QPoint) -> None:
        menu = popup_menu(self.studio.shell)
        prop = edits.find(self.studio.document.wrapper, self.studio.selection.trail)
        self._add_collecting(menu, node, part[0])
        if prop:
            self._add_corrections(menu, node, prop)
        menu.addSeparator()
        self._add_mapping(menu.addMenu("Map by hand"), node, tuple(part), prop)  # type: ignore[arg-type]
        menu.addSeparator()
        add_item(menu, "Copy text", lambda: QGuiApplication.clipboard().setText(visible_text(node)), "content-copy")
        self.studio.shell.node_menu.emit(menu, node)
        menu.popup(at)

    def _add_collecting(self, menu: QMenu, node: Element, attribute: str | None) -> None:
        collect = self.clicks.collect
        add_item(menu, "Collect this", partial(collect, node, attribute), "table-column-plus-after")
        if link := node.closest("a[href]") or node.select_one("a[href]"):
            add_item(menu, "Collect its link", partial(collect, link, "href"), "link-variant")
        if not self.studio.pages.context:
            fresh = menu.addMenu("Collect in a new table")
            add_item(fresh, "As a list", partial(collect, node, attribute, (), True))
            add_item(fresh, "As one record for the page", partial(collect, node, attribute, (), False))

    def _add_corrections(self, menu: QMenu, node: Element, prop: Property) -> None:
        trail, owner = self.studio.selection.trail, self.studio.preview.owner(node)
        if owner != trail:
            add_item(
                menu, f"Include in “{prop.name}”", partial(self.clicks.include, node, trail), "plus-circle-outline"
            )
        if owner:
            add_item(
                menu, f"Exclude from “{owner[-1]}”", partial(self.clicks.exclude, node, owner), "minus-circle-outline"
            )
        if len(owner) > 1 and edits.get(self.studio.document.wrapper, owner[:-1]).many:
            add_item(menu, "Exclude this row", partial(self.clicks.exclude, node, owner[:-1]))

    def _add_mapping(self, menu: QMenu, node: Element, part: Part, prop: Property | None) -> None:
        from studio.learn import map_mark, map_replica, recognize_marks

        mappable = prop is not None
        if part != WHOLE:
            add_item(menu, _MAP_DATA, partial(self._map_data, node, part)).setEnabled(mappable)
        else:
            data = menu.addMenu(_MAP_DATA)
            data.setEnabled(mappable)
            for text, choice in _parts(node):
                add_item(data, text, partial(self._map_data, node, choice))
        marked = bool(node.attr("id") or (node.attr("class") or "").strip())
        add_item(menu, _MAP_MARK, partial(self._teach, "Map FreeFormat", map_mark, node)).setEnabled(
            bool(prop) and marked
        )
        add_item(menu, _MAP_REPLICA, partial(self._teach, "Map replica", map_replica, node)).setEnabled(bool(prop))
        add_item(menu, _RECOGNIZE, partial(self._teach, "Recognize FreeFormat", recognize_marks, node))

    def _map_data(self, node: Element, part: Part) -> None:
        from studio.learn import map_data

        self._teach("Map Data", partial(map_data, attribute=part[0], text=part[1]), node)

    def _teach(self, label: str, mapping: "Callable[[Wrapper, Trail, Page, Element], Outcome]", node: Element) -> None:
        page, trail = self.studio.pages.require(), self.studio.selection.trail
        self.clicks.teach(label, node, lambda wrapper: mapping(wrapper, trail, page, node))


def _parts(node: Element) -> list[tuple[str, Part]]:
    """What can be mapped of an element: all its text, one of its text nodes, or an attribute."""
    texts = [child.data for child in node if isinstance(child, Text) and child.data.strip()] if len(node) > 1 else []
    return [
        (f"Text: {shortened(tidy(node.text[:400]), 40)}", WHOLE),
        *((f"Text node: {shortened(tidy(text), 40)}", (None, text)) for text in texts[:_LISTED]),
        *(
            (f"@{name}: {shortened(tidy(node.attr(name) or ''), 40)}", (name, None))
            for name in list(node.attrs)[:_LISTED]
        ),
    ]
