"""A form of the open page, and which of its fields are keywords."""

from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QScrollArea, QWidget

from studio.crawl import Choice, choices_of, control_label, controls_of, fields_of, type_of
from studio.discover import search_forms
from studio.errors import StudioError
from studio.gui.parts import Studio
from studio.gui.widgets import caption, fill, label
from studio.learn import rule_for
from studio.model import Keyword, Search, Wrapper, unique_name, walk
from studio.page import Element
from studio.wording import shortened

_EACH, _AS_SHOWN = "Try each option", "As the page has it"
_NOT_KEYWORDS = ("hidden", "password")


class _Row(NamedTuple):
    used: QCheckBox
    name: QComboBox
    otherwise: QComboBox


def name_box(wrapper: Wrapper, name: str) -> QComboBox:
    """A keyword is named after one of the wrapper's properties, or anew."""
    box = QComboBox(editable=True)
    box.setAccessibleName("Keyword name")
    box.setMinimumWidth(130)
    box.addItems([prop.name for _, prop in walk(wrapper.buckets) if not prop.children])
    box.setCurrentText(name)
    return box


class FormFields(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.wrapper, self.address = studio.document.wrapper, studio.pages.address
        self.page = page = studio.pages.served or studio.pages.require()
        self.query_fields = {found.element: found.query_field for found in search_forms(page)}
        others = [form for form in page.document.select("form") if not form.select_one("input[type=password]")]
        self.forms = [form for form in dict.fromkeys([*self.query_fields, *others]) if self._fields(form)]
        self.rows: dict[str, _Row] = {}
        self.choice, self.area = QComboBox(), QScrollArea(widgetResizable=True)
        self.choice.setAccessibleName("Form")
        for form in self.forms:
            kind = "Search form" if form in self.query_fields else "Form"
            self.choice.addItem(shortened(f"{kind} with {', '.join(self._fields(form))}", 80))
        hint = "Tick the fields that each run fills in." if self.forms else "This page has no form to send."
        fill(self, label(hint, "muted"), self.choice, self.area, margins=10, spacing=8)
        self.choice.setVisible(len(self.forms) > 1)
        self.choice.currentIndexChanged.connect(self._show)
        if self.forms:
            self._show(0)

    def search(self) -> Search:
        keywords = tuple(_keyword(field, row) for field, row in self.rows.items() if row.used.isChecked())
        if not keywords:
            raise StudioError("tick at least one field")
        return Search(url=self.address, form=rule_for(self.forms[self.choice.currentIndex()]), keywords=keywords)

    def _fields(self, form: Element) -> dict[str, list[Element]]:
        fields = fields_of(controls_of(form, self.page))
        return {name: field for name, field in fields.items() if type_of(field[-1]) not in _NOT_KEYWORDS}

    def _show(self, at: int) -> None:
        form, grid = self.forms[at], QGridLayout(body := QWidget())
        known = {one.field or one.name: one for one in self.wrapper.search.keywords} if self.wrapper.search else {}
        for place, title in enumerate(("Field", "Keyword name", "When no value is given")):
            grid.addWidget(label(title, "muted"), 0, place)
            grid.setColumnStretch(place, 1)
        self.rows = {}
        for line, (name, field) in enumerate(self._fields(form).items(), 1):
            is_query = name == self.query_fields.get(form)
            title = (len(field) == 1 and control_label(field[0], self.page)) or name
            keyword = known.get(name, Keyword(name="words" if is_query else unique_name(name)))
            row = _Row(
                QCheckBox(caption(shortened(title, 36))),
                name_box(self.wrapper, keyword.name),
                _otherwise(keyword, choices_of(field, self.page)),
            )
            row.used.setChecked(name in known or (is_query and not known))
            row.otherwise.activated.connect(lambda _, row=row: row.used.setChecked(True))
            self.rows[name] = row
            for place, widget in enumerate(row):
                grid.addWidget(widget, line, place)
        grid.setRowStretch(len(self.rows) + 1, 1)
        self.area.setWidget(body)


def _otherwise(keyword: Keyword, choices: list[Choice]) -> QComboBox:
    box = QComboBox(editable=not choices)
    box.setAccessibleName("When no value is given")
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItems([_AS_SHOWN, _EACH] if len(choices) > 1 else [_AS_SHOWN])
    box.addItems([choice.label or choice.value for choice in choices])
    box.setCurrentText(_EACH if keyword.each else keyword.default or _AS_SHOWN)
    return box


def _keyword(field: str, row: _Row) -> Keyword:
    name, otherwise = row.name.currentText().strip(), row.otherwise.currentText().strip()
    default = None if otherwise in (_EACH, _AS_SHOWN, "") else otherwise
    return Keyword(name=name, field=None if field == name else field, default=default, each=otherwise == _EACH)
