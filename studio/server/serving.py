"""Starting the server, and stopping it in good order."""

import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

import uvicorn
from pydantic import ValidationError

from studio.errors import StudioError
from studio.server.app import create_app
from studio.server.refusals import in_a_sentence
from studio.server.service import Service
from studio.server.settings import Settings

GRACE_SECONDS = 5


def serve(settings: Settings, host: str, port: int, allow: Sequence[str], say: Callable[[str], None]) -> None:
    # uvicorn raises the signal again once it has stopped; as an exception it lets the runs be handed back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(host, port) as listener, closing(Service(settings)) as service, suppress(KeyboardInterrupt):
        _allow(service, allow)
        server = web_server(service)
        service.dispatcher.start()
        url = _url(*listener.getsockname()[:2])
        say(f"Wrapper Studio is serving at {url} with its data in {settings.data}")
        if not service.repository.accounts.exist():
            say(f"Make the first administrator at {url}/setup?code={service.setup_code}")
        server.run([listener])


def web_server(service: Service) -> uvicorn.Server:
    """Requests are not logged, since their addresses hold the users' keywords."""
    return uvicorn.Server(
        uvicorn.Config(
            create_app(service),
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise StudioError(f"cannot listen on {host}, port {port}: {error.strerror}; try another --port") from None
    # Connections inherit this. Without it, every answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow(service: Service, ranges: Sequence[str]) -> None:
    policies = service.repository.policies
    try:
        if ranges:
            policies.change(allow=[*policies.current().allow, *ranges])
    except ValidationError as error:
        raise StudioError(in_a_sentence(error.errors())) from None


def _url(host: str, port: int) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"
