"""Turns what the user does in the page into steps."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from studio.errors import StudioError
from studio.fetch import LocalSecrets, is_web, variable_of
from studio.gui.parts import Studio
from studio.gui.sequence.choices import Kind, steps_of, with_steps
from studio.gui.sequence.messages import action_of, view_of
from studio.gui.viewer.scripts import Message
from studio.learn import rule_for
from studio.model import Action, Rule, unique_name


@dataclass
class _Draft:
    action: Action
    site: str = ""
    hidden: str = ""  # What was typed into a password field.
    awaits_rule: bool = False


class Recorder(QObject):
    """The steps join the wrapper when the recording stops, as one edit."""

    changed = Signal()

    def __init__(self, studio: Studio, parent: QObject) -> None:
        super().__init__(parent)
        self._studio = studio
        self.kind: Kind | None = None
        self._drafts: list[_Draft] = []
        self._start, self._shots = "", list[str]()
        self._stopping = self._was_sent = False
        studio.browser.on("step", self._add)
        studio.browser.on("typed", self._retype)
        studio.browser.on("hello", self._greeted)
        studio.browser.opening.connect(lambda: setattr(self, "_was_sent", True))
        studio.pages.changed.connect(self._keep_shots)

    @property
    def steps(self) -> tuple[Action, ...]:
        return tuple(draft.action for draft in self._drafts)

    def start(self, kind: Kind) -> None:
        studio = self._studio
        if not is_web(studio.browser.url):
            raise StudioError("open the web page on which the steps begin")
        self.kind, self._start, self._stopping, self._was_sent = kind, studio.browser.url, False, False
        begins = kind == "login" and not steps_of(studio.document.wrapper, kind)
        self._drafts = [_Draft(Action(do="go", text=self._start))] if begins else []
        self._keep_shots()
        studio.browser.set_picking(False)
        studio.browser.call("setRecording", True)
        task = "Sign in" if kind == "login" else "Click and type in the page"
        studio.shell.banner("recording", f"Recording. {task} as a run should.", ("Stop recording", self.stop))
        self.changed.emit()

    def stop(self) -> None:
        self._stopping = True
        self._studio.shell.dismiss("recording")
        self._studio.browser.call("setRecording", False)
        self._finish_if_ready()

    def _greeted(self, message: Message) -> None:
        if self.kind and not self._stopping:
            self._studio.browser.call("setRecording", True)
            if message["top"] and self._was_sent and is_web(self._studio.browser.url):
                self._was_sent = False
                self._drafts.append(_Draft(Action(do="go", text=self._studio.browser.url)))
                self.changed.emit()

    def _keep_shots(self) -> None:
        visit = self._studio.pages.visit
        self._shots = visit.shots if visit else self._shots

    def _add(self, message: Message) -> None:
        if not self.kind:
            return
        action = action_of(message)
        if message.get("secret"):
            taken = [step.secret for step in self.steps if step.secret]
            action = replace(action, secret=unique_name("password", taken))
        self._drafts.append(draft := _Draft(action, message["site"], awaits_rule="shot" in message))
        if draft.awaits_rule:
            job, done = partial(_rule_at, message, self._shots), partial(self._aim, draft)
            self._studio.work.run(f"step {id(draft)}", job, done, lambda _: done(None))
        self._retype(message)

    def _retype(self, message: Message) -> None:
        draft = self._drafts[-1] if self.kind and self._drafts else None
        if draft and draft.action.secret:
            draft.hidden = message["text"]
        elif draft and draft.action.do in ("type", "choose"):
            draft.action = replace(draft.action, text=message["text"])
        self.changed.emit()

    def _aim(self, draft: _Draft, rule: Rule | None) -> None:
        draft.awaits_rule = False
        if rule:
            draft.action = replace(draft.action, css=rule.css, xpath=rule.xpath)
        else:
            self._drafts.remove(draft)
            self._studio.shell.banner("step", "That step could not be recorded; add it by hand.", tone="warning")
        self.changed.emit()
        self._finish_if_ready()

    def _finish_if_ready(self) -> None:
        if not (kind := self.kind) or not self._stopping or any(draft.awaits_rule for draft in self._drafts):
            return
        studio, wrapper, drafts = self._studio, self._studio.document.wrapper, self._drafts
        earlier, steps = steps_of(wrapper, kind), self.steps
        self.kind, self._drafts = None, []
        if kind == "sequence" and steps and not earlier and not wrapper.search:
            wrapper = replace(wrapper, start=(self._start,) if len(wrapper.start) < 2 else wrapper.start)
        if len(steps) > (kind == "login" and not earlier):
            studio.document.edit("Record steps", with_steps(wrapper, kind, earlier + steps))
        studio.browser.set_picking(True)
        self.changed.emit()
        for draft in drafts:
            if draft.action.secret and draft.hidden:
                keep_secret(studio, draft.site, draft.action.secret, draft.hidden)


def keep_secret(studio: Studio, site: str, name: str, value: str) -> None:
    def tell(is_kept: bool) -> None:
        if is_kept:
            studio.shell.status(f"The secret {name} is in the system keyring, and not in the wrapper.")
        else:
            text = f"There is no keyring, so the {name} lasts until this window closes. Later, set {variable}."
            studio.shell.banner("secret", text, tone="warning")

    variable = variable_of(site, name)
    studio.work.run(f"secret {name}", partial(LocalSecrets().set, site, name, value), tell)


def _rule_at(message: Message, others: list[str]) -> Rule | None:
    element = view_of(message, others).element_of(message["id"])
    return rule_for(element) if element else None
