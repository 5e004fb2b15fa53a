"""Why a list stays in the browser, and why it could not be looked at in one."""

from studio.errors import StudioError


class NeedsBrowser(StudioError):
    """The list cannot be read by a replayed request. The message ends the sentence "Runs use a browser, because…"."""


class NoBrowser(StudioError):
    """A page may need its scripts, and no browser could run them. The message says what to install."""
