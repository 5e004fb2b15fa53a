"""Clicks on the page become columns, by way of the learner."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from studio.errors import StudioError
from studio.gui.action_ids import ActionId
from studio.gui.mapping.questions import Questions
from studio.gui.parts import Studio
from studio.gui.shell.banners import Choice
from studio.gui.widgets import sentence
from studio.model import Trail, Wrapper, edits
from studio.page import Element

if TYPE_CHECKING:
    from studio.learn import Outcome

Lesson = Callable[[Wrapper], "Outcome"]
_ADD = "Add column"
# By whether the other reading is a list: what the click did, and the button.
_OTHER_READINGS = {
    True: ("“{}” takes only the clicked value. Similar ones stand beside it.", "Take them all as a list"),
    False: ("“{}” is a list: it also takes the similar values beside the clicked one.", "Take only this value"),
}
_ORDERS = {"Day first": "DMY", "Month first": "MDY"}


class Clicks:
    """Queues what each click asks of the learner (a lesson), and applies the outcomes.

    Lessons run off the UI thread, one after the other, so that quick clicks lose nothing.
    """

    def __init__(self, studio: Studio) -> None:
        self.studio, self.pages, self.selection = studio, studio.pages, studio.selection
        self._lessons: deque[tuple[str, Element | None, Lesson]] = deque()
        self._questions = Questions(studio, self.teach)
        studio.picker.picked.connect(self._picked)
        studio.picker.rejected.connect(self.exclude)
        studio.document.opened.connect(self._forget)
        studio.document.changed.connect(self._withdraw_offer)

    def collect(
        self, node: Element, attribute: str | None = None, into: Trail | None = None, many: bool | None = None
    ) -> None:
        """Add a column for the clicked node, unless it is a column's value already."""
        from studio.learn import Click

        if attribute is None and into is None and (column := self._column_of(node)):
            self.studio.shell.hint(f"This is in the column “{column}”. Shift+click it if it does not belong there.")
            return
        click = Click(self.pages.require(), node, attribute, tuple(self.pages.other_samples()))
        lesson = partial(click.collect, selected=self.selection.trail, context=self.pages.context, into=into, many=many)
        self.teach(_ADD, node, lesson)

    def include(self, node: Element, trail: Trail) -> None:
        from studio.learn import Click

        click = Click(self.pages.require(), node, None, tuple(self.pages.other_samples()))
        self.teach(f"Include in {trail[-1]}", node, partial(click.include, trail))

    def exclude(self, node: Element, trail: Trail = ()) -> None:
        from studio.learn import Click

        trail = trail or self.studio.preview.owner(node) or self.selection.trail
        if not trail:
            raise StudioError("nothing is collected there, so there is nothing to leave out")
        click = Click(self.pages.require(), node, None, tuple(self.pages.other_samples()))
        self.teach(f"Exclude from {trail[-1]}", node, partial(click.exclude, trail))

    def ask_missed(self) -> None:
        trail = self.selection.trail
        self.studio.picker.ask(f"Click what “{trail[-1]}” has missed.", lambda node: self.include(node, trail))

    def ask_wrong(self) -> None:
        trail = self.selection.trail
        self.studio.picker.ask(f"Click what does not belong in “{trail[-1]}”.", lambda node: self.exclude(node, trail))

    def offer_rules(self) -> None:
        from studio.gui.mapping.alternatives import offer_alternatives

        offer_alternatives(self.studio, self.selection.trail)

    def teach(self, label: str, node: Element | None, lesson: Lesson) -> None:
        self._lessons.append((label, node, lesson))
        if len(self._lessons) == 1:
            self._next()

    def _picked(self, node: Element) -> None:
        from studio.gui.clues.details import offer_opener
        from studio.gui.mapping.fields import answer_field

        if not (offer_opener(self.studio, node) or answer_field(self.studio, node, partial(self.collect, node))):
            self.collect(node)

    def _column_of(self, node: Element) -> str | None:
        """Return the column whose whole value the node is. A part of one, or a link's text, may be a new column."""
        scraped, text = self.pages.convert(node, self.pages.scraped), node.text.strip()
        if scraped is None:
            return None
        for one in takewhile(lambda one: one.text.strip() == text, (scraped, *scraped.ancestors)):
            trail = self.studio.preview.outlook.owners.get(one, ()) if isinstance(one, Element) else ()
            prop = edits.find(self.studio.document.wrapper, trail)
            if prop and not prop.children and prop.value_type != "link" and not (prop.attribute and text):
                return prop.name
        return None

    def _next(self) -> None:
        if self._lessons:
            wrapper, lesson = self.studio.document.wrapper, self._lessons[0][2]
            self.studio.shell.status("Learning…")
            self.studio.work.run("learn", partial(_attempt, lesson, wrapper), partial(self._finish, wrapper))

    def _finish(self, before: Wrapper, outcome: "Outcome | Exception") -> None:
        if self.studio.document.wrapper is not before:  # Edited meanwhile: learn again, on top of that edit.
            self._next()
            return
        label, node, _ = self._lessons.popleft()
        try:
            self._apply(label, node, outcome)
        finally:
            self._next()

    def _apply(self, label: str, node: Element | None, outcome: "Outcome | Exception") -> None:
        shell = self.studio.shell
        shell.status("")
        if isinstance(outcome, StudioError):
            ways = self._ways_out(label, node)
            text = "The wrapper does not fit this page." if ways and self._is_lost() else sentence(outcome)
            shell.banner("click", text, *ways, tone="warning")
            shell.hint(text)
            return
        if isinstance(outcome, Exception):
            raise outcome
        shell.dismiss("click")
        self.studio.document.edit(label, outcome.wrapper)
        self.selection.select(outcome.trail, self.pages.convert(node, self.pages.page), reveal=False)
        shell.status(outcome.message)
        if label == _ADD:
            shell.show_panel("preview")
        self._offer_other_reading(node, outcome)
        self._questions.seek()
        if outcome.ask_date_order:
            choices = ((text, partial(self._set_order, outcome.trail, order)) for text, order in _ORDERS.items())
            shell.banner(
                "date", f"In “{outcome.trail[-1]}”, does the day or the month come first?", *choices, tone="warning"
            )

    def _offer_other_reading(self, node: Element | None, outcome: "Outcome") -> None:
        """Offer the list where the click took one of several like values, and the one value where it took a list."""
        from studio.learn import Click

        reading, shell = outcome.other_reading, self.studio.shell
        if reading is None or node is None:
            return
        attribute = edits.get(outcome.wrapper, outcome.trail).attribute
        click = Click(self.pages.require(), node, attribute, tuple(self.pages.other_samples()))
        text, choice = _OTHER_READINGS[reading.many]
        teach = partial(self.teach, choice, node, partial(click.collect_otherwise, reading))
        shell.banner("reading", text.format(reading.trail[-1]), (choice, teach))

    def _withdraw_offer(self) -> None:
        """Take back the other reading of a click, once the wrapper is no longer what that click made."""
        self.studio.shell.dismiss("reading")

    def _ways_out(self, label: str, node: Element | None) -> list[Choice]:
        """Return the choices to offer for a value that fits no bucket."""
        if label != _ADD or node is None or self.pages.context or not self.studio.document.wrapper.buckets:
            return []
        ways: list[Choice] = [("New bucket", partial(self.collect, node, None, ()))]
        if self._is_lost():
            repair = self.studio.shell.actions_by_id[ActionId.REPAIR].trigger
            ways[:0] = [("Repair…", repair), ("Start a new wrapper", partial(self._start_anew, node))]
        return ways

    def _is_lost(self) -> bool:
        reading = self.studio.preview.outlook.open_page
        return bool(reading and reading.result.status == "unrecognised")

    def _start_anew(self, node: Element) -> None:
        self.studio.files.new()
        if not self.studio.document.wrapper.buckets:
            shown = self.pages.convert(node, self.pages.rendered)
            self.collect(self.pages.adopt(shown) if shown else node, None, ())

    def _set_order(self, trail: Trail, order: str) -> None:
        document = self.studio.document
        document.edit("Set the date order", edits.change(document.wrapper, trail, type="date", date_order=order))

    def _forget(self) -> None:
        self._lessons.clear()
        self.studio.work.cancel("learn")


def _attempt(lesson: Lesson, wrapper: Wrapper) -> "Outcome | Exception":
    """Return the outcome or the failure, so that the lessons behind it still get their turn."""
    try:
        return lesson(wrapper)
    except Exception as error:
        return error
