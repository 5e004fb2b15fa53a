"""Seeded pages of groups, products and offers, with the data that they were made from."""

import random

from tests.discover.pages import framed
from tests.segment.page_layouts import BANNER

GROUPS = [
    '<section class="range"><h2>{name}</h2>{products}</section>',
    '<div class="range"><div class="range-name">{name}</div><div class="body">{products}</div></div>',
    "<h2>{name}</h2><div>{products}</div>",
]


PRODUCTS = [
    '<div class="product"><h3><a href="{link}">{name}</a></h3>{note}{offers}</div>',
    '<article><a href="{link}">{name}</a>{note}<div>{offers}</div></article>',
    '<div class="product"><div class="top"><a href="{link}"><b>{name}</b></a></div>{offers}{note}</div>',
]


OFFERS = [
    ("<ul>{}</ul>", "<li><span class=seller>{seller}</span> <span class=price>{price}</span></li>"),
    ("<table>{}</table>", "<tr><td>{seller}</td><td>{price}</td></tr>"),
    ("<dl>{}</dl>", "<dt>{seller}</dt><dd>{price}</dd>"),
    ("<div class=offers>{}</div>", "<p class=offer><b>{seller}</b> <i>{price}</i></p>"),
]


NOISE = ["", "", "\n  ", "<!-- slot -->", "<script>track()</script>", '<div class="clear"></div>']


def generated(seed):
    """The page, and its data as nested lists."""
    chance = random.Random(seed)
    group, product, (holder, offer) = chance.choice(GROUPS), chance.choice(PRODUCTS), chance.choice(OFFERS)

    def words(count):
        return " ".join(
            "".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(4, 8))) for _ in range(count)
        ).title()

    def made_product():
        offers = [[words(1), f"${chance.randint(1, 99)}.{chance.randint(10, 99)}"] for _ in range(chance.randint(1, 4))]
        return [words(2), words(4) if chance.random() < 0.6 else None, f"/p/{chance.randrange(10**6)}", offers]

    def shown(name, note, link, offers):
        rows = "".join(offer.format(seller=seller, price=price) for seller, price in offers)
        note = f'<p class="note">{note}</p>' if note else ""
        return product.format(name=name, link=link, note=note, offers=holder.format(rows)) + chance.choice(NOISE)

    data = [[words(1), [made_product() for _ in range(chance.randint(2, 5))]] for _ in range(chance.randint(3, 6))]
    parts = [group.format(name=name, products="".join(shown(*one) for one in products)) for name, products in data]
    parts.insert(chance.randint(0, len(parts)), BANNER)
    return framed(chance.choice(NOISE).join(parts)), data
