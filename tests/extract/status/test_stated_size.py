"""The site's own account of its list is read, and no other number is taken for it."""

import random

import pytest

from studio.extract import StatedSize, stated_size
from studio.model import Property, Wrapper
from studio.page import Page

BOOKS = Wrapper(buckets=(Property(name="book", css="li.book", many=True, children=(Property(name="title", css="b"),)),))


def size(before="", after="", inside=""):
    rows = "".join(f"<li class=book><b>Title {number}</b>{inside}" for number in range(10))
    return stated_size(Page(f"<h1>Shop</h1>{before}<ul>{rows}</ul>{after}"), BOOKS, 10)


def links(*numbers, address="?page="):
    return " ".join(f"<a href='{address}{number}'>{number}</a>" for number in numbers)


@pytest.mark.parametrize(
    "text",
    [
        "Showing 11–20 of 1,237",
        "Showing <b>11</b> to <b>20</b> of <b>1237</b> entries (filtered from 5,000 total entries)",
        "11 - 20 von 1.237 Angeboten",
        "Résultats 11 à 20 sur 1\u202f237",
        "Mostrando 11 a 20 de 1.237",
        "Показано 11–20 из 1 237",
        "１，２３７件中 １１～２０件",
        "显示第 11 至 20 项结果，共 1,237 项",
    ],
)
def test_a_range_gives_its_three_numbers(text):
    assert size(f"<p>{text}</p>") == size(after=f"<p>{text}</p>") == StatedSize(1237, 11, 20)


@pytest.mark.parametrize(
    "text",
    [
        "1,237 rows",
        "1,237 books",
        "1'237 Treffer",
        "We found 1237 results for “sea”",
        "Results: 1,237",
        "You've seen 10 of 1,237 products",
        "Your search matched 1237 of 90,000 documents",
        "Найдено 1 237 товаров",
        "共 1237 条",
    ],
)
def test_a_count_gives_the_total(text):
    assert size(f"<p>{text}</p>").total == 1237


@pytest.mark.parametrize(
    "html",
    [
        "<p>About 1,230 results</p>",
        "<p>1–10 of over 9,000 results</p>",
        "<p>1–10 of 500+</p>",
        "<p>Environ 1 230 résultats</p>",
        "<p>約 1,230 件の結果</p>",
        "<p>1.2k results</p>",
        "<p>Loved by 9,123 readers</p>",
        "<p>5,000 products</p>",
        "<p>50 results per page</p>",
        "<select><option>50 results</select>",
        "<ul><li>Coffee (24 products)</ul>",
        "<div><p>24 products</p><p>31 products</p></div>",
        "<header><span>12 items</span></header>",
        "<p>12 items in your cart</p>",
        "<div class=mini-cart-total>12 items</div>",
        "<p>Showing 1–3 of 120 reviews</p>",
        "<aside>77 results</aside>",
        "<p hidden>77 results</p>",
        "<p>3 results</p>",
    ],
)
def test_a_rough_or_unrelated_number_is_no_total(html):
    assert size(html).total is None


def test_numbers_inside_records_say_nothing_of_the_list():
    assert size(inside=f"<p>48 results</p><p>Page 1 of 9</p><p class=pager><b>1</b> {links(2, 3)}</p>") == StatedSize()


@pytest.mark.parametrize(
    ("html", "pages"),
    [
        ("<p>Page 2 of 4</p>", (2, 4)),
        ("<p>Seite 2 von 4</p>", (2, 4)),
        ("<p>第 2 页 / 共 4 页</p>", (2, 4)),
        (f"<p>{links(1)} <b>2</b> {links(3)} … {links(40)}</p>", (2, 40)),
        (f"<p>{links(1, 2, 3)} <b>4</b></p>", (4, 4)),
        (f"<ul class=pagination><li class=active>{links(1, address='#')}<li>{links(2, address='#')}</ul>", (1, 2)),
        (f"<p><b>1</b> {links(2, 3)} Per page: {links(50, 100)}</p>", (1, 3)),
        (f"<p class=pager>{links(10, 20, 50)}</p>", (None, None)),
        (f"<p class=pager>{links(2022, 2023, 2024)}</p>", (None, None)),
        (f"<p>Size {links(6, 7, 8, address='?size=')}</p>", (None, None)),
        (f"<div class='swiper-pagination'>{links(1, 2, 3, address='#')}</div>", (None, None)),
    ],
)
def test_pages_are_read_from_words_or_from_the_pager(html, pages):
    found = size(after=html)
    assert (found.page, found.pages) == pages


def test_any_total_in_any_digit_grouping():
    draw = random.Random(1)
    for _ in range(200):
        total, first = draw.randint(200, 10 ** draw.randint(3, 8)), 10 * draw.randint(0, 15) + 1
        written = f"{total:,}".replace(",", draw.choice(["", ",", ".", " ", "\u00a0", "'"]))
        assert size(f"<p>{first}–{first + 9} of {written}</p>") == StatedSize(total, first, first + 9)
