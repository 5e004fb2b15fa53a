"""The pane itself: facts, the buttons that extend the job, and messages. It scrolls, so it never moves the page."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QScrollArea, QToolButton, QWidget

from studio.gui.job.facts import Fact, FactLine
from studio.gui.job.flow import FlowLayout
from studio.gui.widgets import Slot, column, fill, label, named, paragraph, set_role, show_text


class JobPane(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.lines = {fact: FactLine(fact) for fact in Fact}
        self.advice = paragraph("", "muted")
        tools, messages = QWidget(), QWidget()
        self._tools, self._messages = FlowLayout(tools, spacing=6), fill(messages)
        facts = column(*self.lines.values(), spacing=4)
        parts = (label("This job", "title"), facts, tools, messages, self.advice, None)
        self.setWidget(column(*parts, margins=10, spacing=8, role="pane"))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        named(self, "This job")

    @property
    def facts(self) -> dict[Fact, str]:
        return {fact: line.accessibleName() for fact, line in self.lines.items() if line.accessibleName()}

    def tell(self, fact: Fact, text: str, *choices: tuple[str, Slot], tone: str = "") -> None:
        """Set one line; an empty text hides it. `tone` is muted, good, warning or error."""
        self.lines[fact].show_text(text, choices, tone)

    def show_path(self, steps: Sequence[tuple[str, Slot]], current: int) -> None:
        """Show the levels as steps that can be clicked."""
        self.lines[Fact.LEVELS].show_path(steps, current)

    def add_tool(self, action: QAction) -> None:
        tool = named(QToolButton(), action.iconText())
        tool.setDefaultAction(action)
        tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        show_text(tool)
        set_role(tool, "outlined")
        self._tools.addWidget(tool)

    def hold(self, messages: QWidget) -> None:
        self._messages.addWidget(messages)

    def scroll_to_newest(self) -> None:
        self.verticalScrollBar().setValue(0)
