"""Where the texts come from that a wrapper names and never holds."""

import os
import re
from collections.abc import Mapping
from typing import Protocol

from studio.errors import StudioError
from studio.model import Wrapper

SERVICE = "wrapper-studio"


class Secrets(Protocol):
    """`site` is the host of the frame that the secret is about to be typed into."""

    def get(self, site: str, name: str) -> str | None: ...

    def advice(self, site: str, name: str) -> str:
        """How to supply a missing secret."""


class LocalSecrets:
    """The environment, then the keyring. A secret belongs to one site, so no wrapper can take it to another."""

    def get(self, site: str, name: str) -> str | None:
        return os.environ.get(variable_of(site, name)) or _from_keyring(site, name)

    def advice(self, site: str, name: str) -> str:
        return f"set the environment variable {variable_of(site, name)}, or enter it in the window's Steps panel"

    def set(self, site: str, name: str, value: str) -> bool:
        """Whether the keyring took it. If not, it lasts as long as this process."""
        if variable_of(site, name) not in os.environ and _into_keyring(site, name, value):
            return True
        _unkept[site, name] = value
        os.environ.pop(variable_of(site, name), None)
        return False


class GivenSecrets:
    """One user's secrets on a server, whose own environment and keyring are never read."""

    def __init__(self, values: Mapping[str, str] | None = None) -> None:
        self._values = values or {}

    def get(self, site: str, name: str) -> str | None:
        return self._values.get(name)

    def advice(self, site: str, name: str) -> str:
        return "add it to your secrets on the server"


_unkept: dict[tuple[str, str], str] = {}


def secret_names(wrapper: Wrapper) -> list[str]:
    actions = (*(wrapper.browsing.login if wrapper.browsing else ()), *wrapper.sequence)
    return list(dict.fromkeys(action.secret for action in actions if action.secret))


def variable_of(site: str, name: str) -> str:
    """The name loses its punctuation and a hyphen becomes three underscores, so no other host spells it."""
    host = re.sub(r"\W", "_", site.replace("_", "____").replace("-", "___"))
    return f"STUDIO_SECRET_{host}__{''.join(filter(str.isalnum, name))}".upper()


def _from_keyring(site: str, name: str) -> str | None:
    if (site, name) in _unkept:
        return _unkept[site, name]
    try:
        import keyring

        return keyring.get_password(f"{SERVICE}:{site}", name)
    except ImportError:
        return None
    except Exception as error:  # Each back end has errors of its own.
        if isinstance(error, keyring.errors.NoKeyringError):
            return None
        raise StudioError(f"the system keyring cannot be read: {error}") from None


def _into_keyring(site: str, name: str, value: str) -> bool:
    try:
        import keyring

        keyring.set_password(f"{SERVICE}:{site}", name, value)
    except Exception:  # No keyring, or a locked one.
        return False
    _unkept.pop((site, name), None)
    return True
