"""The preview panel: the records of the sample pages as a table, as JSON or as XML."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate, chain, islice

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QToolButton, QWidget

from studio.gui import theme
from studio.gui.limits import PREVIEW_TEXT_RECORDS
from studio.gui.parts import Studio
from studio.gui.preview.live import tints
from studio.gui.preview.reading import Reading
from studio.gui.preview.samples_menu import SamplesButton
from studio.gui.preview.summary import summary
from studio.gui.preview.table import RecordTable
from studio.gui.widgets import fill, label, named, row, sentence, set_role, short_label, tip, toggle, tool_button
from studio.model import Property, Trail, file_name, walk
from studio.output import columns, to_text
from studio.page import Element


class PreviewPane(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.bucket: Property | None = None
        self.format = "Table"
        self.trails: list[Trail] = []  # By column.
        self._following = False
        self.table, self.text = RecordTable(studio.work), named(QPlainTextEdit(readOnly=True), "Records as text")
        self.text.setFont(theme.fixed_font())
        set_role(self.text, "flat")
        self.note, self.status = label("", "muted", wrap=True), short_label()
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.views = QStackedWidget()
        for view in (self.note, self.table, self.text):
            self.views.addWidget(view)
        self.formats = [self._format_button(name) for name in ("Table", "JSON", "XML")]
        copy = tool_button("content-copy", "Copy all rows, to paste into a spreadsheet", self._copy, "Copy")
        self.bar = row(
            self.status, SamplesButton(studio), copy, *self.formats, margins=(12, 2, 6, 2), spacing=2, role="strip"
        )
        fill(self, self.bar, self.views)
        studio.preview.changed.connect(self._show)
        studio.selection.changed.connect(self._follow_selection)
        self.table.selectionModel().currentChanged.connect(self._select_source)
        self._show()

    @property
    def readings(self) -> tuple[Reading, ...]:
        return self.studio.preview.outlook.readings

    def _format_button(self, name: str) -> QToolButton:
        made = toggle(QToolButton(), name == self.format)
        made.setText(name)
        made.setAutoExclusive(True)
        made.clicked.connect(partial(self._choose_format, name))
        return made

    def _choose_format(self, name: str, *_: object) -> None:
        self.format = name
        self._show()

    def _copy(self) -> None:
        self.table.copy(everything=True)
        self.studio.shell.status("The rows are on the clipboard. Paste them into a spreadsheet.")

    def _selected_bucket(self) -> Property | None:
        buckets = self.studio.preview.outlook.wrapper.buckets
        return next(
            (one for one in buckets if (one.name,) == self.studio.selection.trail[:1]), buckets[0] if buckets else None
        )

    def _show(self) -> None:
        self.bucket = bucket = self._selected_bucket()
        self.bar.setVisible(bool(self.studio.document.wrapper.buckets))
        if not bucket or not self.readings or not (bucket.children or bucket.expression):
            self._show_note()
            return
        text, tone = summary(self.readings, bucket.name)
        self.status.setText(text)
        problems = chain.from_iterable(reading.result.problems for reading in self.readings)
        self.status.setToolTip(tip("\n".join(map(str, islice(problems, 8)))))
        set_role(self.status, tone)
        self._show_table(bucket)
        if self.format != "Table":
            records = chain.from_iterable(reading.sheets[bucket.name].records for reading in self.readings)
            self.text.setPlainText(to_text(islice(records, PREVIEW_TEXT_RECORDS), bucket, self.format.lower()))
        self.views.setCurrentWidget(self.table if self.format == "Table" else self.text)
        self._follow_selection()

    def _show_note(self) -> None:
        fault = self.studio.preview.outlook.fault
        self.note.setText(
            sentence(fault) or "Your data will appear here.\nClick a value on the page, such as a title or a price."
        )
        set_role(self.note, "error" if fault else "muted")
        self.status.clear()
        self.table.show_rows([], [])
        self.views.setCurrentWidget(self.note)

    def _show_table(self, bucket: Property) -> None:
        above, heads = self.studio.pages.context[:-1], columns(bucket)
        trails = {file_name(trail[-1]): (*above, *trail) for trail, _ in walk([bucket])}
        self.trails = [trails[head.name] for head in heads]
        colours = tints(self.studio.document.wrapper)
        self.table.content.colours = {name: colours[trail] for name, trail in trails.items() if trail in colours}
        sheets = [reading.sheets[bucket.name] for reading in self.readings]
        rows, sources = (
            list(chain.from_iterable(getattr(one, part) for one in sheets)) for part in ("rows", "sources")
        )
        self.table.show_rows(heads, rows, sources)

    def _select_source(self, index: QModelIndex) -> None:
        if self._following or not index.isValid() or not self.bucket:
            return
        ends = list(accumulate(len(reading.sheets[self.bucket.name].rows) for reading in self.readings))
        reading, pages = self.readings[bisect_right(ends, index.row())], self.studio.pages
        source = self.table.content.sources[index.row()][index.column()]
        node = source if isinstance(source, Element) else None
        self._following = True
        self.studio.selection.select(self.trails[index.column()], pages.convert(node, pages.page))
        self._following = False
        if reading is not self.studio.preview.outlook.open_page:
            pages.open_at(reading.page, node, partial(self.studio.selection.select, self.trails[index.column()]))

    def _follow_selection(self) -> None:
        selection, pages = self.studio.selection, self.studio.pages
        if self._following:
            return
        if self._selected_bucket() is not self.bucket:
            self._show()
        elif selection.trail in self.trails and self.table.content.rows:
            at, node = self.trails.index(selection.trail), pages.convert(selection.node, pages.scraped)
            line = {node, *node.ancestors} if node else set()
            found = next((number for number, nodes in enumerate(self.table.content.sources) if nodes[at] in line), None)
            self._following = True
            self.table.setCurrentIndex(QModelIndex() if found is None else self.table.content.index(found, at))
            self._following = False
