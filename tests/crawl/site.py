"""A loopback site that a test scripts, and a small shop to put on it."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from studio.model import from_json
from tests import loopback


@dataclass
class Reply:
    body: object = ""  # Text, bytes, or pieces to send one by one.
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Hit:
    path: str
    headers: dict
    body: bytes
    time: float
    connection: object

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))


class Site(loopback.Server):
    """`pages` maps a path, with or without its query, to a text, a Reply, or a function of the Hit.

    A function that gives None drops the connection.
    """

    def __init__(self, pages=None, host="127.0.0.1"):
        self.pages, self.hits = dict(pages or {}), []
        super().__init__(_Handler, host)

    @property
    def paths(self):
        return [hit.path for hit in self.hits if hit.path != "/robots.txt"]


class _Handler(loopback.Handler):
    def do_GET(self):
        site, body = self.server, self.body()
        site.hits.append(hit := Hit(self.path, dict(self.headers), body, time.monotonic(), self.connection))
        found = site.pages.get(self.path, site.pages.get(urlsplit(self.path).path, Reply("gone", 404)))
        reply = found(hit) if callable(found) else found
        if reply is None:
            self.close_connection = True
        else:
            with suppress(OSError):
                reply = reply if isinstance(reply, Reply) else Reply(reply)
                self.reply(reply.body, reply.status, **reply.headers)

    do_POST = do_GET


def redirect(to, status=302, **headers):
    return Reply("", status, {"Location": to, **headers})


def dripping(hit=None):
    def drops():
        for _ in range(400):
            yield b" "
            time.sleep(0.05)

    return Reply(drops())


def in_turn(*replies):
    """Each once, and the last from then on."""
    left = list(replies)

    def reply(hit):
        found = left.pop(0) if len(left) > 1 else left[0]
        return found(hit) if callable(found) else found

    return reply


def listing(numbers, following=None, more=""):
    items = "".join(f'<li class="item"><a href="/item/{n}">Item {n}</a> <b>${n}.50</b></li>' for n in numbers)
    link = f'<a class="next" href="{following}">Next</a>' if following else ""
    return f'<!doctype html><title>List</title><ul class="items">{items}</ul>{link}{more}'


def shop(pages=3, each=2):
    """Lists at /list/1 and on, with a detail page for each item."""
    lists = {
        f"/list/{page}": listing(range((page - 1) * each + 1, page * each + 1), page < pages and f"/list/{page + 1}")
        for page in range(1, pages + 1)
    }
    return lists | {f"/item/{n}": f'<p id="about">About {n}</p>' for n in range(1, pages * each + 1)}


TITLE = {"name": "title", "css": "a", "key": True}
PRICE = {"name": "price", "css": "b", "type": "money"}
LINK = {"name": "link", "css": "a", "attribute": "href", "url": True}
DETAIL = LINK | {"clue": True, "follow": [{"name": "about", "css": "#about"}]}


def rules(*children, **more):
    bucket = {"name": "item", "css": "ul.items > li", "many": True, "children": list(children or [TITLE])}
    return {"format": 1, "name": "shop", "next": {"css": "a.next"}, "buckets": [bucket]} | more


def wrapper(*children, **more):
    return from_json(rules(*children, **more))


def saved(folder, data, name="shop.wrapper.json"):
    (folder / name).write_text(json.dumps(data), encoding="utf-8")
    return folder / name


def numbers(records):
    return [int(record["title"].split()[1]) for record in records]


def command(*arguments):
    return [sys.executable, "-m", "studio", "run", *map(str, arguments)]


def studio_run(*arguments, **options):
    done = subprocess.run(command(*arguments), capture_output=True, encoding="utf-8", timeout=120, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def lines(text):
    return [json.loads(line) for line in text.splitlines()]
