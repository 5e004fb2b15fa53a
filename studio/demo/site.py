"""Serves the sample site on loopback, so that a first start needs no network."""

import secrets
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit

from studio.demo.pages import FOLDER, SamplePages

_ACCOUNT = {"user": "reader", "password": "reader"}
_HINT = "Sign in as reader, with the password reader."
_FILES = {"/style.css": "text/css", "/members.js": "text/javascript"}
_pages = cache(SamplePages)


class Reply(NamedTuple):
    body: str = ""
    media_type: str = "text/html"
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()


class SampleSite:
    """Port 0 takes a free port. Setting `redesigned` changes the markup, and keeps the data."""

    def __init__(self, port: int = 0) -> None:
        self.redesigned = False
        self.session = f"member={secrets.token_hex(16)}"
        self._server = _Server(("127.0.0.1", port), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}/"

    def start(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.close()

    def get(self, path: str, query: dict[str, str], member: bool) -> Reply:
        pages, number = _pages(self.redesigned), query.get("page", "1")
        page = max(int(number), 1) if number.isdecimal() and len(number) < 9 else 1
        book = next((b for b in pages.books if path in (f"/book/{b['id']}", f"/cover/{b['id']}.svg")), None)
        if book:
            return Reply(pages.cover(book), "image/svg+xml") if path.endswith(".svg") else Reply(pages.detail(book))
        if path in _FILES:
            return Reply((FOLDER / path[1:]).read_text("utf-8"), _FILES[path])
        if path.startswith("/members") and not member:
            return Reply(status=303, headers=(("Location", "/login"),))
        match path:
            case "/":
                return Reply(pages.page("Welcome", pages.fill("home")))
            case "/books":
                return Reply(pages.listing(page))
            case "/search":
                return Reply(pages.search(query.get("q", "").strip(), query.get("shelf", ""), page))
            case "/shelves":
                return Reply(pages.shelves())
            case "/stock":
                return Reply(pages.stock())
            case "/login":
                return Reply(pages.page("Sign in", pages.fill("login", message=_HINT)))
            case "/members":
                return Reply(pages.page("Offers for members", pages.fill("members")))
            case "/members/offers":
                return Reply(pages.cards(pages.books, page))
            case "/catalogue.txt":
                return Reply(pages.catalogue(), "text/plain")
            case "/robots.txt":
                return Reply("User-agent: *\nAllow: /\n", "text/plain")
            case "/sitemap.xml":
                entries = pages.each("sitemap_entry", pages.books, site=self.url)
                return Reply(pages.fill("sitemap", items=entries), "application/xml")
        return Reply(pages.page("Not found", pages.fill("missing")), status=404)

    def sign_in(self, form: dict[str, str]) -> Reply:
        if _ACCOUNT.items() <= form.items():
            return Reply(status=303, headers=(("Location", "/members"), ("Set-Cookie", f"{self.session}; Path=/")))
        pages = _pages(self.redesigned)
        return Reply(pages.page("Sign in", pages.fill("login", message=f"That was not right. {_HINT}")))


class _Server(ThreadingHTTPServer):
    site: SampleSite
    request_queue_size = 128

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in the middle of a reply is no news."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        address, site = urlsplit(self.path), self.server.site
        self._send(
            site.get(address.path, dict(parse_qsl(address.query)), site.session in self.headers.get("Cookie", ""))
        )

    def do_POST(self) -> None:
        body = self.rfile.read(min(int(self.headers.get("Content-Length", 0)), 4096))
        self._send(self.server.site.sign_in(dict(parse_qsl(body.decode(errors="replace")))))

    def _send(self, reply: Reply) -> None:
        body = reply.body.encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", f"{reply.media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in reply.headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the command."""
