"""The tokens in a request: those that the page hands to its script, and credentials, which become secrets."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from studio.crawl.replay import Message, Response, fields_of, name_of, value_at
from studio.model import Source, Token, is_secret, looks_random
from studio.page import Page
from studio.scripted.errors import NeedsBrowser
from studio.scripted.recording import Recording
from studio.scripted.request.messages import is_now
from studio.scripted.request.paging import as_token
from studio.scripted.request.sources import sources_of

_TOKEN_NAME = re.compile(r"csrf|xsrf|nonce|token|security|verification|auth|session|key$", re.IGNORECASE)
_SIGNATURE_NAME = re.compile(r"(?:^|[\W_])(?:sig|sign|signature|hmac|checksum|digest|nonce)$", re.IGNORECASE)
_SCHEME = re.compile(r"(?:(?:Bearer|Basic|Token|JWT|Client-ID|ApiKey) )?", re.IGNORECASE)
_PLAIN_HEADERS = ("header/Accept", "header/Content-Type", "header/Accept-Language")
_SHORTEST = 4


class Found(NamedTuple):
    token: Token
    text: str  # As it was sent, less its prefix.


def tokens_in(message: Message, recording: Recording, served: Page) -> list[Found]:
    """The fields that the page or a cookie fills. `served` is another load of the page, which must fill them too."""
    found: list[Found] = []
    for name, prefix, text in _candidates(message):
        is_inside = any(name.startswith(f"{one.token.field}/") for one in found)
        if not is_inside and (source := _in_cookies(text, recording) or _in_page(text, recording.loaded, served)):
            found.append(Found(as_token(source, name, prefix), text))
    return found


def credentials_in(message: Message, taken: Sequence[str], recording: Recording) -> list[Found]:
    """The credentials in the other fields. Raises NeedsBrowser for a signature, or a token that a script asked for."""
    found: list[Found] = []
    is_timed = any(map(is_now, fields_of(message).values()))
    for name, prefix, text in _candidates(message):
        if any(f"{name}/".startswith(f"{field}/") for field in (*taken, *(one.token.field for one in found))):
            continue
        if _SIGNATURE_NAME.search(name_of(name)) or (is_timed and looks_random(text)):
            raise NeedsBrowser("its request is signed by a script")
        is_key_in_header = name.startswith("header/") and (prefix or looks_random(text))
        if not (is_secret(name_of(name), text) or is_key_in_header or re.search("csrf|xsrf", name, re.IGNORECASE)):
            continue
        if any(text in (request.answer or "") for request in recording.requests if request.url != recording.address):
            raise NeedsBrowser(f"a script asks the site for its {name_of(name)!r} on each visit")
        secret = re.sub(r"[^a-z0-9]+", "_", name_of(name).lower()).strip("_")
        found.append(Found(Token(field=name, prefix=prefix, secret=secret), text))
    return found


def _candidates(message: Message) -> Iterator[tuple[str, str, str]]:
    """The field, prefix and text of each value that may be a token, by its name or by its looks."""
    for name, whole in fields_of(message).items():
        scheme = _SCHEME.match(whole) if name.startswith("header/") else None
        prefix = scheme[0] if scheme else ""
        text = whole.removeprefix(prefix)
        is_piece = name.rpartition("/")[2].isdecimal() and name.count("/") > 1
        if len(text) < _SHORTEST or is_piece or name.startswith(_PLAIN_HEADERS) or re.search(r"[\s{&]", text):
            continue
        key = name_of(name)
        if (
            prefix
            or looks_random(text)
            or is_secret(key, text)
            or _TOKEN_NAME.search(key)
            or _SIGNATURE_NAME.search(key)
        ):
            yield name, prefix, text


def _in_cookies(text: str, recording: Recording) -> Source | None:
    cookies = (cookie for jar in recording.cookies for cookie in jar.items())
    held = (Source(cookie=name, unquote=value != text) for name, value in cookies if text in (value, unquote(value)))
    return next(held, None)


def _in_page(text: str, loaded: Page, served: Page) -> Source | None:
    sources = (source for source in sources_of(text, Response(loaded)) if value_at(source, Response(loaded)) == text)
    return next((source for source in sources if value_at(source, Response(served))), None)
