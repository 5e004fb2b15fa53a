"""Seeded list pages whose records are known: many layouts, gaps, and values that several records share."""

import random
import re
from dataclasses import dataclass

import studio
from studio.features import elements, line_to
from tests.learn.cases import present

NOUNS = ["Kettle", "Lamp", "Desk", "Stool", "Mirror", "Rug", "Shelf", "Clock", "Vase", "Bench", "Basket", "Tray"]
WOODS = ["Oak", "Pine", "Elm", "Ash", "Birch"]
VALUES = {
    "price": lambda chance: f"${chance.randint(2, 40)}.{chance.choice(['00', '50', '99'])}",
    "date": lambda chance: f"{chance.choice([3, 14])} May 2024",
    "city": lambda chance: chance.choice(["Leeds", "York", "Hull"]),
    "stock": lambda chance: str(chance.randint(1, 6)),
}
PAGE = """<title>Shop</title><nav><ul><li><a href=/>Home</a><li><a href=/new>New</a><li><a href=/help>Help</a></ul></nav>
<main><h1>Furniture</h1>{}<p class=pager><a href=?p=1>1</a> <a href=?p=2>2</a> <a href=?p=3>3</a></p></main>
<footer><p>Made in York</p></footer>"""
MARKER = re.compile(r' data-value="[^"]*"')


def value(tag, record, name, classes=""):
    """The element of one value, with a marker by which a test finds it. Nothing where the record lacks it."""
    if name not in record:
        return ""
    attributes = f' class="{classes}"' if classes else ""
    return f'<{tag}{attributes} data-value="{record["title"]}/{name}">{record[name]}</{tag}>'


def cells(record, names):
    return "".join(value("td", record, name) or "<td></td>" for name in names)


def plain_table(records, names):
    return "<table>" + "".join(f"<tr>{cells(record, names)}" for record in records) + "</table>"


def headed_table(records, names):
    headings = "".join(f"<th>{name.title()}" for name in names)
    return plain_table(records, names).replace("<table>", f"<table><thead><tr>{headings}<tbody>")


def cards(records, names):
    def card(record):
        rest = "".join(value("span", record, name, name) for name in names if name != "title")
        return f"<div class=card>{value('h3', record, 'title')}<div class=facts>{rest}</div></div>"

    return f"<div class=results>{''.join(map(card, records))}</div>"


def styled_cards(records, names):
    """No class says what a value is."""
    classes = {"price": "font-bold", "date": "text-xs mt-2", "city": "css-1x7fq3z", "stock": "rounded border"}

    def card(record):
        rest = "".join(value("div", record, name, classes[name]) for name in names if name != "title")
        return f"<li class='flex gap-2'><a href=/item>{value('h2', record, 'title', 'text-lg')}</a>{rest}</li>"

    return f"<ul class=grid>{''.join(map(card, records))}</ul>"


def labelled(records, names):
    def article(record):
        own = [name for name in names if name != "title" and name in record]
        pairs = "".join(f"<dt>{name.title()}</dt>{value('dd', record, name)}" for name in own)
        return f"<article>{value('h2', record, 'title')}<dl>{pairs}</dl></article>"

    return "".join(map(article, records))


def flat(records, names):
    """No element holds a record."""

    def siblings(record):
        return value("h3", record, "title") + "".join(value("p", record, one, one) for one in names if one != "title")

    return f"<section>{''.join(map(siblings, records))}</section>"


LAYOUTS = [plain_table, headed_table, cards, styled_cards, labelled, flat]


@dataclass
class GeneratedList:
    records: list[dict]
    names: list[str]
    marked_html: str

    @property
    def page(self):
        return studio.Page(MARKER.sub("", self.marked_html))

    @property
    def full_records(self):
        return [record for record in self.records if len(record) == len(self.names)]

    def css_of(self, record, name):
        """A selector by positions alone for one value's element."""
        element = studio.Page(self.marked_html).document.select_one(f'[data-value="{record["title"]}/{name}"]')
        steps = (f":nth-child({1 + len(list(elements(one.previous_siblings)))})" for one in line_to(element, None)[1:])
        return " > ".join(["html", *steps])

    def read_by(self, wrapper):
        return present(wrapper.extract(self.page, raw=True).records)


def generated_list(seed):
    """Titles are unique, and the other values are not. One column may have gaps, in at most a third of the records."""
    chance = random.Random(seed)
    names = ["title", *chance.sample(sorted(VALUES), chance.randint(2, 4))]
    records = [
        {"title": f"{chance.choice(WOODS)} {noun}"} | {name: VALUES[name](chance) for name in names[1:]}
        for noun in chance.sample(NOUNS, chance.randint(5, 9))
    ]
    optional = chance.choice(names[1:])
    for record in chance.sample(records, chance.randint(0, len(records) // 3)):
        del record[optional]
    chance.shuffle(names)
    return GeneratedList(records, names, PAGE.format(LAYOUTS[seed % len(LAYOUTS)](records, names)))
