"""Plays a recorded sequence in a tab."""

import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.parse import quote, quote_plus

from studio.crawl.browsing.limits import LONGEST_SECONDS, OPTIONAL_SECONDS, SCREENSHOTS, STEP_SECONDS
from studio.crawl.browsing.waiting import polls
from studio.errors import StudioError
from studio.extract import finder
from studio.fetch import FetchError, Secrets, Tab, View
from studio.files import data_folder, write_bytes
from studio.model import Action
from studio.page import Element, Match, visible_text

_CANDIDATES = 20  # Matches of a rule that are tried for one that is shown.
_REST_SECONDS = 0.15  # In which a step's script gets to start its requests.


class StepError(FetchError):
    """A step that cannot be done, however often it is tried."""

    screenshot: Path | None = None


class Player:
    """Plays steps in a tab, and keeps the secrets that it typed out of messages."""

    def __init__(self, tab: Tab, secrets: Secrets, keywords: Mapping[str, str], keeps_screenshots: bool = True):
        self.tab, self._secrets, self._keywords = tab, secrets, keywords
        self._keeps_screenshots = keeps_screenshots
        self._typed: set[str] = set()

    def play(self, actions: Sequence[Action], noun: str = "step") -> None:
        for number, action in enumerate(actions, 1):
            self.step(action, f"{noun} {number}")

    def step(self, action: Action, name: str) -> bool:
        """Play one step. Gives False where an optional step was left out; an error names the step."""
        try:
            self._do(action)
        except StudioError as error:
            cause = self.hidden(f"{name} ({action.summary}) failed: {error}")
            if isinstance(error, FetchError) and error.retryable:
                raise FetchError(cause, retryable=True, wait=error.wait, status=error.status) from None
            if not action.optional:
                raise self.failure(cause) from None
            return False
        return True

    def failure(self, cause: str) -> StepError:
        """The error for a failed step, with a screenshot where one may be kept."""
        screenshot = None
        with suppress(StudioError, OSError):
            screenshot = _keep(self.tab.screenshot()) if self._keeps_screenshots else None
        error = StepError(f"{cause}; screenshot: {screenshot}" if screenshot else cause)
        error.screenshot = screenshot
        return error

    def hidden(self, text: str) -> str:
        """The text without the secrets that were typed, which a form may have put into an address."""
        for secret in self._typed:
            for spelling in (secret, quote(secret, safe=""), quote_plus(secret)):
                text = text.replace(spelling, "***")
        return text

    def _do(self, action: Action) -> None:
        seconds = action.seconds or (OPTIONAL_SECONDS if action.optional else STEP_SECONDS)
        if action.do == "go":
            address = action.text or ""
            self.tab.go(address if "://" in address else self.tab.look().page.absolute(address))
        elif action.expression:
            self._act(action, seconds)
        elif action.do == "scroll":
            self.tab.call(None, "scrollOn", None, 1000)
        elif action.do != "wait":
            raise StepError("it has no target")
        elif not action.text:
            time.sleep(max(0, min(action.seconds or 1, LONGEST_SECONDS)))
        elif not any(action.text in visible_text(self.tab.look().page.document) for _ in polls(seconds)):
            raise StepError(f"the text did not appear within {seconds:g} s")
        self.rest()

    def _act(self, action: Action, seconds: float) -> None:
        cause = "its target is not on the page"
        for _ in polls(seconds):
            view = self.tab.look()
            matches = finder(action).every(view.page.document)
            if stamp := usable(self.tab, view, matches):
                if action.do == "wait" or self.tab.act(stamp, action.do, self._text(action, stamp)):
                    return
                cause = "it has no such option" if action.do == "choose" else "its target keeps changing"
            elif action.do == "click" and self.tab.call(None, "wasConsentChoice", action.label, action.css):
                return  # The banner was closed without this step.
            elif matches:
                cause = "its target is hidden or disabled"
        raise StepError(f"{cause} after {seconds:g} s")

    def _text(self, action: Action, stamp: str) -> str:
        """What the step types or chooses: its secret, its keyword or its own text."""
        if not action.secret:
            return self._keywords.get(action.keyword or "", action.text or "")
        site = self.tab.site_of(stamp)
        if not (secret := self._secrets.get(site, action.secret)):
            raise StepError(
                f"no secret {action.secret!r} is known for {site}; {self._secrets.advice(site, action.secret)}"
            )
        self._typed.add(secret)
        return secret

    def rest(self) -> None:
        """Wait until what the step set off has loaded, so that the next one does not act on the page before."""
        busy = 0.0
        for spent in polls(STEP_SECONDS):
            busy = spent if self.tab.is_loading() else busy
            if spent - busy >= _REST_SECONDS:
                return


def usable(tab: Tab, view: View, matches: Iterable[Match]) -> str | None:
    """The stamp of the first match that is shown and enabled."""
    stamps = (view.stamp_of(match) for match in islice(matches, _CANDIDATES) if isinstance(match, Element))
    return next((stamp for stamp in stamps if stamp and tab.call(stamp, "isUsable", stamp)), None)


def _keep(image: bytes) -> Path:
    """Store a screenshot, and delete the oldest beyond the limit."""
    folder = data_folder("screenshots")
    write_bytes(path := folder / f"{time.time_ns() // 1000}.png", image)
    for old in sorted(folder.glob("[0-9]*.png"))[:-SCREENSHOTS]:
        old.unlink(missing_ok=True)
    return path
