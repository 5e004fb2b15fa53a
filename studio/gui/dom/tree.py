"""The DOM as a tree whose branches are filled when they are opened."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from studio.gui import theme
from studio.gui.widgets import set_role
from studio.page import Element, Node, Text, tidy
from studio.wording import shortened

Span = tuple[str, str]  # A text and its theme colour.
_MARGIN = 110  # Pixels of indentation that stay in view to the left of the selected node.
_TINT_ALPHA = 0.2
_FAN = 100  # A longer list of children is folded into ranges, so that no branch is slow to open.


def _spans(node: Node) -> list[Span]:
    if not isinstance(node, Element):
        return [(f"“{shortened(tidy(node.text[:400]), 80)}”", "text")]
    name = node.attr("id")
    marks = (f"#{name}" if name else "") + "".join(f".{one}" for one in (node.attr("class") or "").split())
    text = tidy(node.text[:200]) if len(node) == 1 and isinstance(node[0], Text) else ""
    return [(node.tag, "accent"), (shortened(marks, 48), "warning"), (f"  {shortened(text, 40)}", "muted")]


class Branch(QTreeWidgetItem):
    """A node, one attribute of an element, or a range of a long list of siblings."""

    def __init__(
        self, spans: list[Span], node: Node | None, attribute: str | None = None, members: Sequence[Node] = ()
    ):
        super().__init__(["".join(text for text, _ in spans)])
        self.spans, self.node, self.attribute, self.members = spans, node, attribute, members
        self.first = 0  # Of a range: its place among all the siblings.
        self.branches: list[Branch] | None = None
        if members or (isinstance(node, Element) and not attribute and (len(node) or node.attrs)):
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)

    @classmethod
    def of(cls, node: Node) -> "Branch":
        return cls(_spans(node), node)

    def attribute_names(self, element: Element) -> list[str]:
        return list(element.attrs)

    def child_nodes(self, element: Element) -> list[Node]:
        return [one for one in element if type(one) is Element or (type(one) is Text and not one.data.isspace())]

    @property
    def element(self) -> Element | None:
        """Of a text node or an attribute, the element that holds it."""
        holder = self.node.parent if isinstance(self.node, Text) else self.node
        return holder if isinstance(holder, Element) else None

    def fill(self) -> list["Branch"]:
        if self.branches is None:
            self.branches = list(self._below())
            self.addChildren(self.branches)
        return self.branches

    def _below(self) -> Iterator["Branch"]:
        nodes = self.members
        if isinstance(self.node, Element) and not self.attribute:
            for name in self.attribute_names(self.node):
                value = shortened(tidy((self.node.attr(name) or "")[:400]), 80)
                yield Branch([(f"@{name}", "good"), (f" = {value}", "muted")], self.node, name)
            nodes = self.child_nodes(self.node)
        size = 1
        while len(nodes) > size * _FAN * (2 if size == 1 else 1):
            size *= _FAN
        for at in range(0, len(nodes), size):
            yield self.of(nodes[at]) if size == 1 else self._range(at, nodes[at : at + size])

    def _range(self, at: int, nodes: Sequence[Node]) -> "Branch":
        first = self.first + at
        made = type(self)([(f"{first + 1:,} to {first + len(nodes):,}", "muted")], None, members=nodes)
        made.first = first
        return made


class _Spans(QStyledItemDelegate):
    def __init__(self, tree: "DomTree") -> None:
        super().__init__(tree)
        self.tree = tree

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        branch, box = self.tree.itemFromIndex(index), option.rect.adjusted(2, 0, 0, 0)
        if isinstance(branch, Branch):
            if branch.isSelected():
                painter.fillRect(option.rect, QColor(theme.colour("chosen")))
            if branch.node in self.tree.tints and not branch.attribute:
                wash = QColor(self.tree.tints[branch.node])
                wash.setAlphaF(_TINT_ALPHA)
                painter.fillRect(option.rect.adjusted(0, 1, 0, -1), wash)
            for text, ink in branch.spans:
                painter.setPen(QColor(theme.colour(ink)))
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
                box.setLeft(box.left() + option.fontMetrics.horizontalAdvance(text))


class DomTree(QTreeWidget):
    def __init__(self, kind: type[Branch] = Branch) -> None:
        super().__init__()
        self.kind = kind
        self.tints: dict[Node | None, str] = {}  # The colour behind a node's row.
        self.root: Branch | None = None
        self.setAccessibleName("DOM tree")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setItemDelegate(_Spans(self))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(0, 700)
        self.setHorizontalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        set_role(self, "flat")
        self.itemExpanded.connect(Branch.fill)

    def show_root(self, root: Element | None) -> None:
        self.clear()
        self.root = self.kind.of(root) if root else None
        if self.root:
            self.addTopLevelItem(self.root)

    def opened(self) -> list[Element]:
        """The elements whose branches are open."""
        found, pending = [], [self.root] if self.root else []
        while pending:
            if (branch := pending.pop()).isExpanded():
                found += [branch.node] if isinstance(branch.node, Element) else []
                pending += branch.branches or []
        return found

    def branch_of(self, node: Element) -> Branch | None:
        """Opens the way down to it."""
        branch = self.root
        for step in [node, *node.ancestors][-3::-1]:
            while branch and branch.node != step:
                branch.setExpanded(True)
                branch = next((one for one in branch.fill() if one.node == step or step in one.members), None)
        return branch

    def scrollTo(
        self,
        index: QModelIndex | QPersistentModelIndex,
        hint: QTreeWidget.ScrollHint = QTreeWidget.ScrollHint.EnsureVisible,
    ) -> None:
        """Only up and down: rows are wider than the pane, and Qt would cut off their starts."""
        across = self.horizontalScrollBar().value()
        super().scrollTo(index, hint)
        self.horizontalScrollBar().setValue(across)

    def reveal(self, branch: Branch) -> None:
        depth, above = 0, branch.parent()
        while above:
            depth, above = depth + 1, above.parent()
        self.setColumnWidth(0, depth * self.indentation() + 700)
        self.setCurrentItem(branch)
        if not 0 < self.visualItemRect(branch).top() < self.viewport().height() * 0.8:
            self.scrollToItem(branch, QTreeWidget.ScrollHint.PositionAtCenter)
        self.horizontalScrollBar().setValue(max(0, depth * self.indentation() - _MARGIN))
