"""Clicks and discovery give the names that a person would."""

import random

import pytest

import studio
from studio.learn.locations import ValueLocation
from studio.learn.naming.columns import name_for
from tests.discover.pages import PLACES, PLANTS, framed

UTILITIES = "cursor-pointer whitespace-nowrap underline mt-2 text-sm md:flex line-clamp-2 pointer-events-none".split()  # noqa: SIM905
GENERATED = ["css-1x7fq3z", "sc-bdVaJa", "ucj_Fw3hH", "x1lliihq", "_1a2b3c", "jsx-2841"]


def cards(*parts):
    """A list whose records hold these parts, in which {n}, {plant} and {place} vary."""
    item = f"<li>{''.join(parts)}</li>"
    return framed(f"<ul>{''.join(item.format(n=n + 1, plant=PLANTS[n], place=PLACES[n]) for n in range(5))}</ul>")


def discovered(page):
    return list(studio.discover([page])[0].extract(page).records[0])


@pytest.mark.parametrize(
    ("html", "name"),
    [
        ("<table><tr><th>Code<th>Unit price(s) ($)<tr><td>A<td id=it>4</table>", "unit price"),
        ("<p><b>Net weight:</b> <i id=it>4</i>", "net weight"),
        ("<p><b>Preis:</b> <i id=it>4 €</i>", "price"),
        ("<p><b>From:</b> <i id=it>$4</i>", "price"),
        ("<p><span>Location</span> <span id=it>Leeds</span>", "location"),
        ("<p aria-label='3 Bedrooms'><b id=it>3</b>", "bedrooms"),
        ("<p><i class='fa fa-map-marker'></i><span id=it>Leeds</span>", "location"),
        ("<p id=it itemprop=datePublished>x", "date"),
        ("<p id=it itemprop=dateModified>x", "modified date"),
        ("<p itemprop=author itemscope><b id=it itemprop=name>Ada</b>", "author"),
        ("<a id=it href=/author/ada>Ada</a>", "author"),
        ("<p id=it class='mt-2 product-card__rating'>x", "rating"),
        ("<p id=it class='Job_companyName__a8Xk2'>Acme", "company"),
        ("<p id=it class='pet-breed'>Collie", "breed"),
        ("<p id=it class='post-time'>3 May 2021", "date"),
        ("<h3><a id=it class=underline href=/1>x</a></h3>", "title"),
        ("<p id=it>4.5 out of 5 stars", "rating"),
        ("<p id=it>978-0-14-103614-4", "isbn"),
        ("<p id=it>40627 Düsseldorf", "location"),
        ("<p id=it>Lyon, France", "location"),
        ("<p id=it>3 days ago", "date"),
        ("<p id=it>$50,000 a year", "salary"),
        ("<p><del id=it>$40</del> $30", "old price"),
        ("<p id=it>ada@shop.example", "email"),
    ],
)
def test_one_value_is_named_by_what_the_page_says_of_it(html, name):
    page = studio.Page(html)
    assert name_for(page, [ValueLocation(page.document.select_one("#it"))]) == name


@pytest.mark.parametrize("seed", range(8))
def test_a_utility_or_generated_class_is_never_a_name(seed):
    chance = random.Random(seed)
    values = ["<a href=/p/{n}>{plant}</a>", "{place}", "${n}.50", "4.{n} out of 5"]
    page = cards(*(f'<div class="{" ".join(chance.sample(UTILITIES + GENERATED, 4))}">{one}</div>' for one in values))
    assert discovered(page) == ["title", "text", "price", "rating", "link"]


def test_the_title_need_not_come_first_and_a_badge_does_not_name_it():
    page = cards('<p><a href="/shops/{n}">{place}</a></p>', '<h3><b>New:</b> <a href="/p/{n}">{plant}</a></h3>')
    record = studio.discover([page])[0].extract(page).records[0]
    assert (record["title"], record["link"]) == (PLANTS[0], "https://shop.example/p/1")


def test_a_link_is_named_after_its_text():
    page = cards('<h3><a href="/p/{n}">{plant}</a></h3>', '<p><a rel=author href="/u/{n}">{place}</a></p>')
    assert discovered(page) == ["title", "author", "link", "author link"]


def test_a_taken_name_is_numbered():
    page = studio.Page("<p id=it>$4")
    assert name_for(page, [ValueLocation(page.document.select_one("#it"))], "money", ["Price", "price"]) == "price_2"
