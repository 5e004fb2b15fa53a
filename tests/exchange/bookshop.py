"""Wrappers for the sample site."""

import json
import subprocess
import sys

from studio.model import from_json


def fact(label, name, kind):
    return {"name": name, "xpath": f"//th[.='{label}']/following-sibling::td", "type": kind, "key": True}


def books(url, **changes):
    details = [
        {"name": "summary", "css": "#summary"},
        fact("Published", "published", "date"),
        fact("Pages", "pages", "integer"),
    ]
    children = [
        {"name": "book title", "css": "h3", "key": True},
        {"name": "price", "css": ".price", "type": "money"},
        {"name": "rating", "css": ".rating", "type": "number"},
        {"name": "words", "css": "h3", "steps": [{"do": "split", "pattern": " "}]},
        {"name": "cover", "css": "img", "type": "image"},
        {"name": "link", "css": "h3 a", "attribute": "href", "url": True, "clue": True, "follow": details},
    ]
    bucket = {"name": "book", "css": "ul.books > li.book", "many": True, "key": True, "children": children}
    search = {
        "url": url,
        "form": {"css": "form.search"},
        "keywords": [{"name": "words", "field": "q"}, {"name": "shelf"}],
    }
    whole = {
        "name": "books",
        "start": [url + "books"],
        "search": search,
        "next": {"css": "a.next"},
        "buckets": [bucket],
    }
    return from_json({"format": 1, **whole, **changes})


def shelves(url):
    """Nested records, and a list of links whose pages may lack a value."""
    details = [{"name": "stars", "css": ".rating", "type": "number"}, {"name": "facts", "css": "td", "many": True}]
    entry = [{"name": "title", "css": "a", "key": True}, {"name": "price", "css": ".price", "type": "money"}]
    children = [
        {"name": "heading", "css": "h2"},
        {"name": "entries", "css": "li", "many": True, "key": True, "children": entry},
        {"name": "links", "css": "li:nth-child(-n+3) a", "many": True, "attribute": "href", "follow": details},
    ]
    bucket = {"name": "shelf", "css": "section.shelf", "many": True, "children": children}
    return from_json({"format": 1, "name": "shelves", "start": [url + "shelves"], "buckets": [bucket]})


def output_of(*command, folder=None, code=0):
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == code, done.stderr
    return done.stdout


def records_of(*command, **settings):
    return [json.loads(line) for line in output_of(*command, **settings).splitlines()]


def studio_run(*arguments):
    return records_of(sys.executable, "-m", "studio", "run", *arguments, "--delay", "0")
