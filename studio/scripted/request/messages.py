"""A recorded request, less what the browser adds by itself and what only defeats caches."""

import re
import time

from studio.crawl.replay import Message, fields_of, name_of, only_reads, without_parameter
from studio.fetch import DataRequest
from studio.scripted.errors import NeedsBrowser

_BROWSERS_OWN = re.compile(
    r"sec-.*|:.*|host|origin|referer|cookie|user-agent|connection|content-length|accept-encoding|priority|dnt"
    r"|cache-control|pragma|if-.*|upgrade-insecure-requests"
    r"|traceparent|tracestate|baggage|sentry-trace|newrelic|x-datadog-.*|x-b3-.*|(?:x-)?(?:request|correlation)-id"
)
_CLOCK = re.compile(r"(?P<seconds>1\d{9})(?:\d{3})?")
_RANDOM_FRACTION = re.compile(r"0\.\d{10,}")
_RECENT_SECONDS = 3600


def message_of(request: DataRequest) -> Message:
    """The request as a run would send it. Raises NeedsBrowser for one that may change something."""
    headers = [(name.title(), text) for name, text in request.headers.items() if not _BROWSERS_OWN.fullmatch(name)]
    body = None if request.method == "GET" else request.sent.decode(errors="surrogateescape")
    message = Message(request.url.partition("#")[0], body, tuple(sorted(headers)))
    if request.method not in ("GET", "POST") or not only_reads(message):
        raise NeedsBrowser("its request may change something on the site")
    return message


def without_cache_busters(message: Message, answers: list[str]) -> Message:
    """The message without parameters that hold the time of day or a random fraction, unless a response gave them."""
    for field, text in fields_of(message).items():
        is_parameter = field.startswith("query/") and field.count("/") == 1
        is_noise = is_now(text) or _RANDOM_FRACTION.fullmatch(text)
        if is_parameter and is_noise and not any(text in answer for answer in answers):
            message = without_parameter(message, name_of(field))
    return message


def is_now(text: str) -> bool:
    """Whether the text is about the present time, in seconds or milliseconds since 1970."""
    clock = _CLOCK.fullmatch(text)
    return clock is not None and abs(int(clock["seconds"]) - time.time()) < _RECENT_SECONDS
