"""The Steps panel: the sequence or the login as a list that can be recorded, edited and tried."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QSize
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QListWidget, QListWidgetItem, QWidget

from studio.errors import StudioError
from studio.fetch import is_web
from studio.gui import theme
from studio.gui.parts import Studio
from studio.gui.sequence.choices import Kind, steps_of, with_steps
from studio.gui.sequence.recorder import Recorder
from studio.gui.sequence.settings import Settings
from studio.gui.sequence.step_dialog import StepDialog
from studio.gui.sequence.trial import Trial
from studio.gui.widgets import add_item, button, column, label, popup_menu, row, sentence, tip, tool_button
from studio.gui.work import guarded
from studio.learn import rule_for
from studio.model import Action, Verb
from studio.page import Element, visible_text
from studio.wording import shortened

_KINDS: dict[Kind, str] = {"sequence": "Before reading", "login": "Login"}
_HINTS = {
    "sequence": "Press Record and act in the page. Runs then do the same before they read it.",
    "login": "Open the site's login page, press Record and sign in. The password stays out of the wrapper.",
}
_VERBS: dict[Verb, str] = {
    "go": "Go to an address",
    "click": "Click",
    "type": "Type",
    "choose": "Choose in a drop-down",
    "submit": "Submit",
    "hover": "Hover",
    "scroll": "Scroll to",
    "wait": "Wait for",
}
_MARKS = {"done": ("check", "good"), "left out": ("debug-step-over", "muted"), "failed": ("alert-circle", "error")}


class StepsPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.recorder, self.trial = Recorder(studio, self), Trial(studio, self)
        self.kinds, self.list = QComboBox(), QListWidget()
        self.kinds.setAccessibleName("Which steps")
        self.list.setAccessibleName("Steps")
        self.list.setMinimumHeight(48)
        self.list.setIconSize(QSize(16, 16))
        self.hint = label("", "muted", wrap=True)
        self.kinds.addItems(list(_KINDS.values()))
        self.record_button = button("Record", self._toggle, "record-circle-outline")
        self.adder = tool_button("plus", "Add a step", self._offer_verbs)
        self._tries = [
            button("Try next step", partial(self._try, False), "debug-step-into"),
            button("Try all", partial(self._try, True), "play-outline"),
        ]
        self._tools = [
            tool_button("pencil-outline", "Edit the step", self._edit),
            tool_button("arrow-up", "Move the step up", partial(self._move, -1)),
            tool_button("arrow-down", "Move the step down", partial(self._move, 1)),
            tool_button("delete-outline", "Delete the step", self._delete),
        ]
        bar = row(self.kinds, self.record_button, *self._tries, None, self.adder, *self._tools)
        layout = QHBoxLayout(self)
        layout.setSpacing(16)
        layout.setContentsMargins(8, 6, 8, 6)
        layout.addWidget(column(bar, self.hint, self.list), 1)
        layout.addWidget(Settings(studio))
        self._shown = self.steps
        self.list.itemActivated.connect(guarded(self._edit))
        self.list.currentRowChanged.connect(self._enable)
        for signal in (
            self.kinds.currentIndexChanged,
            studio.document.changed,
            self.recorder.changed,
            self.trial.changed,
        ):
            signal.connect(self._show)
        self._show()

    @property
    def kind(self) -> Kind:
        return list(_KINDS)[self.kinds.currentIndex()]

    @property
    def steps(self) -> tuple[Action, ...]:
        return steps_of(self._studio.document.wrapper, self.kind)

    def record(self, kind: Kind) -> None:
        if not self.recorder.kind:
            self.kinds.setCurrentText(_KINDS[kind])
            self.recorder.start(kind)

    def _toggle(self) -> None:
        self.recorder.stop() if self.recorder.kind else self.record(self.kind)

    def _try(self, to_end: bool) -> None:
        start = next(filter(is_web, self._studio.document.wrapper.start), "")
        self.trial.outcomes = [] if to_end else self.trial.outcomes
        self.trial.advance(self.steps, start, to_end)

    def _show(self) -> None:
        if self._shown != self.steps:
            self._shown = self.steps
            self.trial.reset()
        at = self.list.currentRow()
        self.list.clear()
        for number, step in enumerate(self.steps + self.recorder.steps):
            outcome = self.trial.outcomes[number] if number < len(self.trial.outcomes) else ""
            text = f"{number + 1}. {shortened(sentence(step.summary), 120)}{' (optional)' * step.optional}"
            item = QListWidgetItem(theme.icon(*_MARKS.get(outcome, ("circle-small", "muted"))), text, self.list)
            item.setToolTip(tip(f"{step.expression}\n{outcome}".strip()))
        self.list.setCurrentRow(min(at, self.list.count() - 1))
        if self.recorder.kind:
            self.list.scrollToBottom()
        self.hint.setText(_HINTS[self.kind])
        self.hint.setVisible(not self.list.count())
        self.record_button.setText("Stop" if self.recorder.kind else "Record")
        self._enable()

    def _enable(self) -> None:
        idle = not self.recorder.kind and not self.trial.running
        self.record_button.setEnabled(not self.trial.running)
        for widget in (self.kinds, self.adder):
            widget.setEnabled(idle)
        for tool in self._tools:
            tool.setEnabled(idle and self.list.currentRow() >= 0)
        for attempt in self._tries:
            attempt.setEnabled(idle and bool(self.steps))

    def _splice(self, label: str, at: int, removed: int, *added: Action) -> None:
        wrapper, steps = self._studio.document.wrapper, self.steps
        if not wrapper.start and self.kind == "sequence" and is_web(self._studio.browser.url):
            wrapper = replace(wrapper, start=(self._studio.browser.url,))
        self._studio.document.edit(label, with_steps(wrapper, self.kind, (*steps[:at], *added, *steps[at + removed :])))
        self.list.setCurrentRow(min(at, self.list.count() - 1))

    def _delete(self) -> None:
        self._splice("Delete a step", self.list.currentRow(), 1)

    def _move(self, by: int) -> None:
        at = self.list.currentRow()
        if 0 <= at + by < len(self.steps):
            first = min(at, at + by)
            self._splice("Move a step", first, 2, self.steps[first + 1], self.steps[first])
            self.list.setCurrentRow(at + by)

    def _edit(self) -> None:
        if not self.recorder.kind and (at := self.list.currentRow()) >= 0:
            self._open(self.steps[at], at, 1)

    def _open(self, action: Action, at: int, removed: int) -> None:
        before = [step.text or "" for step in self.steps[:at] if step.do == "go"]
        site = [self._studio.browser.url, *self._studio.document.wrapper.start[:1], *before][-1]
        StepDialog(self._studio, action, site, partial(self._splice, "Edit a step", at, removed)).open()

    def _offer_verbs(self) -> None:
        menu = popup_menu(self)
        for verb, text in _VERBS.items():
            add_item(menu, text, partial(self._add, verb))
        menu.popup(self.adder.mapToGlobal(QPoint(0, self.adder.height())))

    def _add(self, verb: Verb) -> None:
        """After the selected step, or at the end."""
        at = self.list.currentRow() + 1 or len(self.steps)
        if verb == "go":
            self._open(Action(do="go", text=self._studio.browser.url), at, 0)
        else:
            self._studio.pages.require()
            self._studio.picker.ask("Click the step's target.", partial(self._aimed, verb, at))

    def _aimed(self, verb: Verb, at: int, node: Element) -> None:
        if (shown := self._studio.pages.convert(node, self._studio.pages.rendered)) is None:
            raise StudioError("the page has changed; pick the target again")
        rule, enters = rule_for(shown), verb in ("type", "choose")
        name = shown.attr("aria-label") or shown.attr("name") or ("" if enters else shortened(visible_text(shown), 40))
        secret = "password" if verb == "type" and shown.matches("[type=password i]") else None
        action = Action(do=verb, css=rule.css, xpath=rule.xpath, label=name or None, secret=secret)
        self._open(action, at, 0) if enters else self._splice("Add a step", at, 0, action)
