"""The window's browser uses the proxies that runs use. Chromium alone reads the variables only on some desktops."""

import os

from PySide6.QtCore import QUrl
from PySide6.QtNetwork import QAuthenticator

from studio.fetch import ProxyRules

_FLAGS = "QTWEBENGINE_CHROMIUM_FLAGS"


def apply_proxy_variables() -> None:
    """Hand the proxies in the environment to Chromium. Call this before its first profile is made."""
    rules = ProxyRules()
    servers = ";".join(f"{scheme}={proxy.url}" for scheme, proxy in rules.from_variables().items())
    flags = os.environ.get(_FLAGS, "")
    if servers and "--proxy-server" not in flags:
        exceptions = ";".join(pattern for entry in rules.exceptions for pattern in _bypass_patterns(entry))
        servers = servers.replace("socks4a:", "socks4:")
        os.environ[_FLAGS] = f"{flags} --proxy-server={servers} --proxy-bypass-list={exceptions}"


def log_in_to_proxy(_page: QUrl, authenticator: QAuthenticator, host: str) -> None:
    """Answer an HTTP proxy's challenge with the login in its address."""
    for proxy in ProxyRules().from_variables().values():
        if proxy.host == host and proxy.username:
            authenticator.setUser(proxy.username)
            authenticator.setPassword(proxy.password)


def _bypass_patterns(entry: str) -> list[str]:
    """Return an entry of NO_PROXY as Chromium spells it, for which a domain does not cover its subdomains."""
    name = entry.lstrip("*.")
    return [name, f"*.{name}"] if name else ["*"]
