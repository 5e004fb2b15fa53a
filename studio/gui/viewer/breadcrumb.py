"""The path from the page's root to the selected node. Each step, and each arrow, moves the selection."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from studio.gui.parts import Studio
from studio.gui.widgets import caption, fill, row, set_role, short_label, toggle, tool_button
from studio.gui.work import guarded
from studio.page import Element
from studio.wording import shortened

_STEPS = 5
_ARROWS = {
    "ArrowUp": ("chevron-up", "Select the parent (Up)"),
    "ArrowDown": ("chevron-down", "Select the first child (Down)"),
    "ArrowLeft": ("chevron-left", "Select the previous sibling (Left)"),
    "ArrowRight": ("chevron-right", "Select the next sibling (Right)"),
}


def node_label(node: Element) -> str:
    """As in `li.book` or `div#main`."""
    classes = (node.attr("class") or "").split()
    return node.tag + (f"#{node.attr('id')}" if node.attr("id") else f".{classes[0]}" if classes else "")


class Breadcrumb(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.line: list[Element] = []
        self.hint = short_label("", "muted")
        self.crumbs = [self._crumb(at) for at in range(_STEPS)]
        self.arrows = [tool_button(*look, partial(studio.picker.press, key)) for key, look in _ARROWS.items()]
        for arrow in self.arrows:
            arrow.setFixedSize(24, 22)
            set_role(arrow, "small")
        path = row(*self.crumbs, self.hint, spacing=0)
        path.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        fill(self, row(path, *self.arrows, margins=(8, 2, 6, 1), spacing=0, role="footer"))
        self.setFixedHeight(27)
        studio.selection.changed.connect(self._show)
        studio.browser.mode_changed.connect(self._show)
        self._show()

    def _crumb(self, at: int) -> QToolButton:
        crumb = toggle(QToolButton())
        set_role(crumb, "crumb")
        crumb.clicked.connect(guarded(lambda: self.studio.selection.select_node(self.line[at])))
        return crumb

    def _show(self) -> None:
        node = self.studio.selection.node
        above = [one for one in node.ancestors if isinstance(one, Element)] if node else []
        self.line = [node, *above][:_STEPS][::-1] if node else []
        for at, crumb in enumerate(self.crumbs):
            crumb.setVisible(at < len(self.line))
            if at < len(self.line):
                crumb.setText(
                    caption(shortened(node_label(self.line[at]), 18)) + ("" if self.line[at] == node else " ›")
                )
                crumb.setChecked(self.line[at] == node)
        for arrow in self.arrows:
            arrow.setVisible(node is not None)
        picking = "Click a value to collect it. To follow links or type, switch to Browse."
        browsing = "Use the page as in any browser. To collect values, switch to Pick."
        self.hint.setText("" if node else picking if self.studio.browser.picking else browsing)
