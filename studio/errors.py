"""The failures that users are meant to see."""


class StudioError(Exception):
    """An expected failure. Its message names the cause and is fit to show as it is."""


class WrapperError(StudioError):
    """A wrapper that cannot be read or run."""


class PageError(StudioError):
    """A page that cannot be read."""
