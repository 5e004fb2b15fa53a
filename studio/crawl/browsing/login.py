"""A recorded login, which runs once and again when the session has expired."""

import threading
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from studio.crawl.browsing.limits import STEP_SECONDS
from studio.crawl.browsing.steps import Player, StepError, usable
from studio.crawl.browsing.waiting import polls
from studio.extract import finder
from studio.fetch import FetchError
from studio.model import Action
from studio.page import Page


class SignedOutError(FetchError):
    """The session has expired."""

    def __init__(self) -> None:
        super().__init__("the site asks for the login again")


class Login:
    """A run's recorded login, shared by its threads. `generation` counts the logins."""

    def __init__(self, actions: Sequence[Action]) -> None:
        self.actions = actions
        self.generation = 0
        self.expiring_statuses = {401, 403}
        typed = [action for action in actions if action.do == "type" and action.expression]
        self._field = next((action for action in reversed(typed) if action.secret), typed[-1] if typed else None)
        self._valid = False
        self._refusal: FetchError | None = None
        self._lock = threading.Lock()

    def ensure(self, sign_in: Callable[[], None]) -> int:
        """Sign in if need be, and give the generation. A refused login is not repeated: it could lock the account."""
        with self._lock:
            if self._refusal:
                raise FetchError(str(self._refusal))
            if not self._valid:
                self.generation += 1
                try:
                    sign_in()
                except StepError as error:
                    self._refusal = error
                    raise
                self._valid = True
            return self.generation

    def expire(self, generation: int) -> None:
        """Note that this login's session is gone. Many visits may find the same; one new login serves them all."""
        with self._lock:
            self._valid &= generation != self.generation

    def play(self, player: Player) -> None:
        """Play the login's steps. Raises a StepError if its form stays."""
        player.play(self.actions, "login step")
        if self._field and not any(self._is_through(player, self._field) for _ in polls(STEP_SECONDS / 2)):
            raise player.failure("the login failed: the site still shows its form; check the name and the password")

    def is_asked_for(self, page: Page) -> bool:
        """Whether a page that the wrapper does not recognise is the login's."""
        if self._field:
            return finder(self._field).first(page.document) is not None
        return any(urlsplit(one.text or "")[1:3] == urlsplit(page.url or "")[1:3] for one in self.actions[:1])

    def _is_through(self, player: Player, field: Action) -> bool:
        view = player.tab.look()
        return not player.tab.is_loading() and not usable(player.tab, view, finder(field).every(view.page.document))
