"""Data as a tree of keys and values, whose branches are filled when they are opened."""

from collections.abc import Iterator

from studio.gui.dom.tree import Branch, DomTree, Span
from studio.page import Element, Node, data_key, data_kind, members, tidy
from studio.wording import counted, shortened

_SHOWN_CHARACTERS = 110
_OPEN_ROWS = 80  # So many rows are unfolded at first,
_OPEN_ITEMS = 3  # and of a list, so many items.
_PREVIEWED = 3  # Values by which a folded record is known.
_INKS = {"string": "text", "number": "good", "boolean": "warning", "null": "muted"}


class DataBranch(Branch):
    @classmethod
    def of(cls, node: Node) -> Branch:
        branch = cls(_spans(node), node) if isinstance(node, Element) else super().of(node)
        if isinstance(node, Element) and not (node.select_one("*") or (node.attrs and not _is_json(node))):
            branch.setChildIndicatorPolicy(Branch.ChildIndicatorPolicy.DontShowIndicator)
        return branch

    def attribute_names(self, element: Element) -> list[str]:
        return [] if _is_json(element) else [name for name in element.attrs if not name.startswith("xmlns")]

    def child_nodes(self, element: Element) -> list[Node]:
        return list(members(element))


class DataTree(DomTree):
    def __init__(self) -> None:
        super().__init__(DataBranch)
        self.setAccessibleName("Data")
        self.setIndentation(18)
        self.setExpandsOnDoubleClick(False)
        self.header().setStretchLastSection(True)

    def show_root(self, root: Element | None) -> None:
        """Show the data, unfolded level by level until a screen or two is filled."""
        super().show_root(root)
        level, rows = [self.root] if self.root else [], 0
        while level and rows < _OPEN_ROWS:
            branch = level.pop(0)
            branch.setExpanded(True)
            rows += len(branch.fill())
            level += _first_of_each_kind(branch.fill())


def _first_of_each_kind(branches: list[Branch]) -> Iterator[Branch]:
    seen: dict[str, int] = {}
    for branch in branches:
        kind = branch.node.tag if isinstance(branch.node, Element) else ""
        seen[kind] = seen.get(kind, 0) + 1
        has_more = branch.members or (isinstance(branch.node, Element) and not branch.attribute)
        if has_more and seen[kind] <= (_OPEN_ITEMS if kind else 1):
            yield branch


def _is_json(element: Element) -> bool:
    return element.closest("json") is not None


def _spans(element: Element) -> list[Span]:
    kind = data_kind(element)
    key: Span = (shortened(tidy(data_key(element)), _SHOWN_CHARACTERS), "accent")
    if kind == "array":
        return [key, (f"   [{counted(len(members(element)), 'item')}]", "muted")]
    if kind == "object":
        texts = (tidy(one.text[:200]) for one in members(element)[:_OPEN_ROWS] if not one.select_one("*"))
        preview = ", ".join(list(filter(None, texts))[:_PREVIEWED])
        return [key, (f"   {{{shortened(preview, _SHOWN_CHARACTERS // 2) or '…'}}}", "muted")]
    text = "null" if kind == "null" else shortened(tidy(element.text[:400]), _SHOWN_CHARACTERS)
    return [key, (":  " if text else "", "muted"), (text, _INKS[kind])]
