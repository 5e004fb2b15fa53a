"""Asks for the words of a search, just before it runs."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from studio.crawl import Keywords, read_keywords
from studio.errors import StudioError
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, button, caption, column, row, short_label
from studio.model import keywords_of
from studio.values.sheets import read_text
from studio.wording import counted

_SHOWN = 1000  # Searches that the dialog spells out.
_SEPARATOR = re.compile(r"[,;\t|]")


class KeywordsDialog(Dialog):
    """The first keyword takes a search on each line; a CSV file gives whole rows."""

    def __init__(
        self, studio: Studio, last: list[Keywords], run: Callable[[list[Keywords], bool], object], ok: str = "Run"
    ) -> None:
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
        self.labelled = QCheckBox("Add each row's search, page and time as columns")
        self.labelled.setChecked(True)
        choose = button("Use a file…", self._load, "file-delimited-outline")
        body = column(fields, row(choose, self.about), self.labelled, spacing=10)
        super().__init__(studio.shell, "What to search for", body, ok, self._go)

    def _load(self) -> None:
        if path := self.studio.shell.ask_open("Keywords, one search to a row", "Lists (*.csv *.tsv *.txt)"):
            self.rows, lines, fault = [], [], ""
            try:
                lines = self._read(path)
            except StudioError as error:
                fault = str(error)
            self.fault.setText(fault)
            self.fault.setVisible(bool(fault))
            searches = counted(len(self.rows or lines), "search", "searches")
            self.about.setText(f"{searches} from {path.name}" if lines else "")
            self.lines.setPlainText("\n".join(lines))
            self.lines.setReadOnly(bool(self.rows))

    def _read(self, path: Path) -> list[str]:
        """One column under no known heading is taken as typed lines, so that a stray heading can be deleted."""
        notes: list[str] = []
        try:
            self.rows = read_keywords(path, self.studio.document.wrapper, notes.append)
        except StudioError:
            lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
            if not lines or _SEPARATOR.search(lines[0]) or lines[0].casefold() == self.first.name.casefold():
                raise
            return lines
        self.studio.shell.status("; ".join(notes))
        return [", ".join(one.values()) for one in self.rows[:_SHOWN]]

    def _go(self) -> None:
        shared = {name: text for name, field in self.inputs.items() if (text := field.text().strip())}
        typed = [{self.first.name: line.strip()} for line in self.lines.toPlainText().splitlines() if line.strip()]
        if not (self.rows or typed or shared or self.first.each or self.first.default is not None):
            raise StudioError(f"type what to search for as {self.first.name}")
        self._run([shared | one for one in self.rows or typed or [{}]], self.labelled.isChecked())
