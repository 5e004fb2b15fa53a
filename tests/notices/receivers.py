"""A webhook and a mail server on loopback."""

import email
import email.policy
import json
import socket
import ssl
from contextlib import contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests import loopback


class _Hook(loopback.Handler):
    def do_POST(self):
        self.server.received.append(json.loads(self.body()))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()


@contextmanager
def webhook():
    with loopback.Server(_Hook) as server:
        server.received, server.status, server.place = [], 200, f"127.0.0.1:{server.server_address[1]}"
        server.address = f"http://{server.place}/hooks/s3cret"
        yield server


class _Mailbox:
    def __init__(self):
        self.received = []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody"):
            return "550 no such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        assert session.authenticated and server.transport.get_extra_info("ssl_object")
        self.received.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        return "250 OK"


def _login(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"ann", b"p@ss"), handled=False)


@contextmanager
def mail_server(monkeypatch, folder, scheme="smtp", password="p%40ss", trusted=True):
    """Takes mail only over TLS and after a login, and yields the list of (recipients, message)."""
    authority, tls, mailbox = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), _Mailbox()
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    if trusted:
        authority.cert_pem.write_to_path(folder / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(folder / "ca.pem"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    secured = {"tls_context": tls} if scheme == "smtp" else {"ssl_context": tls, "auth_require_tls": False}
    server = Controller(mailbox, "127.0.0.1", port, ready_timeout=60, authenticator=_login, **secured)
    server.start()
    monkeypatch.setenv("STUDIO_SMTP", f"{scheme}://ann:{password}@127.0.0.1:{port}")
    try:
        yield mailbox.received
    finally:
        server.stop()
