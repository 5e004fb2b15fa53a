"""The wrapper that is being edited, its file, and its undo history."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from studio import storage
from studio.extract import check
from studio.model import Wrapper


class Document(QObject):
    changed = Signal()
    opened = Signal()
    saved = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.wrapper = Wrapper()
        self.path: Path | None = None
        self.history = QUndoStack(self)
        # Each completes an edit from (before, after), within the same undo step.
        self.completions: list[Callable[[Wrapper, Wrapper], Wrapper]] = []
        self._on_disk = self.wrapper
        self._steps: list[_Step] = []

    @property
    def modified(self) -> bool:
        return self.wrapper != self._on_disk

    def edit(self, label: str, wrapper: Wrapper) -> None:
        """One undo step. Raises a WrapperError, and changes nothing, where the wrapper is faulty."""
        if wrapper != self.wrapper:
            step = _Step(label, self, self._completed(wrapper))
            self._steps[self.history.index() :] = [step]
            self.history.push(step)

    def amend(self, wrapper: Wrapper) -> None:
        """Change the wrapper as a part of the last undo step."""
        if wrapper == self.wrapper:
            return
        wrapper = self._completed(wrapper)
        if done := [step for step in self._steps if step.is_done]:
            done[-1].after = wrapper
        self.show(wrapper)

    def replace(self, wrapper: Wrapper, path: Path | None = None) -> None:
        """Start on another wrapper. Without a path it counts as unsaved."""
        self.history.clear()
        self._steps.clear()
        self.path, self._on_disk = path, wrapper if path else Wrapper()
        self.wrapper = wrapper
        self.opened.emit()
        self.changed.emit()

    def save(self, path: Path) -> None:
        storage.save(self.wrapper, path)
        self.path, self._on_disk = path, self.wrapper
        self.saved.emit()

    def show(self, wrapper: Wrapper) -> None:
        self.wrapper = wrapper
        self.changed.emit()

    def _completed(self, wrapper: Wrapper) -> Wrapper:
        check(wrapper)
        for complete in self.completions:
            wrapper = complete(self.wrapper, wrapper)
        return wrapper


class _Step(QUndoCommand):
    def __init__(self, label: str, document: Document, after: Wrapper) -> None:
        super().__init__(label)
        self.document, self.before, self.after = document, document.wrapper, after
        self.is_done = False

    def redo(self) -> None:
        self.is_done = True
        self.document.show(self.after)

    def undo(self) -> None:
        self.is_done = False
        self.document.show(self.before)
