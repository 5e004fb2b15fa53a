"""Web addresses, and which machines a run may connect to."""

import socket
from dataclasses import dataclass, replace
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from studio.errors import StudioError
from studio.fetch.errors import FetchError
from studio.fetch.limits import ADDRESS_CHARACTERS
from studio.fetch.sources import is_web

_PORTS = {"http": 80, "https": 443}
_AS_WRITTEN = "!$%&'()*+,/:;=?@[]^|~"
_NAT64 = ip_network("64:ff9b::/96")


class Address(NamedTuple):
    """The one reading of an address, so that the host that is checked is the host that is called."""

    scheme: str
    host: str
    port: int
    target: str  # Path and query, percent-encoded.

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.authority}"

    @property
    def url(self) -> str:
        return self.origin + self.target


@lru_cache(maxsize=1024)
def split_address(url: str) -> Address:
    if not is_web(url):
        raise FetchError("is not a web address (http or https)")
    if len(url) > ADDRESS_CHARACTERS:
        raise FetchError(f"the address is longer than the limit of {ADDRESS_CHARACTERS:,} characters")
    before, mark, query = url.partition("#")[0].partition("?")
    try:
        parts = urlsplit(before.replace("\\", "/"))  # As browsers read a backslash.
        host, port = _ascii_host(parts.hostname or ""), parts.port or _PORTS[parts.scheme]
        target = quote((parts.path or "/") + mark + query, safe=_AS_WRITTEN, errors="surrogateescape")
    except ValueError as error:
        raise FetchError(f"is not a valid address: {error}") from None
    return Address(parts.scheme, host, port, target)


def _ascii_host(host: str) -> str:
    if not host or any(character <= " " for character in host):
        raise ValueError("it names no host")
    if host.isascii():
        return host
    import idna

    return idna.encode(host, uts46=True).decode()


@dataclass(frozen=True)
class AddressPolicy:
    """With `public_only`, loopback, private and link-local machines are refused. `allowed` ranges count as public."""

    public_only: bool = False
    allowed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "allowed", tuple(self.allowed))
        for block in self.allowed:
            try:
                ip_network(block, strict=False)
            except ValueError:
                raise StudioError(f"{block!r} is not an address range such as 10.1.0.0/16") from None

    def tightened(self) -> "AddressPolicy":
        """The policy for what a public site links or redirects to."""
        return self if self.public_only else replace(self, public_only=True)

    def is_public(self, ip: str) -> bool:
        return _is_public(ip, self.allowed)

    def check(self, ip: str) -> None:
        if self.public_only and not self.is_public(ip):
            raise FetchError(f"refused: {ip} is a private address")

    def resolve(self, host: str, port: int) -> list[str]:
        """The host's addresses, checked. Connect to these and not to the name, whose answer may change."""
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            passing = getattr(error, "errno", None) == socket.EAI_AGAIN
            raise FetchError(f"the host {host} was not found", passing=passing) from None
        ips = list(dict.fromkeys(str(entry[4][0]) for entry in found))
        for ip in ips:
            self.check(ip)
        return ips


ANYWHERE = AddressPolicy()


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@lru_cache(maxsize=1024)
def _is_public(ip: str, allowed: tuple[str, ...]) -> bool:
    address = _unwrapped(ip_address(ip.strip("[]")))
    if any(address in ip_network(block, strict=False) for block in allowed):
        return True
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or site_local)


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 address stands for, if it does."""
    if isinstance(address, IPv4Address):
        return address
    return (
        IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour or address
    )
