"""One clue: how its links are found, and where they lead."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from studio.crawl import check_clue, clue_links, linked_wrappers
from studio.errors import StudioError
from studio.gui.clues.entries import Entry, replaced
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, button, label, row, sentence, set_role, short_label
from studio.model import Clue
from studio.wording import counted, shortened

_OWN, _NEXT, _MORE, _OTHER = (
    "A detail page, mapped into the same row",
    "The next page of this list",
    "More pages of this list",
    "A page that another wrapper reads",
)


class ClueDialog(Dialog):
    def __init__(self, studio: Studio, entry: Entry, is_new: bool) -> None:
        self.studio, self.entry, self._old = studio, entry, None if is_new else entry
        clue = entry.clue
        self.rule, self.words = QLineEdit(clue.expression), QLineEdit(clue.text or clue.prefix or "")
        self.language, self.target, self.other = QComboBox(), QComboBox(), QLineEdit(clue.wrapper or "")
        self.found = short_label(role="muted")
        self.language.addItems(["CSS", "XPath"])
        self.language.setCurrentIndex(bool(clue.xpath))
        self.target.addItems(
            {"info": [_OWN, _MORE, _OTHER], "pattern": [_MORE, _OTHER], "auto": [_NEXT]}.get(
                clue.kind, [_NEXT, _MORE, _OTHER]
            )
        )
        self.target.setCurrentText(self._first_target(is_new))
        super().__init__(studio.shell, f"{clue.kind.title()} clue", self._body(), "Add" if is_new else "OK", self._keep)
        self.setMinimumWidth(560)
        for changed in (self.rule.textChanged, self.words.textChanged, self.language.currentIndexChanged):
            changed.connect(self._count)
        self.target.currentTextChanged.connect(self._count)
        self._count()

    def _first_target(self, is_new: bool) -> str:
        entry, wrapper = self.entry, self.studio.document.wrapper
        if entry.is_next or (is_new and not wrapper.next and entry.clue.kind != "pattern"):
            return _NEXT
        return _OTHER if entry.clue.wrapper else _MORE if is_new or entry.clue in wrapper.clues else _OWN

    def _body(self) -> QWidget:
        kind, form = self.entry.clue.kind, QFormLayout(body := QWidget())
        form.setContentsMargins(0, 0, 0, 0)
        for widget, name in ((self.rule, "Rule"), (self.language, "Rule language"), (self.other, "Other wrapper")):
            widget.setAccessibleName(name)
        if kind in ("marker", "pattern"):
            form.addRow("Link text" if kind == "marker" else "Address starts with", self.words)
            self.rule.setPlaceholderText("the whole page")
        if kind in ("info", "auto"):
            form.addRow("Link", label(sentence(self.entry.link)))
        else:
            form.addRow("Link" if kind == "single" else "Look inside", row(self.rule, self.language))
            form.addRow("", self.found)
        form.addRow("Leads to", self.target)
        self._other_row = row(self.other, button("Choose…", self._choose))
        form.addRow("Wrapper", self._other_row)
        self._form = form
        return body

    def _clue(self) -> Clue:
        clue, rule, words = self.entry.clue, self.rule.text().strip() or None, self.words.text().strip() or None
        other = self.other.text().strip() if self.target.currentText() == _OTHER else None
        css, xpath = (None, rule) if self.language.currentIndex() else (rule, None)
        text, prefix = (words if clue.kind == kind else None for kind in ("marker", "pattern"))
        return replace(clue, css=css, xpath=xpath, text=text, prefix=prefix, wrapper=other)

    def _count(self) -> None:
        self._form.setRowVisible(self._other_row, self.target.currentText() == _OTHER)
        try:
            check_clue(clue := self._clue())
            links = clue_links(clue, self.studio.pages.require())
            first = f": {shortened('/' + links[0].split('/', 3)[-1], 36)}" if links else ""
            text, role = f"{counted(len(links), 'link')} on this page{first}{', …' * (len(links) > 1)}", "muted"
        except StudioError as error:
            text, role = sentence(error), "error"
        self.found.setText(text)
        set_role(self.found, role)

    def _choose(self) -> None:
        """By a relative path where it can be, so that the two files can move together."""
        if path := self.studio.shell.ask_open("The wrapper that reads those pages", "Wrappers (*.json)"):
            own = self.studio.document.path
            near = own and own.drive == path.drive
            self.other.setText(Path(os.path.relpath(path, own.parent)).as_posix() if own and near else str(path))

    def _keep(self) -> None:
        clue, target, document = self._clue(), self.target.currentText(), self.studio.document
        if clue.wrapper == "":
            raise StudioError("choose the wrapper that reads those pages")
        new = Entry(clue, target == _NEXT, self.entry.trail)
        wrapper = replaced(document.wrapper, self._old, new, listed=target != _OWN)
        linked_wrappers(wrapper, None, None, document.path.parent if document.path else Path())
        document.edit("Edit a clue" if self._old else "Add a clue", wrapper)
