"""A property's rule as CSS or XPath, with what it finds as it is typed."""

from contextlib import suppress

from cssselect import SelectorError
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QWidget

from studio.errors import StudioError
from studio.gui import theme
from studio.gui.buckets.draft import Draft, Trial
from studio.gui.widgets import button, fill, label, named, row, sentence, set_role, short_label, toggle
from studio.wording import counted, shortened


class RuleTab(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.language = named(QComboBox(), "Rule language")
        self.language.addItems(["CSS", "XPath"])
        self.rule = named(QLineEdit(), "Rule")
        self.rule.setFont(theme.fixed_font())
        self.attribute = named(QLineEdit(placeholderText="none: its text"), "Attribute")
        self.lines = toggle(QCheckBox("Keep line breaks"), draft.prop.lines)
        self.hidden = toggle(QCheckBox("Include hidden parts"), draft.prop.hidden)
        self.hidden.setToolTip("Also read what the page hides inside it, such as the text behind “Read more”")
        self.count = label(wrap=True)
        self.count.setAccessibleName("Matches")
        self.values = named(QListWidget(), "Values found")
        self.more = short_label("", "muted")
        self.more_row = row(self.more, button("Remove", self._simplify))
        reading = row(label("Attribute"), self.attribute, self.lines, self.hidden, spacing=10)
        within = f"Relative to each “{draft.above[-1].name}”." if draft.above else "Relative to the page."
        parts = (label(within, "muted"), row(self.language, self.rule), self.more_row, reading, self.count, self.values)
        fill(self, *parts, margins=(4, 12, 4, 0), spacing=8)
        reading.setVisible(not draft.prop.children)
        self.language.activated.connect(self._translate)
        self.rule.textEdited.connect(self._write)
        self.attribute.textEdited.connect(self._read_attribute)
        self.lines.clicked.connect(lambda ticked: draft.change(lines=ticked))
        self.hidden.clicked.connect(lambda ticked: draft.change(hidden=ticked))
        draft.changed.connect(self._show)
        draft.tried.connect(self._show_trial)
        self._show()

    def _write(self, text: str) -> None:
        rule, is_css = text.strip() or None, self.language.currentText() == "CSS"
        self.draft.change(css=rule if is_css else None, xpath=None if is_css else rule, mark=None)

    def _read_attribute(self, text: str) -> None:
        self.draft.change(attribute=text.strip() or None, block=None if text.strip() else self.draft.prop.block)

    def _translate(self) -> None:
        """CSS becomes the XPath that means the same. There is no way back, so the text then stays as it is."""
        from studio.exchange.css import css_to_xpath

        text = self.rule.text()
        if self.draft.prop.css and self.language.currentText() == "XPath":
            with suppress(StudioError, SelectorError):
                text = css_to_xpath(text, top=not self.draft.above)
        self._write(text)

    def _simplify(self) -> None:
        self.draft.change(column=None, run=None, json=None, join=False, struck=False, otherwise=())
        self.draft.change(embedded=None, twin=None, html=None)

    def _show(self) -> None:
        prop = self.draft.prop
        if prop.expression:
            self.language.setCurrentText("CSS" if prop.css else "XPath")
        for field, text in ((self.rule, prop.expression), (self.attribute, prop.attribute or "")):
            if field.text().strip() != text:
                field.setText(text)
        more = (
            prop.embedded and f"starts in the page's data {prop.embedded}",
            prop.html and f"starts in the HTML of {prop.html}",
            prop.column and f"starts in the table column {prop.column!r}",
            prop.run and "takes in the siblings that follow",
            prop.json and f"reads the JSON path {prop.json}",
            prop.join and "joins its matches",
            prop.struck and "reads a price that is struck out",
            prop.otherwise and f"has {counted(len(prop.otherwise), 'other layout')}",
        )
        self.more.setText("It also " + ", ".join(part for part in more if part) + ".")
        self.more_row.setVisible(any(more))

    def _show_trial(self, trial: Trial) -> None:
        self.count.setText(sentence(trial.rule_fault) or f"{counted(trial.count, 'match', 'matches')} on this page")
        set_role(self.count, "error" if trial.rule_fault else "good" if trial.count else "warning")
        self.values.clear()
        self.values.addItems([shortened(text, 200) for texts in trial.before for text in texts[:30]])
