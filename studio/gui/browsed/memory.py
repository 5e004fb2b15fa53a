"""What the user has done in Browse mode since an address last gave the page."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QObject, QUrl

from studio.fetch import View
from studio.gui.limits import BROWSED_STEPS
from studio.gui.parts import Studio
from studio.gui.sequence.messages import action_of, view_of
from studio.gui.viewer.browser import address_of
from studio.gui.viewer.scripts import Message


@dataclass
class Deed:
    """One click or entry, as record.js reported it, and the page's frames at that time."""

    message: Message
    shots: list[str]

    @cached_property
    def view(self) -> View:
        """The page just before the deed. Slow to make."""
        return view_of(self.message, self.shots)

    @property
    def turns_page(self) -> bool:
        return bool(self.message.get("turnsPage"))

    @property
    def is_entry(self) -> bool:
        """Whether a form's field was filled in or ticked."""
        return action_of(self.message).do in ("type", "choose") or bool(self.message.get("ticks"))


class Memory(QObject):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio.shell)
        self._studio, browser = studio, studio.browser
        self.start = ""  # The address at which the deeds began.
        self.deeds: list[Deed] = []
        self.came_by_form = False  # Whether `start` is a form's answer.
        self.was_scrolled = False
        self._is_paused = False  # Until the next page: a sign-in, or more deeds than are kept.
        browser.on("hello", self._greeted)
        browser.on("browsed", self._note)
        browser.on("browsed typed", self._retype)
        browser.on("password", lambda _: self._pause())
        browser.on("scrolled", lambda _: setattr(self, "was_scrolled", True))
        browser.opening.connect(self._pause)
        browser.mode_changed.connect(self._listen)
        studio.pages.arrived.connect(self._arrived)

    @property
    def has_turned_page(self) -> bool:
        return any(deed.turns_page for deed in self.deeds)

    def _listen(self) -> None:
        self._studio.browser.call("setNoting", not self._studio.browser.picking)

    def _greeted(self, message: Message) -> None:
        """The answer to a POST has no address of its own, so the deeds that led to it still count."""
        self._listen()
        if message["top"] and not (self.deeds and self._studio.browser.methods.follows_post):
            self.came_by_form = any(deed.is_entry for deed in self.deeds) and not self.has_turned_page
            self.start, self.deeds = address_of(QUrl(message["url"])), []
            self._is_paused = self.was_scrolled = False

    def _arrived(self) -> None:
        """A sign-in by script ends with another address, but no new document."""
        if self._is_paused and not self._studio.browser.page.isLoading():
            self.start, self._is_paused = self._studio.pages.address, False

    def _note(self, message: Message) -> None:
        if len(self.deeds) >= BROWSED_STEPS or message.get("secret"):
            self._pause()
        if not self._is_paused and not self._studio.pages.context:
            visit = self._studio.pages.visit
            self.deeds.append(Deed(message, visit.shots if visit else []))

    def _retype(self, message: Message) -> None:
        if self.deeds:
            last = self.deeds[-1]
            self.deeds[-1] = Deed({**last.message, "text": message["text"]}, last.shots)

    def _pause(self) -> None:
        self.deeds, self._is_paused = [], True
