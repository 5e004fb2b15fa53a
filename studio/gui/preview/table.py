"""Records as a grid, whose rows copy into a spreadsheet."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from studio.extract import Record
from studio.gui import theme
from studio.gui.preview.reading import Later, Row
from studio.gui.widgets import set_role, tip
from studio.gui.work import Work
from studio.model import Property
from studio.output import Column, columns, flat_rows, to_tsv
from studio.wording import shortened

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_NUMERIC = ("integer", "number", "money")
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_DISPLAY, _TIP, _INK, _WASH = _Role.DisplayRole, _Role.ToolTipRole, _Role.ForegroundRole, _Role.BackgroundRole
_ALIGNMENT, _DECORATION = _Role.TextAlignmentRole, _Role.DecorationRole


def cell_text(value: Any, column: Column) -> str:
    text = (
        f"{value:.2f}"
        if column.type == "money" and isinstance(value, float) and round(value, 2) == value
        else str(value)
    )
    return shortened(text, 300).replace("\n", " · ")


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.heads: Sequence[Column] = ()
        self.rows: Sequence[Row] = ()
        self.sources: Sequence[Row] = ()
        self.colours: dict[str, str] = {}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.heads)

    def headerData(self, at: int, direction: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if direction == Qt.Orientation.Vertical:
            return at + 1 if role == _DISPLAY else None
        if role == _DECORATION and (colour := self.colours.get(self.heads[at].name)):
            return theme.icon("circle-medium", colour)
        return self.heads[at].name if role == _DISPLAY else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        value, column = self.rows[index.row()][index.column()], self.heads[index.column()]
        if role == _ALIGNMENT:
            return _RIGHT if column.type in _NUMERIC else None
        if value is None:
            return self._gap(index, role)
        return cell_text(value, column) if role == _DISPLAY else tip(str(value)) if role == _TIP else None

    def _gap(self, index: Index, role: int) -> Any:
        if self.sources and self.sources[index.row()][index.column()] is Later:
            return (
                "filled in by the run" if role == _DISPLAY else QColor(theme.colour("faint")) if role == _INK else None
            )
        shade = {_INK: "warning", _WASH: "warning_wash"}.get(_Role(role))
        return "missing" if role == _DISPLAY else QColor(theme.colour(shade)) if shade else None


class RecordTable(QTableView):
    def __init__(self, work: Work | None = None) -> None:
        super().__init__()
        self.work = work or Work(self)
        self.content = _Rows(self)
        self.setModel(self.content)
        self.setAccessibleName("Records")
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        set_role(self, "flat")
        self.verticalHeader().setDefaultSectionSize(25)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)

    def show_records(self, records: Sequence[Record], bucket: Property) -> None:
        self.show_rows(columns(bucket), list(flat_rows(records, bucket)))

    def show_rows(self, heads: Sequence[Column], rows: Sequence[Row], sources: Sequence[Row] = ()) -> None:
        content, scrolled = self.content, self.verticalScrollBar().value()
        is_new = list(heads) != list(content.heads) or not content.rows
        content.beginResetModel()
        content.heads, content.rows, content.sources = heads, rows, sources
        content.endResetModel()
        self.verticalScrollBar().setValue(scrolled)
        for at, head in enumerate(heads if is_new else ()):
            texts = [head.name + "MM", *(cell_text(row[at], head)[:60] for row in rows[:30])]
            widest = max(map(self.fontMetrics().horizontalAdvance, texts))
            self.setColumnWidth(at, max(90, min(widest + 32, 380)))

    def copy(self, everything: bool = False) -> None:
        """Whole rows come with their headings; a part of a row comes alone."""
        ranges = [] if everything else list(self.selectionModel().selection())  # type: ignore[call-overload]
        rows = sorted({at for one in ranges for at in range(one.top(), one.bottom() + 1)}) or range(
            len(self.content.rows)
        )
        every = range(len(self.content.heads))
        places = sorted({at for one in ranges for at in range(one.left(), one.right() + 1)}) or every
        heads, cells = {at: self.content.heads[at].name for at in places}, self.content.rows
        job = partial(_as_text, heads, (cells[row] for row in rows), len(places) == len(every))
        if places:
            self.work.run("copy", job, QGuiApplication.clipboard().setText)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)


def _as_text(heads: dict[int, str], rows: Iterable[Row], headed: bool) -> str:
    bucket = Property(children=tuple(Property(name=name) for name in heads.values()))
    text = to_tsv(({name: row[at] for at, name in heads.items()} for row in rows), bucket)
    return text if headed else text.partition("\n")[2]
