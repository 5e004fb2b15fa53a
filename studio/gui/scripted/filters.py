"""The drop-downs and search fields that the user has set on the open page, as steps that a run can repeat."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from studio.gui.parts import Studio
from studio.gui.viewer.scripts import Message
from studio.model import Action, Wrapper


class Filters(QObject):
    changed = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio.shell)
        self._studio = studio
        self._set: dict[str, Message] = {}  # By the id of the field.
        studio.browser.add_script("filters.js")
        studio.browser.on("filter", self._note)
        studio.pages.arrived.connect(self._set.clear)

    def applied(self, wrapper: Wrapper) -> Wrapper:
        """The wrapper with a step for each. One that has recorded steps of other kinds keeps to those."""
        if not self._set or any(step.do not in ("type", "choose", "submit") for step in wrapper.sequence):
            return wrapper
        steps = [step for message in self._set.values() for step in self._steps(message)]
        others = [step for step in wrapper.sequence if step.expression not in {one.expression for one in steps}]
        return replace(wrapper, sequence=(*others, *(step for step in steps if step.text != "")))

    def _note(self, message: Message) -> None:
        if message["top"] and "recording" not in self._studio.shell.banners.shown:
            self._set[message["id"]] = message
            self.changed.emit()

    def _steps(self, message: Message) -> list[Action]:
        from studio.learn import rule_for

        pages = self._studio.pages
        field = pages.rendered and pages.node_of(message["id"], pages.rendered)
        if not field:
            return []
        rule = rule_for(field)
        step = Action(do=message["do"], css=rule.css, xpath=rule.xpath, text=message["text"], label=message["label"])
        return [step, replace(step, do="submit", text=None)] if step.do == "type" and step.text else [step]
