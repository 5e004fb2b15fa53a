"""Web addresses, and which machines a run may connect to."""

import socket
from dataclasses import dataclass, replace
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

from studio.errors import StudioError
from studio.fetch.errors import FetchError, PrivateAddressError
from studio.fetch.limits import ADDRESS_CHARACTERS
from studio.fetch.sources import is_web
from studio.page import parse_url

_PORTS = {"http": 80, "https": 443}
_NAT64 = ip_network("64:ff9b::/96")


class Address(NamedTuple):
    """The parts of a web address. It is read once, so that the host that is checked is the host that is called."""

    scheme: str
    host: str
    port: int
    target: str  # Path and query, percent-encoded.

    @property
    def authority(self) -> str:
        host = bracketed(self.host)
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.authority}"

    @property
    def url(self) -> str:
        return self.origin + self.target


@lru_cache(maxsize=1024)
def split_address(url: str) -> Address:
    """Read an address as a browser does. Raises a FetchError if it is no valid web address."""
    if not is_web(url):
        raise FetchError("is not a web address (http or https)")
    if len(url) > ADDRESS_CHARACTERS:
        raise FetchError(f"the address is longer than the limit of {ADDRESS_CHARACTERS:,} characters")
    parts = parse_url(url)
    if parts is None:
        raise FetchError("is not a valid address: its host or port cannot be read")
    scheme, whole = parts.protocol.removesuffix(":"), parts.href.partition("#")[0]
    target = whole[whole.index("/", len(f"{scheme}://")) :]  # `parts.search` would lose a lone "?".
    return Address(scheme, parts.hostname.strip("[]"), int(parts.port or _PORTS[scheme]), target)


@dataclass(frozen=True)
class AddressPolicy:
    """Which machines may be called. `public_only` refuses private ones, except in the `allowed` ranges."""

    public_only: bool = False
    allowed: tuple[str, ...] = ()
    open_port: int | None = None  # One port of 127.0.0.1 that may be reached all the same: the sample shop's.

    def __post_init__(self) -> None:
        object.__setattr__(self, "allowed", tuple(self.allowed))
        for block in self.allowed:
            try:
                ip_network(block, strict=False)
            except ValueError:
                raise StudioError(f"{block!r} is not an address range such as 10.1.0.0/16") from None

    def tightened(self) -> "AddressPolicy":
        """Return the policy for what a public site links or redirects to."""
        return self if self.public_only else replace(self, public_only=True)

    def is_public(self, ip: str) -> bool:
        return _is_public(ip, self.allowed)

    def check(self, ip: str, port: int | None = None) -> None:
        is_open = self.open_port is not None and (ip, port) == ("127.0.0.1", self.open_port)
        if self.public_only and not self.is_public(ip) and not is_open:
            raise PrivateAddressError(f"refused: {ip} is a private address")

    def check_name(self, host: str, port: int) -> None:
        """Check a host to which a proxy will connect. A name that only the proxy knows passes."""
        if self.public_only:
            for ip in _known_ips(host, port):
                self.check(ip, port)

    def is_public_name(self, host: str, port: int) -> bool:
        """Return whether a host has a public address. A name that only a proxy knows counts as public."""
        ips = _known_ips(host, port)
        return not ips or any(map(self.is_public, ips))

    def resolve(self, host: str, port: int) -> list[str]:
        """Return the host's addresses, checked. Connect to these and not to the name, whose answer may change."""
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            retryable = getattr(error, "errno", None) == socket.EAI_AGAIN
            raise FetchError(f"the host {host} was not found", retryable=retryable) from None
        ips = list(dict.fromkeys(str(entry[4][0]) for entry in found))
        for ip in ips:
            self.check(ip, port)
        return ips


ANYWHERE = AddressPolicy()


def bracketed(host: str) -> str:
    """Return a host as it stands before a port: an IPv6 address is in brackets."""
    return f"[{host}]" if ":" in host else host


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _known_ips(host: str, port: int) -> list[str]:
    try:
        return ANYWHERE.resolve(host, port)
    except FetchError:
        return []


@lru_cache(maxsize=1024)
def _is_public(ip: str, allowed: tuple[str, ...]) -> bool:
    address = _unwrapped(ip_address(ip.strip("[]")))
    if any(address in ip_network(block, strict=False) for block in allowed):
        return True
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or site_local)


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Return the IPv4 address that an IPv6 address stands for, if it does."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
