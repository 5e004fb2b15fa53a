"""A server's repository from another machine. It needs only the base install."""

import json
import os
import platform
from dataclasses import asdict, dataclass
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests

from studio import model, storage
from studio.errors import StudioError
from studio.fetch import LocalSecrets
from studio.files import data_folder, replacing
from studio.model import request_secrets, secret_places
from studio.repository.errors import NotSignedIn, Unconfirmed
from studio.repository.links import with_linked

DEFAULT_URL = "http://127.0.0.1:8750"
TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Client:
    url: str
    token: str = ""

    @staticmethod
    def sign_in(url: str, name: str, password: str) -> "Client":
        """Trade the password for an API token."""
        anonymous = Client(server_url(url))
        asked = {"name": name, "password": password, "label": f"Wrapper Studio on {platform.node()}"}
        return Client(anonymous.url, anonymous._call("POST", "/tokens", json=asked)["token"])

    @staticmethod
    def remembered(url: str | None = None) -> "Client":
        """STUDIO_SERVER and STUDIO_TOKEN, or else the last sign-in. A token goes only to the server that gave it."""
        saved = _saved()
        address = server_url(url or os.environ.get("STUDIO_SERVER") or saved.url)
        return Client(address, os.environ.get("STUDIO_TOKEN") or (saved.token if address == saved.url else ""))

    def remember(self) -> None:
        with replacing(_file()) as draft:
            draft.chmod(0o600)
            draft.write_text(json.dumps(asdict(self)), encoding="utf-8")

    def user(self) -> dict[str, Any]:
        return dict(self._call("GET", "/me"))

    def deploy(
        self,
        wrapper: model.Wrapper,
        note: str = "",
        shared: bool | None = None,
        folder: Path | None = None,
        confirmed: bool = False,
    ) -> dict[str, Any]:
        """Register the wrapper, or add a version to the user's wrapper of that name; likewise those that it links to.

        Linked wrappers are read from `folder`. One that is not there is expected to be on the server.
        """

        def read(link: str) -> model.Wrapper | None:
            path = folder and storage.linked_file(folder, link)
            return storage.read(path) if path and path.exists() else None

        for one in with_linked(wrapper, read):
            entry = self._register(one, note, confirmed)
        if shared is not None:
            params = {"confirmed": confirmed}
            entry = self._call("PATCH", f"/wrappers/{entry['id']}", params=params, json={"shared": shared})
        return dict(entry)

    def _register(self, wrapper: model.Wrapper, note: str, confirmed: bool) -> Any:
        public = storage.shareable(wrapper)
        entry = self._call(
            "POST", "/wrappers", params={"note": note, "confirmed": confirmed}, json=model.to_json(public)
        )
        # The server seals them, and uses them for this user's runs alone.
        for host, name in (*secret_places(public), *request_secrets(public)):
            if token := LocalSecrets().get(host, name):
                self._call("PUT", f"/wrappers/{entry['id']}/secrets", json={"name": name, "value": token})
        return entry

    def wrappers(self, text: str = "") -> list[dict[str, Any]]:
        return list(self._call("GET", "/wrappers", params={"q": text}))

    def find(self, name: str) -> dict[str, Any]:
        """By NAME, the user's own first, or by OWNER/NAME."""
        entries, user = self.wrappers(), self.user()["name"]
        named = [entry for entry in entries if name in (entry["name"], full_name(entry))]
        found = [entry for entry in named if entry["owner"] == user] or named
        if not found:
            raise StudioError(f"{self.url} has no wrapper called {name!r} that you may see; list them with studio pull")
        if len(found) > 1:
            raise StudioError(f"several wrappers are called {name!r}; name one of {', '.join(map(full_name, found))}")
        return found[0]

    def pull(self, entry: dict[str, Any], version: int | None = None) -> model.Wrapper:
        content = self._call("GET", f"/wrappers/{entry['id']}/versions/{version or entry['version']}")
        return model.from_json(content, entry["name"])

    def page_of(self, entry: dict[str, Any]) -> str:
        return f"{self.url}/wrappers/{entry['id']}"

    def _call(self, method: str, path: str, **arguments: Any) -> Any:
        try:
            response = requests.request(
                method,
                f"{self.url}/api{path}",
                auth=self._sign,
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                **arguments,
            )
        except requests.exceptions.SSLError:
            raise StudioError(f"{self.url} has no certificate that this machine trusts") from None
        except (requests.RequestException, ValueError):
            raise StudioError(f"{self.url} does not answer; check the address, and that the server runs") from None
        return None if response.status_code == HTTPStatus.NO_CONTENT else self._answer(response)

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Given as `auth`, because a plain header would be replaced by what .netrc holds."""
        if self.token:
            request.headers["Authorization"] = f"Bearer {self.token}"
        return request

    def _answer(self, response: requests.Response) -> Any:
        if response.is_redirect:
            raise StudioError(f"{self.url} redirects to {response.headers['location']}; use the server's own address")
        try:
            answer = response.json()
            refusal = None if response.ok else str(answer["error"])
        except (ValueError, KeyError, TypeError):
            raise StudioError(f"{self.url} is not a Wrapper Studio server (HTTP {response.status_code})") from None
        if refusal and answer.get("unconfirmed"):
            raise Unconfirmed(refusal)
        if refusal:
            raise (NotSignedIn if response.status_code == 401 else StudioError)(f"{self.url}: {refusal}")
        return answer


def full_name(entry: dict[str, Any]) -> str:
    return f"{entry['owner']}/{entry['name']}"


def server_url(typed: str) -> str:
    """Without a scheme it is HTTPS, except on this machine, so that a password is never sent bare by default."""
    url = typed.strip().rstrip("/")
    if "://" not in url:
        url = f"{'http' if _is_this_machine(url) else 'https'}://{url}"
    if not url.startswith(("http://", "https://")) or url.endswith("//"):
        raise StudioError(f"{typed!r} is not a server's address, such as {DEFAULT_URL}")
    return url


def _is_this_machine(place: str) -> bool:
    try:
        host = urlsplit(f"//{place}").hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _file() -> Path:
    return data_folder() / "server-login.json"


def _saved() -> Client:
    try:
        return Client(**json.loads(_file().read_bytes()))
    except (OSError, ValueError, TypeError, StudioError):
        return Client(DEFAULT_URL)
