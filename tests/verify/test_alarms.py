"""Whole runs over a site on loopback: a change of markup raises an alarm, and a change of data or an outage none."""

import random
import warnings

import pytest

import studio
from studio import model
from studio.crawl import trial_run
from studio.verify import Store, key_of, verdict_of
from tests.verify.shop import CARD, books, html_of

PRICE = '<span class="price">{price}</span>'
SOLD_OUT = ["<em>Sold out</em>", '<span class="price">Sold out</span>']
FORM = "<form action=/list/1><select name=shelf><option>fiction<option>poetry</select></form>"


class Shop:
    """Ten books to a page. `card` gives each book's markup, and `instead` stands in for whole pages."""

    def __init__(self, serve, count=50, price_type="money"):
        self.books, self.next_class, self.instead = books(1, count), "next", {}
        self.card = lambda number: CARD
        self.site = serve({"/": FORM} | {f"/list/{n}": lambda _, n=n: self.page(n) for n in range(1, 12)})
        children = [
            {"name": "title", "css": "h3"},
            {"name": "author", "css": ".author"},
            {"name": "price", "css": ".price", "type": price_type},
        ]
        self.data = {
            "format": 1,
            "name": f"shop{self.site.server_port}",
            "start": [f"{self.site.url}/list/1"],
            "next": {"css": "a.next"},
            "buckets": [{"name": "book", "css": "ul.books > li", "many": True, "children": children}],
        }

    @property
    def wrapper(self):
        return model.from_json(self.data)

    def page(self, number):
        shown = list(enumerate(self.books))[number * 10 - 10 : number * 10]
        cards = "".join(self.card(at).format(**book) for at, book in shown)
        link = (
            f'<a class="{self.next_class}" href="/list/{number + 1}">Next</a>'
            if shown[-1][0] + 1 < len(self.books)
            else ""
        )
        return self.instead.get(number) or html_of([], holder=f'<ul class="books">{cards}</ul>{link}')

    def run(self, **options):
        with warnings.catch_warnings(action="ignore"):
            list(studio.run(self.wrapper, delay=0, retries=0, **options))
        return self.verdict.state

    @property
    def verdict(self):
        return verdict_of(Store(), key_of(self.wrapper))


@pytest.fixture
def shop(serve):
    shop = Shop(serve)
    assert shop.run() == "healthy"
    return shop


def test_a_renamed_next_link_is_a_change_that_only_a_test_of_paging_clears(shop):
    shop.next_class = "onward"
    assert shop.run() == "changed"
    assert shop.verdict.reasons == ("the first page has a next link that the wrapper no longer finds",)
    trial_run(shop.wrapper)
    assert shop.verdict.state == "changed"
    shop.next_class = "next"
    assert shop.run(max_pages=1) == "changed"
    trial_run(shop.wrapper)
    assert shop.verdict.state == "healthy"


def test_a_check_reads_as_far_as_the_trouble(shop):
    shop.books = books(1, 100)
    shop.card = lambda number: CARD if number < 40 else CARD.replace('"price"', '"cost"')
    assert shop.run() == "changed"
    assert shop.run(max_pages=3) == "changed"
    shop.card = lambda number: CARD
    trial_run(shop.wrapper)
    assert (shop.verdict.state, shop.verdict.run.depth) == ("healthy", 5)


@pytest.mark.parametrize("left", [30, 7])
def test_a_catalogue_that_shrinks_is_no_change(serve, left):
    shop = Shop(serve, 80)
    shop.run()
    del shop.books[left:]
    assert {shop.run() for _ in range(4)} == {"healthy"}


@pytest.mark.parametrize("price_type", ["money", "text"])
@pytest.mark.parametrize("sold_out", SOLD_OUT)
@pytest.mark.parametrize("which", [lambda n: n % 10 < 3, lambda n: n % 10 < 7, lambda n: n >= 35])
def test_sold_out_in_place_of_prices_is_no_change(serve, price_type, sold_out, which):
    shop = Shop(serve, price_type=price_type)
    shop.run()
    shop.card = lambda number: CARD.replace(PRICE, sold_out) if which(number) else CARD
    assert {shop.run() for _ in range(3)} == {"healthy"}


def test_prices_that_some_records_show_in_new_markup_are_a_change(shop):
    shop.card = lambda number: CARD.replace('"price"', '"offer"') if number % 10 < 3 else CARD
    assert shop.run() == "changed"
    assert shop.verdict.reasons == ("the page still has a value for 'price', which the wrapper misses",)


@pytest.mark.parametrize(
    "page",
    [
        "<title>Shop</title><h1>Back soon</h1><p>We are making some improvements.</p>",
        html_of([], holder="<div class=skeleton>Loading…</div>" * 10),
        html_of(books(1, 10), CARD.replace("{price}", "")),
    ],
)
def test_an_outage_is_a_change_only_once_it_has_lasted(shop, page):
    shop.instead[1] = page
    assert shop.run() == "healthy"
    shop.instead.clear()
    assert shop.run() == "healthy"
    shop.instead[1] = page
    assert [shop.run() for _ in range(3)] == ["healthy", "healthy", "changed"]


def test_mistyped_keywords_say_nothing_about_the_site(shop):
    shop.data["search"] = {"url": f"{shop.site.url}/", "form": {"css": "form"}, "keywords": [{"name": "shelf"}]}
    assert shop.run(keywords={"shelf": "poetry"}) == "healthy"
    assert {shop.run(keywords={"shelf": typed}) for typed in ("poetri", "fictoin", "poetri")} == {"healthy"}
    shop.data["search"] = {"url": shop.site.url + "/list/{number}"}
    assert {shop.run(keywords={"number": typed}) for typed in ("a", "b", "c")} == {"healthy"}
    shop.site.pages.clear()
    shop.data["search"] = {"url": f"{shop.site.url}/", "form": {"css": "form"}, "keywords": [{"name": "shelf"}]}
    assert [shop.run(keywords={"shelf": "poetry"}) for _ in range(3)][-1] == "unreachable"


def change_the_data(shop, chance):
    """Other books, another number of them, and some sold out."""
    shop.books = books(chance.randrange(1000), chance.choice([*range(4, 10), *range(11, 60)]))
    share, sold_out = chance.choice([0, 0.1, 0.3]), CARD.replace(PRICE, chance.choice(SOLD_OUT))
    gone = {number for number in range(len(shop.books)) if chance.random() < share}
    shop.card = lambda number: sold_out if number in gone else CARD


@pytest.mark.parametrize("seed", range(4))
def test_seeded_changes_of_data_raise_no_alarm(shop, seed):
    chance = random.Random(seed)
    for _ in range(6):
        change_the_data(shop, chance)
        assert shop.run() == "healthy", shop.verdict.reasons
