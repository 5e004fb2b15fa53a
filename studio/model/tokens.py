"""Tokens and passwords in addresses, and the `{secret:NAME}` that stands for one in a wrapper file."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from studio.lazy import lazy_regex
from studio.model.request import ListRequest
from studio.model.sequence import Action
from studio.model.wrapper import Wrapper

SECRET_PLACE = lazy_regex(r"\{secret:(\w+)\}")
_LOGIN = lazy_regex(r"(?i)(?<=://)[^/\\?#\s]+(?=@)")
_VALUE = r"""[^\s?&#;"'<>]*[^\s?&#;"'<>:,.)]"""  # In a sentence, the punctuation after an address is no part of it.
_PARAMETER = lazy_regex(rf"(?<=[?&;#])([\w.%\[\]-]{{1,60}})=({_VALUE})")
_PATH_STEP = lazy_regex(r"(?i)(?<=/)((?:api[_-]?)?key|(?:access[_-]?)?token|secret|auth)/([\w.~%=-]+)")
_WEB_TOKEN = lazy_regex(r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}")
# Parameters by their letters alone. The first kind always holds a secret, the second only if its value looks random.
_SECRET_NAME = lazy_regex(
    r"(token|secret|passw(or)?d|pwd|signature|credentials?|jwt|sess(ion)?id|authorization"
    r"|(api|app|access|auth|private|client|subscription|license|user|session)key)$|^(auth|pass|pw)$"
)
_DOUBTFUL_NAME = lazy_regex(r"(key|sig|sid|session|auth|ticket|hmac|appid|accesscode)$|^(code|hash|k|t|tk|tok|access)$")
_POSITION_NAME = lazy_regex(r"(next|page|paging|pagination|continuation|cursor|sort)+(token|key)")  # In a list.
_FILLED_BY_RUN = lazy_regex(r"\{[^{}]*\}|\[\d+-\d+")  # A keyword, a secret or a range.
_RANDOM_LENGTH = 12


def replace_tokens(text: str, stand_in: Callable[[str, str], str]) -> str:
    """The address, or a text with addresses, with `stand_in(name, token)` in the place of each token."""

    def in_parameter(found: re.Match[str]) -> str:
        name, value = found.groups()
        return f"{name}={stand_in(name, value)}" if is_secret(name, value) else found[0]

    def in_path(found: re.Match[str]) -> str:
        name, value = found.groups()
        return f"{name}/{stand_in(name, value)}" if looks_random(value) else found[0]

    def in_login(found: re.Match[str]) -> str:
        return found[0] if _FILLED_BY_RUN.search(found[0]) else stand_in("login", found[0])

    text = _PARAMETER.sub(in_parameter, _LOGIN.sub(in_login, text))
    return _WEB_TOKEN.sub(lambda found: stand_in("token", found[0]), _PATH_STEP.sub(in_path, text))


def redacted(text: str) -> str:
    """An address or a message as a log may hold it, with `***` for each token."""
    return replace_tokens(text, lambda name, token: "***") if "://" in text else text


def is_secret(name: str, value: str) -> bool:
    """Whether a parameter or a header of this name and value is a credential."""
    from urllib.parse import unquote

    letters = "".join(filter(str.isalpha, unquote(name))).lower()
    if _POSITION_NAME.fullmatch(letters) or _FILLED_BY_RUN.search(value):
        return False
    return bool(_SECRET_NAME.search(letters) or (_DOUBTFUL_NAME.search(letters) and looks_random(value)))


def looks_random(value: str) -> bool:
    """Whether it is long, and changes between digits, capitals and small letters more often than words do."""
    runs = re.findall(r"\d+|[A-Z]?[a-z]+|[A-Z]+", value)
    is_one_word = len(re.findall(r"[-_+]", value)) <= 1
    has_digits = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    return len(value) >= _RANDOM_LENGTH and ((has_digits and is_one_word) or len(runs) > len(value) / 4)


def with_addresses(wrapper: Wrapper, change: Callable[[str], str]) -> Wrapper:
    """The wrapper with `change` applied to each address that it opens."""

    def steps(actions: tuple[Action, ...]) -> tuple[Action, ...]:
        return tuple(replace(one, text=change(one.text)) if one.do == "go" and one.text else one for one in actions)

    search, browsing = wrapper.search, wrapper.browsing
    return replace(
        wrapper,
        start=tuple(map(change, wrapper.start)),
        search=search and replace(search, url=change(search.url)),
        samples=tuple(map(change, wrapper.samples)),
        request=wrapper.request and _with_request_addresses(wrapper.request, change),
        sequence=steps(wrapper.sequence),
        browsing=browsing and replace(browsing, login=steps(browsing.login)),
    )


def _with_request_addresses(request: ListRequest, change: Callable[[str], str]) -> ListRequest:
    paging = request.paging and replace(request.paging, url=request.paging.url and change(request.paging.url))
    url, page = request.url and change(request.url), request.page and change(request.page)
    return replace(request, url=url, page=page, paging=paging)


def secret_places(wrapper: Wrapper) -> list[tuple[str, str]]:
    """The host and the name of each `{secret:NAME}` in the wrapper's addresses."""
    found: list[tuple[str, str]] = []

    def note(address: str) -> str:
        found.extend((host_of(address), name) for name in SECRET_PLACE.findall(address))
        return address

    with_addresses(wrapper, note)
    return list(dict.fromkeys(found))


def request_secrets(wrapper: Wrapper) -> list[tuple[str, str]]:
    """The host and the name of each secret that the wrapper's request sends."""
    request = wrapper.request or ListRequest()
    host = host_of(request.address or "") or host_of(next(iter(wrapper.start), ""))
    return [(host, token.secret) for token in request.tokens if token.secret]


def host_of(address: str) -> str:
    """The host to which a secret in this address would be sent; empty if that is in any doubt."""
    from urllib.parse import urlsplit

    with suppress(ValueError):
        host = urlsplit(address.strip().replace("\\", "/")).hostname or ""
        return "" if "{" in host else host
    return ""
