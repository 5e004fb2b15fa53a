"""The browser's side of the selection: clicks and keys come in, outlines and tints go out."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from PySide6.QtCore import QObject, Signal

from studio.gui import theme
from studio.gui.selection import Selection
from studio.gui.shell.banners import Choice
from studio.gui.shell.window import Shell
from studio.gui.viewer.pages import Pages
from studio.gui.viewer.scripts import Message
from studio.page import BLOCKS, UNSEEN, Element, Node, Text

_NEIGHBOURS: dict[str, Callable[[Element], Iterable[Node]]] = {
    "ArrowUp": lambda node: node.ancestors,
    "ArrowDown": lambda node: node,
    "ArrowLeft": lambda node: node.previous_siblings,
    "ArrowRight": lambda node: node.next_siblings,
}


def _is_layout(node: Element) -> bool:
    """A click on the space between blocks is more often a slip than a wish for all their text."""
    if node.tag == "select" or any(isinstance(child, Text) and not child.data.isspace() for child in islice(node, 200)):
        return False
    blocks = (one for one in islice(node.iter_elements(), 200) if one.tag in BLOCKS and one.tag != "br")
    return node.tag in ("html", "body") or len(list(islice(blocks, 2))) == 2


class Picker(QObject):
    picked = Signal(object)
    rejected = Signal(object)
    menu_wanted = Signal(object)

    def __init__(self, shell: Shell, pages: Pages, selection: Selection) -> None:
        super().__init__(shell)
        self.shell, self.pages, self.browser, self.selection = shell, pages, pages.browser, selection
        self._asker: Callable[[Element], object] | None = None
        self._was_picking = True
        self._selected_id: str | None = None
        self.browser.on("pick", lambda message: self._resolve(message, partial(self.pick, message)))
        self.browser.on("menu", lambda message: self._resolve(message, self.open_menu))
        self.browser.on("key", lambda message: self.press(message["key"]))
        selection.changed.connect(self._outline)
        pages.changed.connect(self._carry_selection)

    def highlight(self, layer: str, nodes: Iterable[Node], colour: str | None = None) -> None:
        ids = self.pages.ids_of(node for node in nodes if isinstance(node, Element))
        self.browser.page.paint(layer, " ".join(ids), colour or theme.TINTS[0], True)

    def ask(self, prompt: str, done: Callable[[Element], object], *others: Choice) -> None:
        """The next click on the page goes to `done`, and does nothing else."""
        self._was_picking = self._was_picking if self._asker else self.browser.picking
        self.browser.set_picking(True)
        self.browser.view.setFocus()
        self.shell.banner("ask", prompt, *others, ("Cancel", self.cancel))
        self.shell.banners.shown["ask"].destroyed.connect(partial(self._forget, done))
        self._asker = done

    def cancel(self) -> None:
        if self._asker:
            self._asker = None
            self.shell.dismiss("ask")
            self.browser.set_picking(self._was_picking)

    def press(self, key: str) -> None:
        """Arrows step to the parent, the first child or a sibling; Enter acts as a click on the selected node."""
        node = self.selection.node
        if key == "Escape":
            self.cancel()
        elif key == "Enter" and node:
            self.pick({}, node)
        elif key in _NEIGHBOURS and (shown := self.pages.convert(node, self.pages.rendered)):
            others = (one for one in _NEIGHBOURS[key](shown) if isinstance(one, Element) and one.tag not in UNSEEN)
            if neighbour := next(others, None):
                self.selection.select_node(self.pages.adopt(neighbour))

    def _forget(self, asker: Callable[[Element], object], *_: object) -> None:
        if self._asker is asker and "ask" not in self.shell.banners.shown:
            self.cancel()

    def _resolve(self, message: Message, then: Callable[[Element], object]) -> None:
        self.shell.hint("")
        if self.pages.page is None:
            self.shell.hint("The page is still loading. Your click counts once it is there.")
        self.pages.resolve(message["id"], message["touched"], then)

    def pick(self, keys: Message, node: Element) -> None:
        if asker := self._asker:
            self.cancel()
            asker(node)
            return
        self.selection.select_node(node)
        if keys.get("remove"):
            self.rejected.emit(node)
        elif keys and _is_layout(node):
            self.shell.hint("This holds several things. Click one of them, or press Enter to collect all its text.")
        elif not keys.get("only"):
            self.picked.emit(node)

    def open_menu(self, node: Element) -> None:
        self.selection.select_node(node, keep_property=True)
        self.menu_wanted.emit(node)

    def _outline(self) -> None:
        self._selected_id = self.pages.visit.id_of(self.selection.node) if self.pages.visit else None
        self.browser.call("select", self._selected_id, self.selection.reveal)

    def _carry_selection(self) -> None:
        """A new snapshot is a new tree, in which the selected element is another object."""
        node = self.pages.node_of(self._selected_id or "")
        if node != self.selection.node:
            self.selection.node, self.selection.reveal = node, False
            self.selection.changed.emit()
