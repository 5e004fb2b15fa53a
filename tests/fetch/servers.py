"""Loopback proxies, TLS and a dead address, for the tests of connections."""

import select
import socket
import ssl
from contextlib import ExitStack, closing, contextmanager, suppress
from socketserver import StreamRequestHandler

import pytest

from studio.fetch import Access, FetchError, HttpFetcher, Request
from tests import loopback


def get(url, access=None, timeout=5, **request):
    with closing(HttpFetcher(access or Access(), timeout)) as http:
        return http.get(Request(url, **request)).page


def fault(url, **options):
    with pytest.raises(FetchError) as raised:
        get(url, **options)
    return raised.value


def secured(server, authority):
    """Make a server that has had no visitor yet speak TLS."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    accept = server.get_request

    def get_request():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address

    server.get_request, server.url = get_request, server.url.replace("http:", "https:")
    return server


def relay(near, port):
    """Join a client to a port of this computer, whatever host it asked for."""
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as far:
        while ready := select.select([near, far], [], [], 10)[0]:
            if not (data := ready[0].recv(65536)):
                return
            (far if ready[0] is near else near).sendall(data)


class HttpProxy(loopback.Server):
    """Tunnels a CONNECT, and answers any other request itself. `asked` has the targets."""

    def __init__(self, login=None):
        self.asked, self.login = [], login
        super().__init__(_HttpHandler)


class _HttpHandler(loopback.Handler):
    def do_GET(self):
        if self._admitted():
            self.reply("<title>Proxied</title><h1>Proxied</h1>")

    def do_CONNECT(self):
        if self._admitted():
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            relay(self.connection, int(self.path.rpartition(":")[2]))
            self.close_connection = True

    def _admitted(self):
        if self.headers["Proxy-Authorization"] != self.server.login:
            self.reply("", 407, **{"Proxy-Authenticate": 'Basic realm="proxy"'})
            return False
        self.server.asked.append(self.path)
        return True


class SocksProxy(loopback.Server):
    """SOCKS5. `asked` has each host and port; `login` is a user name and a password."""

    def __init__(self, login=None):
        self.asked, self.login = [], login
        super().__init__(_SocksHandler)
        self.url = self.url.replace("http:", "socks5:")


class _SocksHandler(StreamRequestHandler):
    def handle(self):
        read = self.rfile.read
        read(read(2)[1])
        self.wfile.write(b"\x05\x02" if self.server.login else b"\x05\x00")
        if self.server.login:
            is_right = (read(read(2)[1]).decode(), read(read(1)[0]).decode()) == self.server.login
            self.wfile.write(b"\x01\x00" if is_right else b"\x01\x01")
            if not is_right:
                return
        host = read(read(1)[0]).decode() if read(4)[3] == 3 else socket.inet_ntoa(read(4))
        port = int.from_bytes(read(2))
        self.server.asked.append(f"{host}:{port}")
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        relay(self.connection, port)


@contextmanager
def dropping_packets(host, port):
    """A listener whose backlog is full, so that the system ignores further attempts to connect."""
    with ExitStack() as stack:
        stack.enter_context(socket.create_server((host, port), backlog=0))
        for _ in range(8):
            try:
                stack.enter_context(socket.create_connection((host, port), 0.1))
            except TimeoutError:
                break
        else:
            pytest.skip("this system does not drop connections beyond the backlog")
        yield
