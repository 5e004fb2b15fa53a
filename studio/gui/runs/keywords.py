"""Asks for the words of a search, just before it runs."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from studio.crawl.job import Keywords
from studio.crawl.opening import read_keywords
from studio.errors import StudioError
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, button, caption, column, counted, row, short_label
from studio.model.keywords import keywords_of

_SHOWN = 1000  # Searches that the dialog spells out.


class KeywordsDialog(Dialog):
    """The first keyword takes a search on each line; a CSV file gives whole rows."""

    def __init__(self, studio: Studio, last: list[Keywords], run: Callable[[list[Keywords]], object]) -> None:
        self.studio, self._run = studio, run
        self.first, *others = sorted(keywords_of(studio.document.wrapper), key=lambda keyword: keyword.each)
        last = last if len(last) <= _SHOWN else []
        self.lines = QPlainTextEdit("\n".join(dict.fromkeys(one.get(self.first.name, "") for one in last)))
        self.lines.setAccessibleName(self.first.name)
        self.lines.setTabChangesFocus(True)
        self.lines.setMaximumHeight(130)
        self.lines.setPlaceholderText(
            "Every option" if self.first.each else self.first.default or "One search to a line"
        )
        self.inputs = {keyword.name: QLineEdit(last[0].get(keyword.name, "") if last else "") for keyword in others}
        self.rows: list[Keywords] = []
        self.about = short_label(role="muted")
        form = QFormLayout(fields := QWidget())
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(caption(self.first.name), self.lines)
        for keyword in others:
            self.inputs[keyword.name].setPlaceholderText("Every option" if keyword.each else keyword.default or "")
            form.addRow(caption(keyword.name), self.inputs[keyword.name])
        choose = button("Use a CSV file…", self._load, "file-delimited-outline")
        super().__init__(studio.shell, "What to search for", column(fields, row(choose, self.about)), "Run", self._go)

    def _load(self) -> None:
        if path := self.studio.shell.ask_open("Keywords, one search to a row", "CSV files (*.csv *.tsv *.txt)"):
            try:
                self.rows, fault = read_keywords(path, self.studio.document.wrapper), ""
            except StudioError as error:
                self.rows, fault = [], str(error)
            self.fault.setText(fault)
            self.fault.setVisible(bool(fault))
            self.about.setText(f"{counted(len(self.rows), 'search', 'searches')} from {path.name}" * bool(self.rows))
            self.lines.setPlainText("\n".join(", ".join(one.values()) for one in self.rows[:_SHOWN]))
            self.lines.setReadOnly(bool(self.rows))

    def _go(self) -> None:
        shared = {name: text for name, field in self.inputs.items() if (text := field.text().strip())}
        typed = [{self.first.name: line.strip()} for line in self.lines.toPlainText().splitlines() if line.strip()]
        if not (self.rows or typed or shared or self.first.each or self.first.default is not None):
            raise StudioError(f"type what to search for as {self.first.name}")
        self._run([shared | one for one in self.rows or typed or [{}]])
