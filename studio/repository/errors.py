"""The refusals that the server turns into HTTP statuses."""

from studio.errors import StudioError


class NotSignedIn(StudioError):
    """No valid password, token or session."""


class Forbidden(StudioError):
    """The user may see the thing, but not do this to it."""


class NotFound(StudioError):
    """It does not exist, or the user may not know that it does."""


class Conflict(StudioError):
    """It would overwrite something, or no longer applies."""


class Unconfirmed(Conflict):
    """It would harm something that the user may not have thought of. The same call with `confirmed` goes ahead."""


class TooMany(StudioError):
    """A limit of rate or number was reached."""
