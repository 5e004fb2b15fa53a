"""A shop whose list comes in many shapes of request, and recordings of it that need no browser."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

import urllib3

from studio.fetch import DataRequest
from studio.model import from_json
from studio.page import Page
from studio.scripted import Recording
from tests.crawl.site import Reply

SIZE = 5
JSON, FORM = {"content-type": "application/json"}, {"content-type": "application/x-www-form-urlencoded"}
COLUMNS = [
    {"name": "title", "css": "h3"},
    {"name": "price", "css": ".price", "type": "money"},
    {"name": "link", "css": "a", "attribute": "href", "url": True},
]


def lamps(count=23):
    chance = random.Random(1)
    return [{"id": 700 + 3 * n, "title": f"Lamp no. {n}", "cents": chance.randrange(150, 90000)} for n in range(count)]


def card(lamp):
    price = f"<span class=price>${lamp['cents'] / 100:,.2f}</span>"
    return f'<li class=card><a href="/item/{lamp["id"]}"><h3>{lamp["title"]}</h3></a>{price}</li>'


def cards(rows):
    return "".join(map(card, rows))


def records(site, rows):
    return [{"title": x["title"], "price": x["cents"] / 100, "link": f"{site.url}/item/{x['id']}"} for x in rows]


def data(value, status=200, **headers):
    return Reply(json.dumps(value), status, {"kind": "application/json", **headers})


def on_screen(site, columns=COLUMNS, path="/", **more):
    bucket = {"name": "lamp", "css": "ul#list > li.card", "many": True, "children": columns}
    return from_json({"format": 2, "start": [site.url + path], "browser": True, "buckets": [bucket], **more})


@dataclass
class Shape:
    """`ask(number)` is the script's request, as a path and perhaps a body. `answer(hit, rows)` is the site's."""

    ask: Callable
    answer: Callable
    headers: dict = field(default_factory=dict)
    head: str = ""
    served_rows: int = 0  # Pages of rows that the HTML itself holds.

    def site(self, serve, rows):
        class Everywhere(dict):
            def get(self, path, default=None):
                return super().get(path, lambda hit: shape.answer(hit, rows))

        shape, site = self, serve()
        front = f"{self.head}<ul id=list>{cards(rows[: SIZE * self.served_rows])}</ul>"
        site.pages = Everywhere({"/": front, "/robots.txt": ""})
        return site

    def recording(self, site, rows, draw=card, path="/", cookies=None):
        recording = Recording(site.url + path, Page(urllib3.request("GET", site.url + "/").data, site.url + path))
        for number in range(min(3, -(-len(rows) // SIZE))):
            if number >= self.served_rows:
                recording.requests.append(self._asked(site, *self.ask(number)))
            shown = "".join(map(draw, rows[: SIZE * (number + 1)]))
            recording.views.append(Page(f"<html lang=en><ul id=list>{shown}</ul>", site.url + path))
            recording.cookies.append(cookies or {})
        recording.has_ended = len(rows) <= 2 * SIZE
        return recording

    def _asked(self, site, path, body=None):
        method, url = "GET" if body is None else "POST", site.url + path
        answer = urllib3.request(method, url, body=body, headers=self.headers)
        headers = {name.lower(): value for name, value in answer.headers.items()}
        return DataRequest(url, (body or "").encode(), None, True, answer.data.decode(), method, self.headers, headers)


def at(rows, offset):
    return rows[int(offset) :][:SIZE]


def page(rows, number):
    return at(rows, (int(number) - 1) * SIZE)


def cursor(number):
    return f"c/{number * SIZE}+x==" if number else None


def after(rows, text):
    offset = int(text[2:-4]) if text else 0
    return at(rows, offset), cursor(offset // SIZE + 1) if offset + SIZE < len(rows) else None


def relay(rows, text):
    found, following = after(rows, text)
    info = {"endCursor": following or "done", "hasNextPage": bool(following)}
    return data({"data": {"lamps": {"edges": [{"node": one} for one in found], "pageInfo": info}}})


def linked(hit, rows):
    found, following = after(rows, hit.query.get("c"))
    return data(
        found, Link='</api>; rel="first"' + (f', </api?c={quote(following, safe="")}>; rel="next"' if following else "")
    )


def with_next(hit, rows):
    number = int(hit.query.get("p", 1))
    return data({"results": page(rows, number), "next": f"/api?p={number + 1}" if number * SIZE < len(rows) else None})


def keyset(hit, rows):
    return data([one for one in rows if one["id"] > int(hit.query.get("since", 0))][:SIZE])


def multipart(number):
    return f'--b\r\nContent-Disposition: form-data; name="page"\r\n\r\n{number + 1}\r\n--b--\r\n'


def htmx(hit, rows):
    found, following = after(rows, hit.query.get("c"))
    return cards(found) + (f'<div hx-get="/more?c={quote(following, safe="")}"></div>' if following else "")


def body(hit):
    return json.loads(hit.body)


OFFSET = Shape(
    lambda n: [f"/api?offset={n * SIZE}&limit={SIZE}"],
    lambda hit, rows: data({"total": len(rows), "results": at(rows, hit.query["offset"])}),
)
GRAPHQL = Shape(
    lambda n: ["/graphql", json.dumps({"query": "query L { x }", "variables": {"after": cursor(n)}})],
    lambda hit, rows: relay(rows, body(hit)["variables"]["after"]),
    JSON,
)
SHAPES = {
    "offset with a total": OFFSET,
    "GraphQL cursor": GRAPHQL,
    "page in the path, 404 past the end": Shape(
        lambda n: [f"/api/v2/page-{n + 1}.json"],
        lambda hit, rows: data(found) if (found := page(rows, hit.path[13:-5])) else Reply("", 404),
    ),
    "first page left out of the path": Shape(
        lambda n: [f"/api/page/{n + 1}" if n else "/api"],
        lambda hit, rows: data({"items": page(rows, hit.path[10:] or 1), "total_pages": -(-len(rows) // SIZE)}),
    ),
    "last page given again and again": Shape(
        lambda n: [f"/api?page={n}"],
        lambda hit, rows: data(at(rows, min(int(hit.query["page"]), (len(rows) - 1) // SIZE) * SIZE)),
    ),
    "a grid's form, with a draw counter": Shape(
        lambda n: ["/api", f"draw={n + 1}&start={n * SIZE}&length={SIZE}&search%5Bvalue%5D="],
        lambda hit, rows: data(
            {
                "recordsTotal": 999,
                "recordsFiltered": len(rows),
                "data": [list(one.values()) for one in at(rows, hit.form["start"])],
            }
        ),
        FORM,
    ),
    "first and last row in JSON": Shape(
        lambda n: ["/api", json.dumps({"startRow": n * SIZE, "endRow": (n + 1) * SIZE})],
        lambda hit, rows: data({"rows": rows[body(hit)["startRow"] : body(hit)["endRow"]]}),
        JSON,
    ),
    "a form inside JSON": Shape(
        lambda n: ["/queries", json.dumps({"requests": [{"params": f"query=&page={n}"}]})],
        lambda hit, rows: data({"results": [{"hits": page(rows, int(body(hit)["requests"][0]["params"][12:]) + 1)}]}),
        JSON,
    ),
    "JSON inside the query": Shape(
        lambda n: ["/graphql?" + urlencode({"variables": json.dumps({"after": cursor(n)} if n else {})})],
        lambda hit, rows: relay(rows, json.loads(hit.query["variables"]).get("after")),
    ),
    "cursor inside the GraphQL text": Shape(
        lambda n: [
            "/graphql",
            json.dumps({"query": f'{{ lamps(first: 5, after: "{cursor(n)}") }}' if n else "{ lamps }"}),
        ],
        lambda hit, rows: relay(rows, "".join(body(hit)["query"].split('"')[1:2])),
        JSON,
    ),
    "Link header": Shape(lambda n: [f"/api?c={quote(cursor(n), safe='')}" if n else "/api"], linked),
    "next address": Shape(lambda n: [f"/api?p={n + 1}" if n else "/api"], with_next),
    "id of the last row": Shape(lambda n: [f"/api?since={697 + 15 * n}" if n else "/api"], keyset),
    "cursor in a header": Shape(
        lambda n: ["/api?" + urlencode({"cursor": cursor(n) or ""})],
        lambda hit, rows: data((found := after(rows, hit.query["cursor"]))[0], **{"X-Next": found[1] or ""}),
    ),
    "multipart form": Shape(
        lambda n: ["/ajax", multipart(n)],
        lambda hit, rows: data({"items": page(rows, hit.body.split()[-2]) or None}),
        {"content-type": "multipart/form-data; boundary=b"},
    ),
    "fragments": Shape(lambda n: [f"/more?page={n + 1}"], lambda hit, rows: cards(page(rows, hit.query["page"]))),
    "a piece of HTML for each row": Shape(
        lambda n: [f"/api?page={n + 1}"],
        lambda hit, rows: data({"items": [{"html": card(one)} for one in page(rows, hit.query["page"])]}),
    ),
    "cells that hold HTML": Shape(
        OFFSET.ask,
        lambda hit, rows: data(
            [[f'<a href="/item/{x["id"]}">{x["title"]}</a>', x["cents"]] for x in at(rows, hit.query["offset"])]
        ),
    ),
    "HTML in JSON, after a served page": Shape(
        lambda n: ["/ajax", f"action=more&page={n + 1}"],
        lambda hit, rows: data({"html": cards(page(rows, hit.form["page"]))}),
        FORM,
        served_rows=1,
    ),
    "JSON that lacks the served page": Shape(
        lambda n: [f"/api?page={n + 1}"],
        lambda hit, rows: data(page(rows, hit.query["page"])) if hit.query["page"] != "1" else Reply("", 400),
        served_rows=1,
    ),
    "fragments that name the next": Shape(
        lambda n: [f"/more?c={quote(cursor(n), safe='')}"],
        htmx,
        head=f'<div hx-get="/more?c={quote(cursor(1), safe="")}"></div>',
        served_rows=1,
    ),
}
