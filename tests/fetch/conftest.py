import os
import socket
from contextlib import ExitStack

import pytest
import trustme

from studio.fetch.transport.sockets import trusted_context


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def hosts(monkeypatch):
    """Names under .test and their loopback addresses. No name server is asked about them."""
    known, resolve = {}, socket.getaddrinfo

    def getaddrinfo(host, *arguments, **options):
        if not str(host).endswith(".test"):
            return resolve(host, *arguments, **options)
        if host not in known:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [entry for ip in known[host] for entry in resolve(ip, *arguments, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return known


@pytest.fixture
def authority():
    """A certificate authority that the fetcher trusts during one test."""
    made = trustme.CA()
    trusted_context.cache_clear()
    made.configure_trust(trusted_context())
    yield made
    trusted_context.cache_clear()


@pytest.fixture
def started():
    """Closes the servers that it is given when the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context
