"""A property's clean-up steps, with its values before and after them."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHeaderView, QLineEdit, QScrollArea, QTreeWidget, QTreeWidgetItem, QWidget

from studio.gui.buckets.draft import Draft, Trial
from studio.gui.widgets import button, column, fill, label, named, row, sentence, tool_button
from studio.model import Step
from studio.wording import shortened

# By step: what its pattern and its text are for, where it has them.
_STEPS = {
    "cut": (r"keep what matches, such as \d+", ""),
    "replace": ("pattern", "with this text"),
    "split": ("at each match, such as ,", ""),
    "default": ("", "where the value is missing"),
    "constant": ("", "always this text"),
    "join": ("", "all matches, with this between"),
    "scale": ("", "multiply by this, such as 0.01"),
    "number": ("", "write as, such as $#,##0.00"),
    "date": ("", "write as, such as MMM d, y"),
}


class StepsTab(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.list = QScrollArea(widgetResizable=True)
        self.fault = label("", "error", wrap=True)
        self.values = named(QTreeWidget(), "Before and after")
        self.values.setRootIsDecorated(False)
        self.values.setHeaderLabels(["Before", "After"])
        self.values.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        adders = row(*(button(do.title(), partial(self._add, do), "plus") for do in _STEPS), None)
        fill(self, adders, self.list, self.fault, self.values, margins=(4, 12, 4, 0), spacing=8).setStretch(3, 1)
        draft.tried.connect(self._show_trial)
        self._show_steps()

    @property
    def steps(self) -> list[Step]:
        return list(self.draft.prop.steps)

    def _set(self, steps: list[Step]) -> None:
        self.draft.change(steps=tuple(steps))
        self._show_steps()

    def _add(self, do: str) -> None:
        self._set([*self.steps, Step(do=do)])  # type: ignore[arg-type]
        fields = self.rows[-1].findChildren(QLineEdit)
        self.list.ensureWidgetVisible(self.rows[-1])
        fields[0].setFocus()

    def _remove(self, at: int) -> None:
        self._set(self.steps[:at] + self.steps[at + 1 :])

    def _raise(self, at: int) -> None:
        steps = self.steps
        steps.insert(max(at - 1, 0), steps.pop(at))
        self._set(steps)

    def _edit(self, at: int, part: str, text: str) -> None:
        steps = self.steps
        steps[at] = replace(steps[at], pattern=text) if part == "pattern" else replace(steps[at], text=text)
        self.draft.change(steps=tuple(steps))

    def _show_steps(self) -> None:
        self.rows = [self._row(at, step) for at, step in enumerate(self.steps)]
        if old := self.list.takeWidget():
            old.deleteLater()  # Later, since one of its buttons may be calling.
        none = [] if self.rows else [label("No steps. Add one above; patterns are regular expressions.", "muted")]
        self.list.setWidget(column(*self.rows, *none, None, spacing=4))
        self.list.setFixedHeight(34 * min(max(len(self.rows), 1), 4))

    def _row(self, at: int, step: Step) -> QWidget:
        name, fields = label(step.do.title()), []
        name.setFixedWidth(66)
        for part, hint in zip(("pattern", "text"), _STEPS[step.do], strict=True):
            if hint:
                fields.append(named(QLineEdit(getattr(step, part), placeholderText=hint), f"{step.do} {part}"))
                fields[-1].textEdited.connect(partial(self._edit, at, part))
        earlier = tool_button("arrow-up", "Do this step earlier", partial(self._raise, at))
        earlier.setEnabled(at > 0)
        return row(
            name, *fields, earlier, tool_button("close", "Remove this step", partial(self._remove, at)), spacing=4
        )

    def _show_trial(self, trial: Trial) -> None:
        self.fault.setText(sentence(trial.steps_fault))
        self.fault.setVisible(bool(trial.steps_fault))
        self.values.clear()
        for pair in zip(trial.before, trial.after or trial.before, strict=True):
            self.values.addTopLevelItem(
                QTreeWidgetItem([shortened(" | ".join(texts), 200) or "(missing)" for texts in pair])
            )
