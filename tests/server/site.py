"""A site on loopback that can be slow, hold its answers back, and count what it is asked."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

MARKUP = '<script>alert(1)</script><img src="x" onerror="alert(2)">'


class Site(ThreadingHTTPServer):
    """/item/N has two records. /say?html= and /go?to= echo and redirect. Items from `gate_at` on wait for `gate`."""

    request_queue_size = 256

    def __init__(self, host="127.0.0.1", latency=0.0):
        super().__init__((host, 0), _Handler)
        self.url, self.latency = f"http://{host}:{self.server_address[1]}", latency
        self.asked, self.posted, self.connections = [], [], 0
        self.inside = self.most_inside = 0
        self.lock, self.gate, self.gate_at = threading.Lock(), threading.Event(), float("inf")

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.gate.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, *_):
        self.connections += 1
        return True

    def handle_error(self, *_):
        """A killed worker leaves in mid-answer."""

    def item(self, number):
        with self.lock:
            self.inside += 1
            self.most_inside = max(self.most_inside, self.inside)
        time.sleep(self.latency)
        if number >= self.gate_at:
            self.gate.wait()
        with self.lock:
            self.inside -= 1
        return "".join(f"<li><b>Item {number}{part}</b> <i>{number}</i></li>" for part in "ab")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        self.server.asked.append(self.path)
        if address.path.startswith("/item/"):
            self._send(200, f"<ul>{self.server.item(int(address.path[6:]))}</ul>")
        elif address.path == "/say":
            self._send(200, query["html"])
        elif address.path == "/go":
            self._send(302, "", Location=query["to"])
        else:
            self._send(404, "")

    def do_POST(self):
        self.server.posted.append(self.rfile.read(int(self.headers["Content-Length"])))
        self._send(200, "")

    def _send(self, status, text, **headers):
        body = text.encode()
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def items(*start, name="items", **more):
    """A wrapper for this site, as JSON."""
    children = [{"name": "title", "css": "b", "key": True}, {"name": "number", "css": "i", "type": "integer"}]
    bucket = {"name": "item", "css": "li", "many": True, "children": children}
    return {"format": 1, "name": name, "start": list(start), "buckets": [bucket], **more}


def item_records(first, last):
    return [{"title": f"Item {n}{part}", "number": n} for n in range(first, last + 1) for part in "ab"]


def books(shop, name="books", details=False):
    """A wrapper for the sample site, as JSON."""
    link = {"name": "link", "css": "h3 a", "attribute": "href", "url": True}
    if details:
        link |= {"clue": True, "follow": [{"name": "summary", "css": "#summary"}]}
    children = [
        {"name": "title", "css": "h3.title", "key": True},
        {"name": "publisher", "css": ".publisher"},
        {"name": "price", "css": ".price", "type": "money"},
        link,
    ]
    return {
        "format": 1,
        "name": name,
        "start": [f"{shop.url}books"],
        "search": {"url": f"{shop.url}search?q={{words}}", "keywords": [{"name": "words"}]},
        "next": {"css": "a.next"},
        "no_results": ["No books match your search."],
        "buckets": [{"name": "book", "css": "li.book", "many": True, "children": children}],
    }
