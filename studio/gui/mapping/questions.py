"""The question that the window asks where the learner is unsure."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from studio.gui.parts import Studio
from studio.model import Trail, Wrapper
from studio.page import Element

if TYPE_CHECKING:
    from studio.learn import Doubt, Outcome

Teach = Callable[[str, Element | None, Callable[[Wrapper], "Outcome"]], None]
_KEY = "doubt"


class Questions:
    """Outlines one record on which two readings differ, and turns the answer into a correction."""

    def __init__(self, studio: Studio, teach: Teach) -> None:
        self.studio, self._teach = studio, teach
        self._answered: set[tuple[object, Trail]] = set()  # Each kind of doubt is raised once for a column.
        studio.document.opened.connect(self._answered.clear)
        studio.document.changed.connect(self.withdraw)
        studio.pages.arrived.connect(self.withdraw)

    def seek(self) -> None:
        """Look for a doubt about the open page, off the UI thread, and ask about the weightiest."""
        from studio.learn import doubts_about

        wrapper, page = self.studio.document.wrapper, self.studio.pages.page
        if page and not self.studio.pages.context:
            self.studio.work.run(_KEY, partial(doubts_about, wrapper, [page]), partial(self._ask, wrapper))

    def withdraw(self) -> None:
        self.studio.work.cancel(_KEY)
        self.studio.shell.dismiss(_KEY)

    def _ask(self, wrapper: Wrapper, doubts: "list[Doubt]") -> None:
        doubt = next((one for one in doubts if (one.sign, one.trail) not in self._answered), None)
        if doubt is None or wrapper is not self.studio.document.wrapper:
            return
        self._outline(doubt, reveal=False)  # The page must not move under the user's next click.
        yes, no = (partial(self._answer, doubt, belongs) for belongs in (True, False))
        show = partial(self._show, wrapper, doubt)
        self.studio.shell.banner(_KEY, doubt.question, ("Yes", yes), ("No", no), ("Show me", show), tone="warning")

    def _show(self, wrapper: Wrapper, doubt: "Doubt") -> None:
        self._ask(wrapper, [doubt])
        self._outline(doubt, reveal=True)

    def _outline(self, doubt: "Doubt", reveal: bool) -> None:
        pages = self.studio.pages
        self.studio.selection.select(doubt.trail, pages.convert(doubt.node, pages.page), reveal)

    def _answer(self, doubt: "Doubt", belongs: bool) -> None:
        from studio.learn import with_other_reading

        self._answered.add((doubt.sign, doubt.trail))
        self.studio.shell.dismiss(_KEY)
        if belongs == doubt.sign.is_collected:
            self.seek()
        else:
            self._teach(f"Correct {doubt.trail[-1]}", doubt.node, partial(with_other_reading, doubt))
