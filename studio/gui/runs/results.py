"""A run's records as they come, beside its problems by page."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QSplitter, QTreeWidget, QTreeWidgetItem

from studio.crawl import Problem
from studio.gui import theme
from studio.gui.preview.table import RecordTable
from studio.gui.runs.session import Session
from studio.gui.widgets import sentence, tip
from studio.gui.work import Work

_PROBLEMS_AT_ONCE = 200  # More would hold up the window.


class Results(QSplitter):
    def __init__(self, work: Work, open_page: Callable[[str], object]) -> None:
        super().__init__()
        self.table, self.problems = RecordTable(work), QTreeWidget()
        self.table.setAccessibleName("Records of the run")
        self.problems.setAccessibleName("Problems")
        self.problems.setHeaderLabels(["Problem", "Page (double-click to open)"])
        self.problems.setRootIsDecorated(False)
        self.problems.setUniformRowHeights(True)
        self.problems.setColumnWidth(0, 380)
        self.problems.itemDoubleClicked.connect(lambda item: open_page(item.text(1)))
        self.addWidget(self.table)
        self.addWidget(self.problems)
        self.setSizes([480, 520])
        self.clear()

    def clear(self) -> None:
        self._rows: list[list[object]] = []
        self.table.show_rows([], [])
        self.problems.clear()
        self.problems.hide()

    def catch_up(self, session: Session) -> bool:
        """Add what has come since the last look. Tells whether more is waiting."""
        shown, fresh = len(self._rows), session.rows[len(self._rows) :]
        if fresh and not shown:
            self._rows = fresh
            self.table.show_rows(session.heads, self._rows)
        elif fresh:  # Inserted, so that the user's selection and place stay.
            self.table.content.beginInsertRows(QModelIndex(), shown, shown + len(fresh) - 1)
            self._rows += fresh
            self.table.content.endInsertRows()
        listed = self.problems.topLevelItemCount()
        self.problems.addTopLevelItems(list(map(_item, session.problems[listed : listed + _PROBLEMS_AT_ONCE])))
        self.problems.setVisible(bool(session.problems))
        self.table.setVisible(bool(self._rows or not session.problems))
        return self.problems.topLevelItemCount() < len(session.problems)


def _item(problem: Problem) -> QTreeWidgetItem:
    cause = f"Not recognised: {problem.cause}" if problem.status == "unrecognised" else sentence(problem.cause)
    item = QTreeWidgetItem([cause, problem.address])
    item.setIcon(0, theme.icon("alert-circle-outline", "warning" if problem.status == "warning" else "error"))
    for at in (0, 1):
        item.setToolTip(at, tip(item.text(at)))
    return item
