"""The one selection, which all panes observe so that they never signal each other."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from studio.model import Trail
from studio.page import Element


class Selection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.trail: Trail = ()
        self.node: Element | None = None
        self.reveal = True  # Whether the page should scroll to the node: not when it was only carried over.
        # The preview knows which property reads which node, and supplies these.
        self.node_of: Callable[[Trail], Element | None] = lambda trail: None
        self.trail_of: Callable[[Element], Trail] = lambda node: ()

    def select(self, trail: Trail, node: Element | None = None, reveal: bool = True) -> None:
        """Select a property and one of its nodes: by default, the first."""
        self.trail, self.node, self.reveal = trail, node or self.node_of(trail), reveal
        self.changed.emit()

    def select_node(self, node: Element, keep_property: bool = False) -> None:
        """A node that no property reads leaves the property selected, so that it can be mapped to it."""
        self.select(self.trail if keep_property else self.trail_of(node) or self.trail, node)
