"""Lists before and after a redesign, each with other records and one kind of difficulty."""

from datetime import date, timedelta
from hashlib import sha256
from itertools import groupby
from random import Random
from typing import NamedTuple

import studio
from studio.page import Page
from studio.storage import without_values
from tests.verify.shop import MENU, NAMES

TOPICS = ["road safety", "school meals", "harbour dues", "air quality", "library hours", "flood defence", "bus fares"]
FORMS = ["Annual report on {}", "Review of {} in the north", "Consultation about {}", "Guidance on {} for councils"]
OFFICES = ["Finance", "Planning", "Public Health", "Transport"]


class Design(NamedTuple):
    record: str
    columns: dict[str, str]  # Each property's value, as a template.
    holder: str = "<main>{}</main>"
    group: str = ""  # The markup around the records of one day.


def facts(seed, count):
    chance = Random(seed)
    titles = chance.sample([form.format(topic) for form in FORMS for topic in TOPICS], count)
    return [
        {
            "title": f"{title} {2000 + seed}",
            "day": date(2000 + seed, 3, 2) + timedelta(days=17 * (at // 2)),
            "n": 1000 * seed + 7 * at,
            "hash": sha256(f"{seed}{at}".encode()).hexdigest()[:32],
            "office": chance.choice(OFFICES),
            "person": chance.choice(NAMES),
            "count": chance.randint(2, 240),
            "hours": chance.randint(2, 23),
            "code": f"{chance.randint(100, 999)}A{seed}",
            "state": chance.choice(["Published", "Unpublished"]),
            "price": f"${chance.randint(10, 39)}.99",
            "former": f"${40 + at}.99",
        }
        for at, title in enumerate(titles)
    ]


def drawn(design, seed, count=10):
    """Return the page of this design, and its rows."""
    records = facts(seed, count)
    days = (
        (day, "".join(design.record.format(**one) for one in own)) for day, own in groupby(records, lambda r: r["day"])
    )
    html = "".join((design.group or "{0}").format(own, day=day) for day, own in days)
    rows = [{name: value.format(**one) for name, value in design.columns.items()} for one in records]
    return Page(
        f"<title>Council</title>{MENU}<h1>Documents</h1>{design.holder.format(html)}<footer>About</footer>"
    ), rows


DOCUMENTS = Design(
    '<tr><td>{day:%m/%d/%Y}</td><td><a href="/docs/{day:%Y}/{n}.pdf">{title}</a></td><td>{office}</td></tr>',
    {"title": "{title}", "link": "/docs/{day:%Y}/{n}.pdf", "date": "{day:%m/%d/%Y}"},
    "<table><tr><th>Date</th><th>Document</th><th>Office</th></tr>{}</table>",
)
FILE = "/resources/{hash}/file"
MEETINGS = Design(
    '<li><b>{title}</b> <a href="/a/{n}.pdf">Agenda</a> <a href="/m/{n}.pdf">Minutes</a></li>',
    {"title": "{title}", "agenda": "/a/{n}.pdf", "minutes": "/m/{n}.pdf"},
    "<ul>{}</ul>",
)
GOODS = Design(
    '<li><h3>{title}</h3><span class="price">{former}</span></li>',
    {"title": "{title}", "price": "{former}"},
    "<ul>{}</ul>",
)
PAIRS = {
    "addresses and dates in a new form": (
        DOCUMENTS,
        Design(
            f'<article><a href="/teams/{{office}}">{{office}}</a><h2><a href="{FILE}">{{title}}</a></h2>'
            "<span>{day:%d %B %Y}</span></article>",
            {"title": "{title}", "link": FILE, "date": "{day:%d %B %Y}"},
        ),
    ),
    "the only link is a button": (
        DOCUMENTS,
        Design(
            f'<div class="doc"><h4>{{title}}</h4><p>{{day:%Y-%m-%d}}</p><a href="{FILE}">Download</a></div>',
            {"title": "{title}", "link": FILE, "date": "{day:%Y-%m-%d}"},
        ),
    ),
    "a date inside a sentence": (
        DOCUMENTS,
        Design(
            f'<div><h3><a href="{FILE}">{{title}}</a></h3><p>{{office}} | {{day:%B %d, %Y}}</p></div>',
            {"title": "{title}", "link": FILE, "date": "{day:%B %d, %Y}"},
        ),
    ),
    "the date is now a group's heading": (
        DOCUMENTS,
        Design(
            f'<li><a href="{FILE}">{{title}}</a> <i>{{office}}</i></li>',
            {"title": "{title}", "link": FILE, "date": "{day:%d %B %Y}"},
            group="<h2>{day:%d %B %Y}</h2><ul>{0}</ul>",
        ),
    ),
    "two links change places and form": (
        MEETINGS,
        Design(
            '<div class="m"><h3>{title}</h3><a href="/f?id={hash}1">Minutes</a><a href="/f?id={hash}2">Agenda</a></div>',
            {"title": "{title}", "agenda": "/f?id={hash}2", "minutes": "/f?id={hash}1"},
        ),
    ),
    "an age beside a count": (
        Design(
            '<li><a href="/t/{n}">{title}</a> <i>{count} comments</i></li>',
            {"title": "{title}", "comments": "{count} comments"},
        ),
        Design(
            "<div><h3>{title}</h3><span>{hours} hours ago</span><span>{count} replies</span></div>",
            {"title": "{title}", "comments": "{count} replies"},
        ),
    ),
    "a struck-out price equals the old one": (
        GOODS,
        Design(
            '<li><h3>{title}</h3><span class="price"><del>{former}</del> <ins>{price}</ins></span></li>',
            {"title": "{title}", "price": "{price}"},
            "<ul>{}</ul>",
        ),
    ),
    "a kept rule gives more than the value": (
        Design('<li><h3>{title}</h3><p class="no">{code}</p></li>', {"title": "{title}", "docket": "{code}"}),
        Design('<li><h3>{title}</h3><p class="no">{code} - {state}</p></li>', {"title": "{title}", "docket": "{code}"}),
    ),
    "titles are now numbered": (
        GOODS,
        Design("<div><h2>{count}. {title}</h2><b>{price}</b></div>", {"title": "{title}", "price": "{price}"}),
    ),
    "an advert among the records": (
        GOODS,
        Design(
            '<div class="tile"><h2>{title}</h2><b>{price}</b></div>',
            {"title": "{title}", "price": "{price}"},
            '<main><div class="tile"><h2>Leave ad feedback</h2><a href="/ads">Sponsored</a></div>{}</main>',
        ),
    ),
    "a plain column keeps only its heading": (
        DOCUMENTS._replace(columns=DOCUMENTS.columns | {"office": "{office}"}),
        Design(
            f'<tr><td><a href="{FILE}">{{title}}</a></td><td>{{person}}</td><td>{{office}}</td><td>{{day:%d %b %Y}}</td></tr>',
            {"title": "{title}", "link": FILE, "date": "{day:%d %b %Y}", "office": "{office}"},
            "<table><tr><th>Name</th><th>Contact</th><th>Office</th><th>Published</th></tr>{}</table>",
        ),
    ),
}
# The new design lacks the date, and offers other columns in its place.
WITHOUT_DATE = Design(
    f'<div><h3><a href="{FILE}">{{title}}</a></h3><span>{{code}}</span><span>{{count}} KB</span></div>',
    {"title": "{title}", "link": FILE},
)
TWO_DATES = Design(
    '<div><h3><a href="/r/{hash}">{title}</a></h3><p>{day:%d %B %Y}</p><p>{day:%d %B} 2031</p></div>',
    {"title": "{title}", "link": "/r/{hash}", "date": "{day:%d %B} 2031"},
)


def learnt(design):
    page, rows = drawn(design, 14)
    return without_values(studio.learn([(page, rows[:2])], many=True))
