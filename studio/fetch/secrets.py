"""Where the texts come from that a wrapper names and never holds."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol
from urllib.parse import quote, quote_plus, unquote

from studio.errors import StudioError
from studio.files import data_folder, replacing
from studio.model import SECRET_PLACE, Wrapper, host_of, redacted, request_secrets, secret_places

SERVICE = "wrapper-studio"


class Secrets(Protocol):
    """A source of secrets. `site` is the host that the secret is about to be given to."""

    def get(self, site: str, name: str) -> str | None: ...

    def advice(self, site: str, name: str) -> str:
        """Return a sentence on how to supply a missing secret."""


class EnvironmentSecrets:
    """The secrets of an exported script or spider."""

    def get(self, site: str, name: str) -> str | None:
        return os.environ.get(variable_of(site, name))

    def advice(self, site: str, name: str) -> str:
        return f"set the environment variable {variable_of(site, name)}"


class LocalSecrets(EnvironmentSecrets):
    """The environment, the data folder, then the keyring. Each secret has one site, and goes to no other."""

    def get(self, site: str, name: str) -> str | None:
        secret = super().get(site, name) or _from_data_folder(site, name) or _from_keyring(site, name)
        if secret:
            _in_use.add(secret)
        return secret

    def advice(self, site: str, name: str) -> str:
        return f"{super().advice(site, name)}, or enter it in the window"

    def set(self, site: str, name: str, value: str) -> bool:
        """Store a secret, and return whether the keyring took it. If not, it lasts as long as this process."""
        if variable_of(site, name) not in os.environ and _into_keyring(site, name, value):
            return True
        _unkept[site, name] = value
        os.environ.pop(variable_of(site, name), None)
        return False

    def keep(self, site: str, name: str, value: str) -> None:
        """Keep a secret for good: in the keyring, or else in a file that only this user can read."""
        _in_use.add(value)
        if not _into_keyring(site, name, value):
            with replacing(_file_of(site, name)) as draft:
                draft.chmod(0o600)
                draft.write_text(value, encoding="utf-8")


class GivenSecrets:
    """One user's secrets on a server, whose own environment and keyring are never read."""

    def __init__(self, values: Mapping[str, str] | None = None) -> None:
        self._values = values or {}

    def get(self, site: str, name: str) -> str | None:
        return self._values.get(name)

    def advice(self, site: str, name: str) -> str:
        return "add it to your secrets on the server"


_unkept: dict[tuple[str, str], str] = {}
_in_use: set[str] = set()  # Each secret of this computer that this process has read or stored.


def without_secrets(text: str) -> str:
    """Return the text with `***` for each token in an address, and for each secret in use, which a site may echo."""
    for secret in sorted(_in_use, key=len, reverse=True):
        for spelling in (secret, quote(secret, safe=""), quote_plus(secret), unquote(secret)):
            text = text.replace(spelling, "***")
    return redacted(text)


def secret_names(wrapper: Wrapper) -> list[str]:
    actions = (*(wrapper.browsing.login if wrapper.browsing else ()), *wrapper.sequence)
    typed = [action.secret for action in actions if action.secret]
    sent = [name for _, name in (*secret_places(wrapper), *request_secrets(wrapper))]
    return list(dict.fromkeys([*typed, *sent]))


def filled_with_secrets(address: str, secrets: Secrets) -> str:
    """Return the address with each `{secret:NAME}` filled in that `secrets` has for its host."""
    if not (SECRET_PLACE.search(address) and (host := host_of(address))):
        return address
    return SECRET_PLACE.sub(lambda found: secrets.get(host, found[1]) or found[0], address)


def check_secrets(addresses: Iterable[str], secrets: Secrets) -> None:
    """Raise a StudioError, which says how to supply it, for the first secret that these addresses still lack."""
    for address in addresses:
        if found := SECRET_PLACE.search(address):
            host, name = host_of(address), found[1]
            advice = secrets.advice(host, name)
            raise StudioError(f"the address {address[:200]} needs the secret {name!r}; {advice}")


def variable_of(site: str, name: str) -> str:
    """Return a secret's environment variable. A hyphen becomes three underscores, so no other host spells it."""
    host = re.sub(r"\W", "_", site.replace("_", "____").replace("-", "___"))
    return f"STUDIO_SECRET_{host}__{''.join(filter(str.isalnum, name))}".upper()


def _file_of(site: str, name: str) -> Path:
    return data_folder("secrets") / variable_of(site, name)


def _from_data_folder(site: str, name: str) -> str | None:
    with suppress(StudioError, OSError):
        return _file_of(site, name).read_text(encoding="utf-8")
    return None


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
