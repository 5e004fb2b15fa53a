"""The preview panel: the records of the sample pages as a table, as JSON or as XML."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import partial
from itertools import accumulate, chain, islice

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QToolButton, QWidget

from studio.extract import Record
from studio.gui import theme
from studio.gui.limits import PREVIEW_TEXT_RECORDS
from studio.gui.parts import Studio
from studio.gui.preview.live import tints
from studio.gui.preview.parents import parent_columns
from studio.gui.preview.reading import Reading, Sheet
from studio.gui.preview.samples_menu import SamplesButton
from studio.gui.preview.summary import summary
from studio.gui.preview.table import RecordTable
from studio.gui.widgets import fill, label, named, row, sentence, set_role, short_label, tip, toggle, tool_button
from studio.model import Property, Trail, file_name, walk
from studio.output import Column, columns, to_text
from studio.page import Element, Page
from studio.wording import counted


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
        self.samples = SamplesButton(studio)
        self.formats = [self._format_button(name) for name in ("Table", "JSON", "XML")]
        copy = tool_button("content-copy", "Copy all rows, to paste into a spreadsheet", self._copy, "Copy")
        self.bar = row(self.status, self.samples, copy, *self.formats, margins=(12, 2, 6, 2), spacing=2, role="strip")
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
        preview, pages = self.studio.preview, self.studio.pages
        has_buckets = bool(self.studio.document.wrapper.buckets)
        self.bar.setVisible(has_buckets or bool(preview.proposed))
        self.samples.setVisible(has_buckets and not pages.context)
        self.status.setToolTip("")
        if bucket and self.readings and (bucket.children or bucket.expression):
            self._show_readings(bucket)
        elif preview.proposed and not has_buckets:
            self._show_proposed(*preview.proposed)
        elif pages.page and self._parents() and not preview.outlook.fault:
            self._show_parents_alone(pages.page)
        else:
            self._show_note()

    def _show_proposed(self, bucket: Property, records: list[Record]) -> None:
        self._say(f"A proposal with {counted(len(records), 'row')}. Use this table, or click your own values.", "muted")
        self.trails, self.table.content.colours = [], {}
        self.table.show_records(records, bucket)
        self._show_format(records, bucket)

    def _show_parents_alone(self, page: Page) -> None:
        self._say("This row so far. Click values on the page to add them to every row.", "muted")
        self._show_table({}, [(page, Sheet([], [[]], [[]]))])
        self.views.setCurrentWidget(self.table)

    def _say(self, text: str, tone: str) -> None:
        self.status.setText(text)
        set_role(self.status, tone)

    def _show_readings(self, bucket: Property) -> None:
        self._say(*summary(self.readings, bucket.name))
        problems = chain.from_iterable(reading.result.problems for reading in self.readings)
        self.status.setToolTip(tip("\n".join(map(str, islice(problems, 8)))))
        above = self.studio.pages.context[:-1]
        trails = {file_name(trail[-1]): (*above, *trail) for trail, _ in walk([bucket])}
        sheets = [(reading.page, reading.sheets[bucket.name]) for reading in self.readings]
        self._show_table({trails[head.name]: head for head in columns(bucket)}, sheets)
        self._show_format(chain.from_iterable(sheet.records for _, sheet in sheets), bucket)
        self._follow_selection()

    def _show_format(self, records: Iterable[Record], bucket: Property) -> None:
        if self.format != "Table":
            self.text.setPlainText(to_text(islice(records, PREVIEW_TEXT_RECORDS), bucket, self.format.lower()))
        self.views.setCurrentWidget(self.table if self.format == "Table" else self.text)

    def _show_note(self) -> None:
        fault = self.studio.preview.outlook.fault
        self.note.setText(
            sentence(fault) or "Your data will appear here.\nClick a value on the page, such as a title or a price."
        )
        set_role(self.note, "error" if fault else "muted")
        self.status.clear()
        self.table.show_rows([], [])
        self.views.setCurrentWidget(self.note)

    def _parents(self) -> dict[Trail, Column]:
        pages = self.studio.pages
        names = pages.parent_row(pages.page) if pages.page else {}
        return parent_columns(self.studio.document.wrapper, pages.context, names)

    def _show_table(self, own: dict[Trail, Column], sheets: list[tuple[Page, Sheet]]) -> None:
        """On a linked page, each row starts with the values of the row that leads there."""
        parents, colours = self._parents(), tints(self.studio.document.wrapper)
        heads, rows, sources = parents | own, [], []
        for page, sheet in sheets:
            parent = self.studio.pages.parent_row(page)
            values = [parent.get(trail[-1]) for trail in parents]
            rows += [values + row for row in sheet.rows]
            sources += [[None] * len(values) + row for row in sheet.sources]
        self.trails = list(heads)
        self.table.content.colours = {head.name: colours[trail] for trail, head in heads.items() if trail in colours}
        self.table.show_rows(list(heads.values()), rows, sources)

    def _select_source(self, index: QModelIndex) -> None:
        if self._following or not index.isValid() or not self.bucket or not self.readings:
            return
        if index.column() < len(self._parents()):  # Its source is on another page.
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
