"""A site on loopback that can be slow, hold its answers back, and count what it is asked."""

import threading
import time
from urllib.parse import parse_qsl, urlsplit

from tests import loopback

MARKUP = '<script>alert(1)</script><img src="x" onerror="alert(2)">'


class Site(loopback.Server):
    """/item/N has two records. /say?html= and /go?to= echo and redirect. Items from `gate_at` on wait for `gate`."""

    def __init__(self, host="127.0.0.1", latency=0.0):
        self.latency = latency
        self.asked, self.posted, self.connections = [], [], 0
        self.inside = self.most_inside = 0
        self.lock, self.gate, self.gate_at = threading.Lock(), threading.Event(), float("inf")
        super().__init__(_Handler, host)

    def close(self):
        self.gate.set()
        super().close()

    def verify_request(self, *_):
        self.connections += 1
        return True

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


class _Handler(loopback.Handler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        self.server.asked.append(self.path)
        if address.path.startswith("/item/"):
            self.reply(f"<ul>{self.server.item(int(address.path[6:]))}</ul>")
        elif address.path == "/say":
            self.reply(query["html"])
        elif address.path == "/go":
            self.reply("", 302, Location=query["to"])
        else:
            self.reply("", 404)

    def do_POST(self):
        self.server.posted.append(self.body())
        self.reply()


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
