"""Marks on the left, the records that they give on the right."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QSpinBox, QSplitter, QTabWidget, QWidget

from studio.errors import StudioError
from studio.extract import Record, extract
from studio.extract.markup import BEGIN, DUMP, END, NODUMP, explain
from studio.gui.markup.source import SourceEditor
from studio.gui.parts import Studio
from studio.gui.preview.table import RecordTable
from studio.gui.widgets import Dialog, button, column, label, row, sentence, set_role
from studio.learn import from_markup
from studio.model import Grammar, Property, Wrapper, unique_name
from studio.page import Page
from studio.wording import counted

_GUIDE = "Select one whole record and press Record. Then click at the start of each value, name it, and press Field."
_EXPLAINED = 20  # Records in the alignment view.


class MarkupDialog(Dialog):
    def __init__(self, studio: Studio, page: Page) -> None:
        self._studio, self._page = studio, page
        self._bucket: Property | None = None
        grammar = next(filter(None, (bucket.grammar for bucket in studio.document.wrapper.buckets)), None)
        self.editor = SourceEditor(page.source, grammar)
        self.outcome = label(_GUIDE, "muted", wrap=True)
        panes = QSplitter()
        panes.addWidget(column(self._marking_tools(), self.editor))
        panes.addWidget(self._preview())
        panes.setSizes([620, 460])
        body = column(panes, self._options(grammar or Grammar(sample="")), self.outcome, spacing=8)
        panes.setSizePolicy(self.editor.sizePolicy())
        super().__init__(studio.shell, "Mark up the source", body, "Use these records", self._use)
        self.resize(1120, 620)
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._refresh)
        changes = (self.start_tags.valueChanged, self.end_tags.valueChanged, self.expand.toggled)
        for signal in (self.editor.textChanged, self.outside.textChanged, *changes):
            signal.connect(self._changed)
        self.finished.connect(lambda: studio.work.cancel("markup"))
        self._changed()

    def _marking_tools(self) -> QWidget:
        self.field_name = QLineEdit(placeholderText="Field name")
        self.field_name.setAccessibleName("Field name")
        return row(
            button("Record", lambda: self.editor.surround(BEGIN, END)),
            self.field_name,
            button("Field", self._mark_field),
            button("Match, keep", lambda: self.editor.surround("[[[", "]]]")),
            button("Match, drop", lambda: self.editor.surround("{{{", "}}}")),
            button("Skip", lambda: self.editor.surround(NODUMP, DUMP)),
        )

    def _preview(self) -> QWidget:
        self.table = RecordTable()
        self.alignment = QPlainTextEdit(readOnly=True)
        self.alignment.setAccessibleName("Alignment")
        self.alignment.setFont(self.editor.font())
        self.alignment.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        tabs = QTabWidget()
        tabs.addTab(self.table, "Records")
        tabs.addTab(self.alignment, "Alignment")
        return tabs

    def _options(self, grammar: Grammar) -> QWidget:
        self.start_tags = QSpinBox(value=grammar.start_tags)
        self.start_tags.setAccessibleName("Tags that must match at the start")
        self.end_tags = QSpinBox(value=grammar.end_tags)
        self.end_tags.setAccessibleName("Tags that must match at the end")
        self.expand = QCheckBox("Link and image addresses in the text")
        self.expand.setChecked(grammar.expand_hrefs)
        self.outside = QLineEdit(grammar.outside or "")
        self.outside.setAccessibleName("Pattern for text between records")
        self.outside.setPlaceholderText("Pattern for text between records (optional)")
        starts, ends = label("Tags to match at the start"), label("at the end")
        return row(starts, self.start_tags, ends, self.end_tags, self.expand, self.outside, spacing=10)

    def _mark_field(self) -> None:
        wish, source = self.field_name.text(), self.editor.toPlainText()
        taken = [part.partition(")))")[0] for part in source.split("(((")[1:]]
        self.editor.surround(f"((({unique_name(wish, taken, 'field')})))")
        self.field_name.clear()

    def _changed(self) -> None:
        self.ok_button.setEnabled(False)
        self._studio.work.cancel("markup")
        self._pause.start()

    def _refresh(self) -> None:
        if BEGIN.casefold() in self.editor.toPlainText().casefold():
            self._studio.work.run("markup", self._job(), self._show, self._fail)

    def _job(self) -> Callable[[], tuple[Property, list[Record], str]]:
        page, marked = self._page, Page(self.editor.toPlainText(), content_type=self._page.content_type)
        starts, ends = self.start_tags.value(), self.end_tags.value()
        expand, outside = self.expand.isChecked(), self.outside.text() or None

        def job() -> tuple[Property, list[Record], str]:
            wrapper = from_markup(marked, start_tags=starts, end_tags=ends, expand_hrefs=expand, outside=outside)
            bucket = wrapper.buckets[0]
            alignment = explain(bucket.grammar, page, _EXPLAINED) if bucket.grammar else ""
            return bucket, extract(Wrapper(buckets=(bucket,)), page).records, alignment

        return job

    def _show(self, found: tuple[Property, list[Record], str]) -> None:
        self._bucket, records, alignment = found
        self.table.show_records(records, self._bucket)
        self.alignment.setPlainText(alignment)
        self._say(f"{counted(len(records), 'record')} found.", "good")
        self.ok_button.setEnabled(True)

    def _fail(self, error: StudioError) -> None:
        self._say(sentence(error), "warning")

    def _say(self, text: str, role: str) -> None:
        self.outcome.setText(text)
        set_role(self.outcome, role)

    def _use(self) -> None:
        """The marked-up bucket goes first, in place of an earlier one. Its properties keep their edits."""
        wrapper = self._studio.document.wrapper
        if self._bucket is None:
            return
        others = [bucket for bucket in wrapper.buckets if not bucket.grammar]
        earlier = next((bucket for bucket in wrapper.buckets if bucket.grammar), self._bucket)
        edited = {child.attribute: child for child in earlier.children}
        children = tuple(edited.get(child.attribute, child) for child in self._bucket.children)
        name = unique_name(earlier.name, (bucket.name for bucket in others))
        bucket = replace(self._bucket, name=name, children=children)
        self._studio.document.edit("Mark up the source", replace(wrapper, buckets=(bucket, *others)))
