"""Stars, icons, form controls, grids and sale prices give the same values by a click, by example and by discovery."""

import pytest

import studio
from tests.extract.widget_pages import CHOICES, FLAGS, NAMES, RATINGS, cards, table

WAYS = ["click", "example", "discovery"]


def learnt(way, html, name, example, first, clicked):
    """The wrapper for `name`. `first` selects the first record's name, and `clicked` its value."""
    page = studio.Page(html)
    if way == "click":
        return studio.click(page, clicked, name, wrapper=studio.click(page, first, "name"))
    if way == "example":
        return studio.learn([(page, [{"name": NAMES[0], name: example}])], many=True)
    return studio.discover([page])[0]


def column(wrapper, html, name):
    result = wrapper.extract(studio.Page(html))
    assert not result.problems
    return [record[name] for record in result.records]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", RATINGS)
def test_a_rating_is_a_number_however_it_is_drawn(kind, way):
    sample, other = [5, 2, 4, 3, 4, 2], [1, 5, 3]
    innermost = "h3 + :not(:has(*)), h3 + * :not(:has(*))"
    wrapper = learnt(way, cards(map(RATINGS[kind], sample)), "rating", 5, "h3 a", innermost)
    for scores in (sample, other):
        assert column(wrapper, cards(map(RATINGS[kind], scores)), "rating") == scores


@pytest.mark.parametrize("example", [5, "5"])
@pytest.mark.parametrize(
    "markup",
    [
        "<p class=score>{} out of 5</p>",
        "<p>Guests gave it {}/5 last year, in 12 reviews</p>",
        "<p><span>{}</span> out of <span class=best>5</span></p>",
        "<p><meta itemprop=bestRating content=5><meta itemprop=ratingValue content={}></p>",
    ],
)
def test_the_top_mark_as_an_example_is_not_the_top_of_the_scale(markup, example):
    html = cards(map(markup.format, [5, 2, 4]))
    assert list(map(float, column(learnt("example", html, "rating", example, "", ""), html, "rating"))) == [5, 2, 4]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", FLAGS)
def test_an_icon_for_yes_or_no_is_a_boolean(kind, way):
    flags = [True, False, False, True, True, False]
    html = table("Parking", [FLAGS[kind][not flag] for flag in flags])
    clicked = "td:last-child:not(:has(*)), td:last-child :not(:has(*))"
    found = column(learnt(way, html, "parking", True, "td", clicked), html, "parking")
    assert found == flags and all(isinstance(flag, bool) for flag in found)


@pytest.mark.parametrize("way", WAYS)
def test_an_icon_before_its_label_is_a_boolean(way):
    flags = [True, False, False, True]
    html = cards(f"<p class=wifi>{FLAGS['font'][not flag]} Wifi</p>" for flag in flags)
    assert column(learnt(way, html, "wifi", True, "h3 a", "i"), html, "wifi") == flags


@pytest.mark.parametrize("spelling", ["true", "TRUE"])
def test_a_boolean_example_may_be_text_as_in_a_spreadsheet(spelling):
    flags = [True, False, False, True]
    html = table("Parking", [FLAGS["font"][not flag] for flag in flags])
    assert column(learnt("example", html, "parking", spelling, "", ""), html, "parking") == flags


def test_a_boolean_example_is_found_in_words():
    html = table("Parking", ["No", "Yes", "No"])
    assert column(learnt("example", html, "parking", False, "", ""), html, "parking") == [False, True, False]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", CHOICES)
@pytest.mark.filterwarnings("error::studio.api.learning.DoubtWarning")
def test_a_form_control_gives_its_chosen_value(kind, way):
    sizes = ["Small", "Large", "Medium", "Large"]
    html = table("Size", map(CHOICES[kind], sizes))
    wrapper = learnt(way, html, "size", "Small", "td", "select, input:not([type=hidden])")
    assert column(wrapper, html, "size") == sizes


def aria_grid(rows):
    head, *body = rows
    lines = ["".join(f"<div role=gridcell class='cell plain'>{text}</div>" for text in row) for row in body]
    headings = "".join(f"<div role=columnheader>{text}</div>" for text in head)
    data = "".join(f"<div role=row class=line>{line}</div>" for line in lines)
    return f"<div role=grid><div role=row>{headings}</div><div role=rowgroup>{data}</div></div>"


def div_table(rows):
    head, *body = ("".join(f"<div class=col>{text}</div>" for text in row) for row in rows)
    data = "".join(f"<div class=line>{line}</div>" for line in body)
    return f"<div class=table><div class=table-header>{head}</div>{data}</div>"


def list_under_a_head(rows):
    head, *body = ("".join(f"<span>{text}</span>" for text in row) for row in rows)
    return f"<header>{head}</header><ul>{''.join(f'<li class=line><div>{line}</div>' for line in body)}</ul>"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("layout", [aria_grid, div_table, list_under_a_head])
def test_a_table_without_table_tags_has_columns_by_heading(layout, way):
    towns, owners = ["Hull", "", "Leeds", "York", "Ripon", "Whitby"], ["Ann", "Tom", "Eve", "Sam", "Joy", "Max"]
    sample = layout([("Name", "Town", "Owner"), *zip(NAMES, towns, owners, strict=True)])
    wrapper = learnt(way, sample, "owner", "Ann", ".line :not(:has(*))", ".line :not(:has(*)):last-child")
    moved = layout([("Owner", "Name", "Rooms", "Town"), ("Kim", "Sea View", "4", "Filey"), ("Lee", "Elm", "9", "")])
    assert column(wrapper, sample, "owner") == owners
    assert column(wrapper, moved, "owner") == ["Kim", "Lee"]


SALES = {
    "del and ins": (
        "<p class=price><b>${}</b></p>",
        "<p class=price><del><b>${1}</b></del> <ins><b>${0}</b></ins></p>",
    ),
    "bare texts": ("<p class=price>${}</p>", "<p class=price><s>${1}</s> ${0}</p>"),
    "own classes": (
        "<div><span class=price>${}</span></div>",
        "<div><span class=price-new>${0}</span> <span class=price-old>${1}</span></div>",
    ),
    "regular beside sale": (
        "<div class=prices><span class=regular-price>${}</span></div>",
        "<div class=prices><span class=regular-price>${1}</span><span class=sale-price>${0}</span></div>",
    ),
    "utility classes": (
        "<div><span class='font-bold'>${}</span></div>",
        "<div><span class='line-through text-sm'>${1}</span><span class='text-red-600'>${0}</span></div>",
    ),
}
PRICES = [(9.5, 12.0), (18.25, None), (4.4, None), (5.25, 7.0), (30.0, None), (21.0, 24.5)]


def shop(kind, prices):
    regular, sale = SALES[kind]
    return cards(
        sale.format(f"{now:.2f}", f"{old:.2f}") if old else regular.format(f"{now:.2f}") for now, old in prices
    )


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", SALES)
def test_sale_and_regular_prices_are_one_column(kind, way, first):
    prices = PRICES[first:] + PRICES[:first]
    html = shop(kind, prices)
    clicked = "ins b, .price-new, .sale-price, .text-red-600, p.price:has(s)" if prices[0][1] else "h3 + * *, h3 + p"
    wrapper = learnt(way, html, "price", prices[0][0], "h3 a", f"article:first-of-type :is({clicked})")
    assert column(wrapper, html, "price") == [now for now, _ in prices]
    if way == "discovery":
        assert column(wrapper, html, "old price") == [old for _, old in prices]


@pytest.mark.parametrize("way", ["click", "discovery"])
@pytest.mark.parametrize("gap", ["-", "–", "n/a"])
def test_a_dash_among_amounts_is_a_missing_value(gap, way):
    html = table("Fee", ["$1,200.50", gap, "$80.00", "$7.25"])
    assert column(learnt(way, html, "fee", None, "td", "td:last-child"), html, "fee") == [1200.5, None, 80, 7.25]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "ending",
    [
        " never too hot. <button>Read more</button>",
        " never too hot. <a class=more-link href=/7>Continue reading →</a>",
        "<span>…</span><span style='display:none'> never too hot.</span> <span role=button>Show more</span>",
    ],
)
def test_a_button_is_no_part_of_a_value(ending, way):
    texts = ["Boils fast.", f"Warm but{ending}", "Looks smart.", "Lid is stiff."]
    html = cards(f"<p class=description>{text}</p>" for text in texts)
    wrapper = learnt(way, html, "description", texts[0], "h3 a", ".description")
    assert column(wrapper, html, "description") == [texts[0], "Warm but never too hot.", *texts[2:]]


@pytest.mark.parametrize("way", WAYS)
def test_a_picture_with_a_placeholder_gives_its_source(way):
    html = cards(
        f"<picture><source srcset='/{n}-s.webp 1x, /{n}.webp 2x'><img src='data:image/gif;base64,R0'></picture>"
        for n in range(4)
    )
    assert column(learnt(way, html, "image", "/0.webp", "h3 a", "img"), html, "image") == [
        f"/{n}.webp" for n in range(4)
    ]


def test_a_boolean_example_from_a_spreadsheet_is_found_in_words():
    html = table("Parking", ["Yes", "No", "No", "Yes"])
    assert column(learnt("example", html, "parking", "TRUE", "", ""), html, "parking") == ["Yes", "No", "No", "Yes"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("count", [3, 6])
@pytest.mark.parametrize("tag", ["li", "article", "div"])
def test_small_records_that_differ_only_in_class_are_one_list(tag, count, way):
    rows = (
        f"<{tag} class={'sale' if n % 2 else 'regular'}><h3>{NAMES[n]}</h3><b>${n + 1}.50</b></{tag}>"
        for n in range(count)
    )
    html = f"<h1>Shop</h1><ul>{''.join(rows)}</ul>"
    assert column(learnt(way, html, "price", 1.5, "h3", "b"), html, "price") == [n + 1.5 for n in range(count)]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("tag", ["li", "div"])
def test_a_notice_that_is_built_like_the_small_records_is_none_of_them(tag, way):
    rows = "".join(f"<{tag} class=item><h3>{NAMES[n]}</h3><b>${n + 1}.50</b></{tag}>" for n in range(4))
    html = f"<h1>Shop</h1><ul>{rows}<{tag} class=newsletter><h3>Join us</h3><b>Sign up today</b></{tag}></ul>"
    assert column(learnt(way, html, "price", 1.5, "h3", "b"), html, "price") == [1.5, 2.5, 3.5, 4.5]
