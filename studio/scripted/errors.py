"""Why a list stays in the browser."""

from studio.errors import StudioError


class NeedsBrowser(StudioError):
    """The list cannot be read by a replayed request. The message ends the sentence "Runs use a browser, because…"."""
