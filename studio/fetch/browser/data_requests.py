"""The requests that a page's scripts make for data, and how each was answered."""

from dataclasses import dataclass, field

from studio.fetch.errors import FetchError


@dataclass
class DataRequest:
    """A page's request for data. It is written on the browser's thread, and read on the visit's."""

    url: str
    sent: bytes  # Its own body.
    error: FetchError | None = None  # By status, or by a failed connection.
    is_answered: bool = False  # The whole answer has come.
    answer: str | None = None  # Its text, once `Traffic.take_requests` has read it.
    method: str = "GET"
    headers: dict[str, str] = field(default_factory=dict, repr=False)  # By their names in lower case, as are those
    answer_headers: dict[str, str] = field(default_factory=dict, repr=False)  # of the answer.
