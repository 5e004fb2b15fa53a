"""Puts what was done in Browse mode into the wrapper, in the simplest form that gives the rows on screen."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject

from studio.errors import StudioError
from studio.extract import extract
from studio.fetch import Access, is_web
from studio.gui.browsed.memory import Deed, Memory
from studio.gui.browsed.rows import first_rows, record_elements, rows_of
from studio.gui.job.facts import Fact
from studio.gui.parts import Studio
from studio.gui.sequence.choices import with_steps
from studio.gui.sequence.messages import action_of
from studio.gui.widgets import Slot, sentence
from studio.model import Action, Wrapper, by_browser, has_learnt_request, unique_name
from studio.page import Page


class Beginning(NamedTuple):
    """How a run gets to its first page."""

    address: str
    steps: tuple[Action, ...] = ()

    def of(self, wrapper: Wrapper) -> Wrapper:
        return with_steps(replace(wrapper, start=(self.address,)), "sequence", self.steps)


class Keeper(QObject):
    def __init__(self, studio: Studio, memory: Memory) -> None:
        super().__init__(studio.shell)
        self._studio, self._memory = studio, memory
        self._own_steps: tuple[Action, ...] = ()  # Any other sequence is the user's, and is left alone.
        self._kept: tuple[str, list[Deed]] = ("", [])  # Kept once, so that Undo holds.
        self._waiting: Slot | None = None
        for signal in (studio.preview.changed, studio.browser.mode_changed):
            signal.connect(self._review_if_picking)
        studio.document.changed.connect(self._tell)
        studio.document.opened.connect(self._forget)

    def review(self, then: Slot | None = None) -> None:
        """Bring the wrapper up to date with the screen, and call `then`."""
        studio, memory, page = self._studio, self._memory, self._studio.pages.rendered
        self._waiting = then or self._waiting
        if page is None or not self._is_due():
            studio.work.cancel("browsed")
            self._go_on()
            return
        done = (memory.start, list(memory.deeds))
        access = Access(jar=tuple(studio.browser.cookies()))
        job = partial(_beginning, studio.document.wrapper, *done, studio.pages.address, page, access)
        studio.work.run("browsed", job, partial(self._keep, done), lambda _: self._go_on())

    def _review_if_picking(self) -> None:
        if self._studio.browser.picking:
            self.review()

    def _is_due(self) -> bool:
        wrapper, memory = self._studio.document.wrapper, self._memory
        search, steps = wrapper.search, wrapper.sequence
        if wrapper.request:  # Its keywords were made with it, and are made again.
            search, steps = None, tuple(replace(step, keyword=None) for step in steps)
        is_set_up_by_hand = search or len(wrapper.start) > 1 or steps not in ((), self._own_steps)
        if is_set_up_by_hand or not wrapper.buckets or self._studio.pages.context or not is_web(memory.start):
            return False
        return bool(memory.deeds or memory.came_by_form) and (memory.start, memory.deeds) != self._kept

    def _keep(self, done: tuple[str, list[Deed]], beginning: Beginning | None) -> None:
        document, (start, deeds) = self._studio.document, done
        deeds_were_idle = bool(deeds) and beginning == Beginning(start) and not self._own_steps
        if beginning and document.wrapper.buckets and not deeds_were_idle:
            self._kept, self._own_steps = done, beginning.steps
            if beginning.of(document.wrapper) != document.wrapper:
                document.edit("Keep what was done in Browse", beginning.of(document.wrapper))
                self._studio.shell.status("Runs will start with the rows that you see now.")
        self._go_on()

    def _go_on(self) -> None:
        then, self._waiting = self._waiting, None
        if then:
            then()

    def _forget(self) -> None:
        self._own_steps, self._kept, self._waiting = (), ("", []), None

    def _tell(self) -> None:
        steps = self._studio.document.wrapper.sequence
        choices: list[tuple[str, Slot]] = []
        if steps:
            choices += [("Edit", partial(self._studio.shell.show_panel, "steps")), ("Leave out", self._drop_steps)]
        if any(map(_is_fixed_entry, steps)):
            choices.append(("Ask each run", self._make_keywords))
        self._studio.shell.job.tell(Fact.STEPS, sentence("; ".join(step.summary for step in steps)), *choices)

    def _drop_steps(self) -> None:
        document = self._studio.document
        document.edit("Leave out the steps", replace(document.wrapper, sequence=()))

    def _make_keywords(self) -> None:
        """What was typed or chosen becomes a keyword's default."""
        document, steps = self._studio.document, list[Action]()
        for step in document.wrapper.sequence:
            name = unique_name((step.label or "keyword").lower(), [one.keyword or "" for one in steps])
            steps.append(replace(step, keyword=name) if _is_fixed_entry(step) else step)
        document.edit("Ask for the values at each run", replace(document.wrapper, sequence=tuple(steps)))


def _is_fixed_entry(step: Action) -> bool:
    return step.do in ("type", "choose") and not (step.keyword or step.secret)


def _beginning(
    wrapper: Wrapper, start: str, deeds: Sequence[Deed], address: str, page: Page, access: Access
) -> Beginning | None:
    """Return how a run gets the rows of `page`, which is at `address`. None where the page has none."""
    records = extract(wrapper, page, raw=True).records
    if not records:
        return None
    if not deeds or extract(wrapper, deeds[0].view.page, raw=True).records == records:
        return Beginning(start)
    steps = _steps(wrapper, deeds)
    if steps and address != start and not any(deed.turns_page for deed in deeds):
        probe = by_browser(wrapper) if has_learnt_request(wrapper) else wrapper  # The request gives the earlier rows.
        with suppress(StudioError):
            if first_rows(Beginning(address).of(probe), access) == rows_of(probe, page):
                return Beginning(address)
    return Beginning(start, steps)


def _steps(wrapper: Wrapper, deeds: Sequence[Deed]) -> tuple[Action, ...]:
    """Return the deeds as steps. Of two entries in a row into one field, the second counts."""
    steps: list[Action] = []
    for step in filter(None, (_step(wrapper, deed) for deed in deeds)):
        if steps and _is_fixed_entry(step) and replace(steps[-1], text=step.text) == step:
            steps.pop()
        steps.append(step)
    return tuple(steps)


def _step(wrapper: Wrapper, deed: Deed) -> Action | None:
    """None for turning a page or opening a row, which a run does for all pages and rows or for none."""
    from studio.learn import rule_for

    element = deed.view.element_of(deed.message["id"])
    if element is None or deed.turns_page:
        return None
    rows = record_elements(wrapper, deed.view.page) if wrapper.buckets[0].many else []
    if {node for row in rows for node in row} & {element, *element.ancestors}:
        return None
    rule = rule_for(element)
    return replace(action_of(deed.message), css=rule.css, xpath=rule.xpath, text=deed.message.get("text"))
