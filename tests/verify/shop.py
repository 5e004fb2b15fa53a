"""A seeded shop whose pages come in several designs."""

import random

from studio import model
from studio.extract import extract
from studio.page import Page
from studio.verify.recording import Recorder

WORDS = ["river", "stone", "garden", "winter", "letter", "shadow", "glass", "harbour", "silent", "empire", "night"]
NAMES = ["Ada Lind", "Tom Okafor", "Mei Sato", "Ivan Petrov", "Rosa Diaz", "Noor Haddad", "Lars Berg", "Amy Clark"]
WRAPPER = model.from_json(
    {
        "format": 1,
        "name": "books",
        "buckets": [
            {
                "name": "book",
                "css": "ul.books > li",
                "many": True,
                "children": [
                    {"name": "title", "css": "h3"},
                    {"name": "author", "css": ".author"},
                    {"name": "price", "css": ".price"},
                    {"name": "link", "css": "a", "attribute": "href", "url": True},
                ],
            }
        ],
    }
)
CARD = (
    '<li><h3><a href="{link}">{title}</a></h3><p>by <span class="author">{author}</span></p>'
    '<span class="price">{price}</span><a href="/basket">Add to basket</a></li>'
)
MENU = "<nav><ul>" + "".join(f'<li><a href="/{word}">{word.title()}</a></li>' for word in WORDS[:6]) + "</ul></nav>"


def books(seed, count=12):
    chance = random.Random(seed)
    return [
        {
            "title": "The " + " ".join(chance.sample(WORDS, chance.randint(2, 5))),
            "author": chance.choice(NAMES),
            "price": f"${chance.randint(4, 60)}.{chance.randint(10, 99)}",
            "link": f"/book/{seed}{number:03}",
        }
        for number in range(count)
    ]


def html_of(records, card=CARD, holder='<ul class="books">{}</ul>'):
    cards = "".join(card.format(**record) for record in records)
    return f"<!doctype html><title>Shop</title>{MENU}<h1>Books</h1>{holder.format(cards)}<footer>About us</footer>"


def page_of(records, *design):
    return Page(html_of(records, *design))


def record_run(store, *pages, wrapper=WRAPPER, query=None, complete=True):
    """Record one run as the scraper does. None stands for a page that did not arrive."""
    recorder = Recorder(wrapper, query or {"sources": ["/books"]})
    for depth, page in enumerate(pages, 1):
        if page is None:
            recorder.add("failed")
            continue
        result = extract(wrapper, page)
        recorder.see(page)
        recorder.add(
            result.status, result.records, url=page.url or f"/books/{depth}", depth=depth, problems=len(result.problems)
        )
    return recorder.finish(store, key="books", complete=complete)
