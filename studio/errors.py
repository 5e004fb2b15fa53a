"""The failures that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class StudioError(Exception):
    """An expected failure. Its message names the cause and is fit to show as it is."""


class WrapperError(StudioError):
    """A wrapper that cannot be read or run."""


class PageError(StudioError):
    """A page that cannot be read."""


class ChoiceError(PageError):
    """A keyword that is none of the choices that a site's form offers."""


@contextmanager
def faults_of(place: object) -> Iterator[None]:
    """Start the message of a WrapperError with the file that it is about."""
    try:
        yield
    except WrapperError as error:
        raise WrapperError(f"{place}: {error}") from None
