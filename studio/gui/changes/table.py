"""Changes as a grid: a colour for each kind, and a changed cell's old value beside its new one."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from studio.datasets import Change
from studio.gui import theme
from studio.gui.preview.table import Index, cell_text
from studio.gui.widgets import named, set_role, tip
from studio.model import Property
from studio.output import Column

_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_TONES = {"added": "good", "changed": "warning", "removed": "error"}
_ICONS = {"added": "plus", "changed": "pencil-outline", "removed": "minus"}
_MEASURED_ROWS, _WIDEST_COLUMN = 30, 380


class _Changes(QAbstractTableModel):
    """The first column names the kind of change, so that colour is not the only sign of it."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.changes: Sequence[Change] = ()
        self.fields: Sequence[Property] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.changes)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.fields) + 1 if self.fields else 0

    def headerData(self, at: int, direction: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole or direction != Qt.Orientation.Horizontal:
            return None
        return self.fields[at - 1].name if at else "Change"

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        change = self.changes[index.row()]
        prop = self.fields[index.column() - 1] if index.column() else None
        tone = _TONES[change.kind]
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            text = _cell(change, prop) if prop else change.kind.capitalize()
            return text if role == _Role.DisplayRole else tip(text)
        if role == _Role.BackgroundRole and not (prop and change.before and prop.name not in change.before):
            return QColor(theme.colour(f"{tone}_wash"))
        if role == _Role.ForegroundRole and not prop:
            return QColor(theme.colour(tone))
        if role == _Role.DecorationRole and not prop:
            return theme.icon(_ICONS[change.kind], tone)
        return None


class ChangeTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.content = _Changes(self)
        self.setModel(self.content)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(25)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(_MEASURED_ROWS)
        set_role(named(self, "Changed rows"), "flat")

    @property
    def chosen(self) -> Change | None:
        index = self.currentIndex()
        return self.content.changes[index.row()] if index.isValid() else None

    def show_changes(self, changes: Sequence[Change], fields: Sequence[Property]) -> None:
        self.content.beginResetModel()
        self.content.changes, self.content.fields = changes, fields
        self.content.endResetModel()
        self.resizeColumnsToContents()
        for at in range(self.content.columnCount()):
            self.setColumnWidth(at, min(self.columnWidth(at) + 4, _WIDEST_COLUMN))


def _cell(change: Change, prop: Property) -> str:
    text = _text(change.record.get(prop.name), prop)
    if change.before and prop.name in change.before:
        return f"{_text(change.before[prop.name], prop) or '(empty)'} → {text or '(empty)'}"
    return text


def _text(value: Any, prop: Property) -> str:
    """Return a value on one line, with those of its inner lists and records."""
    if isinstance(value, list):
        return " · ".join(_text(item, prop) for item in value)
    if isinstance(value, dict):
        return ", ".join(filter(None, (_text(value.get(child.name), child) for child in prop.children)))
    return "" if value is None else cell_text(value, Column(prop.name, prop.value_type))
