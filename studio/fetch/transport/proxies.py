"""Which proxy, if any, carries a request."""

import os
from base64 import b64encode
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from urllib.parse import unquote

from studio.errors import StudioError
from studio.fetch.addresses import Address, bracketed, is_loopback, split_address
from studio.page import parse_url

_PORTS = {"http": 80, "https": 443, "socks4": 1080, "socks4a": 1080, "socks5": 1080}
_ALIASES = {"socks": "socks5", "socks5h": "socks5"}  # As in a browser, a SOCKS5 proxy always resolves the names.
_own_origins: set[str] = set()


@dataclass(frozen=True)
class Proxy:
    scheme: str
    host: str
    port: int
    username: str = field(default="", repr=False)
    password: str = field(default="", repr=False)

    @property
    def is_socks(self) -> bool:
        return self.scheme.startswith("socks")

    @property
    def url(self) -> str:
        """Its address, without the login."""
        return f"{self.scheme}://{bracketed(self.host)}:{self.port}"

    @property
    def headers(self) -> dict[str, str]:
        """The login, as an HTTP proxy takes it."""
        return {"Proxy-Authorization": basic_auth(self.username, self.password)} if self.username else {}


class ProxyRules:
    """The proxy that the user named, or else those of the environment or the system, read once.

    A proxy that cannot be understood is an error, since going direct would show the user's address to the site.
    """

    def __init__(self, named: str | None = None, environment: bool = True) -> None:
        import urllib.request

        if environment:
            named = named or os.environ.get("STUDIO_PROXY")
        self._is_system = not (named or urllib.request.getproxies_environment())
        if named:
            self._settings = {"all": named}
        else:
            self._settings = urllib.request.getproxies() if environment else {}
        self.exceptions = self._settings.get("no", "").lower().replace(",", " ").split()  # The entries of NO_PROXY.
        self._known: dict[tuple[str, str, int], Proxy | None] = {}

    def proxy_for(self, address: Address) -> Proxy | None:
        """Return the proxy for this address, or None to connect directly."""
        setting = self._setting(address.scheme)
        if not setting or address.origin in _own_origins:
            return None
        origin = address.scheme, address.host, address.port
        if origin not in self._known:
            self._known[origin] = None if self._is_exempt(address) else parse_proxy(setting)
        return self._known[origin]

    def from_variables(self) -> dict[str, Proxy]:
        """Return the proxy of each scheme, unless they are the system's, which a browser finds by itself."""
        settings = {scheme: self._setting(scheme) for scheme in ("http", "https")}
        return {scheme: parse_proxy(text) for scheme, text in settings.items() if text and not self._is_system}

    def _setting(self, scheme: str) -> str | None:
        return self._settings.get(scheme) or self._settings.get("all")

    def _is_exempt(self, address: Address) -> bool:
        from urllib.request import proxy_bypass

        if self._is_system:  # The settings of Windows or macOS, which have their own exceptions.
            return is_loopback(address.host) or bool(proxy_bypass(address.authority))
        return any(_covers(entry, address) for entry in self.exceptions)


def exempt_from_proxies(url: str) -> None:
    """Note a site that this process serves itself, and that no proxy could reach."""
    _own_origins.add(split_address(url).origin)


def parse_proxy(text: str) -> Proxy:
    """Read a proxy's address. With no scheme it is an HTTP proxy."""
    text = text.strip()
    url = parse_url(text if "://" in text else f"http://{text}")
    written = url.protocol.removesuffix(":") if url else ""
    scheme = _ALIASES.get(written, written)
    if not url or not url.hostname or scheme not in _PORTS:  # The text may hold a password, so it is not shown.
        raise StudioError("the proxy must be an address such as http://proxy.example:8080 or socks5://proxy.example")
    port = int(url.port or _PORTS[scheme])
    return Proxy(scheme, url.hostname.strip("[]"), port, unquote(url.username), unquote(url.password))


def basic_auth(username: str, password: str) -> str:
    """Return the value of an Authorization header."""
    return "Basic " + b64encode(f"{username}:{password}".encode()).decode()


def _covers(entry: str, address: Address) -> bool:
    """Return whether an entry of NO_PROXY covers the address: `*`, a domain, an IP address or a range, and a port."""
    name, _, port = entry.rpartition(":")
    if port.isdecimal() and (":" not in name or name.endswith("]")):
        return int(port) == address.port and _covers(name, address)
    if entry == "*":
        return True
    try:
        ip = ip_address(address.host)
    except ValueError:
        return f".{address.host.rstrip('.')}".endswith(f".{entry.strip('*.')}")
    try:
        return ip in ip_network(entry.replace("[", "").replace("]", ""), strict=False)
    except ValueError:
        return False
