"""A property while its dialog is open, and what it finds on the open page as it changes."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from studio.errors import StudioError
from studio.extract import clean, finder
from studio.gui.buckets.samples import texts_of
from studio.gui.parts import Studio
from studio.gui.preview.matches import line_to, located
from studio.model import Property, Trail, Wrapper, edits
from studio.page import Element, Page

_SHOWN = 30


@dataclass(frozen=True)
class Trial:
    count: int = 0
    nodes: list[Element] = field(default_factory=list)
    before: list[list[str]] = field(default_factory=list)  # By record.
    after: list[list[str]] = field(default_factory=list)
    rule_fault: str = ""
    steps_fault: str = ""


class Draft(QObject):
    changed = Signal()
    tried = Signal(object)

    def __init__(self, studio: Studio, wrapper: Wrapper, trail: Trail) -> None:
        super().__init__()
        self.studio, self.wrapper, self.trail = studio, wrapper, trail
        self.prop = edits.get(wrapper, trail)
        self.above = line_to(wrapper, trail)[:-1]
        self.node = studio.selection.node_of(trail)  # Where it is mapped now.
        self._try()

    def change(self, **fields: Any) -> None:
        self.put(replace(self.prop, **fields))

    def put(self, prop: Property) -> None:
        if prop != self.prop:
            self.prop = prop
            self.changed.emit()
            self._try()

    def close(self) -> None:
        self.studio.work.cancel("draft")
        self.studio.picker.highlight("draft", [])

    def _try(self) -> None:
        self.studio.work.run(
            "draft", partial(_trial, [*self.above, self.prop], self.studio.pages.page), self._show, delay=0.1
        )

    def _show(self, trial: Trial) -> None:
        self.studio.picker.highlight("draft", trial.nodes, "#eab308")
        self.tried.emit(trial)


def _trial(line: list[Property], page: Page | None) -> Trial:
    try:
        finder(line[-1])
        matches = [match for group in located(line, page) for match in group] if page else []
        before = texts_of(line, page)[:_SHOWN] if page else []
    except StudioError as error:
        return Trial(rule_fault=str(error))
    trial = Trial(len(matches), [match for match in matches if isinstance(match, Element)], before)
    steps = [step for step in line[-1].steps if step.pattern or step.text or step.do in ("default", "constant")]
    try:
        return replace(trial, after=[clean(texts, steps) for texts in before])
    except StudioError as error:
        return replace(trial, steps_fault=str(error))
