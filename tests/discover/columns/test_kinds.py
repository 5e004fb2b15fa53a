"""Kinds of record on today's pages, and the columns that discovery makes of each."""

import pytest

import studio
from tests.discover.pages import PLACES, PLANTS, column, each, framed, records

TITLE = '<h3><a href="/p/{n}">{plant}</a></h3>'


def found_in(card, count=6):
    return records(framed(f"<ul>{each(f'<li>{card}</li>', count)}</ul>"))


@pytest.mark.parametrize(
    "price", ["<b>$</b>{n}.99", "{n}.99<i>€</i>", "{n}€<sup>99</sup>", "<i>$</i><b>{n}</b><sup>99</sup>"]
)
def test_an_amount_in_several_texts_is_one_price(price):
    found = found_in(f"{TITLE}<p>{price}</p>")
    assert list(found[0]) == ["title", "price", "link"]
    assert column(found, "price")[:2] == [1.99, 2.99]


def test_a_figure_keeps_its_unit():
    assert column(found_in(TITLE + "<p><span>9{n}<small> m²</small></span></p>"), "area")[0] == "91 m²"


def test_a_marked_price_among_words_is_a_column():
    offers = '<a href="/o/{n}"><span>{n} offers from <span><b class="cost">${price}</b></span></span></a>'
    assert column(found_in(TITLE + offers), "price")[:2] == [3.5, 4.5]


def test_bullets_divide_a_field_and_the_whole_stays_on_offer():
    [first, *_] = found_in(TITLE + '<p class="meta">• June {n}, 2026 • by {place} Lee</p>')
    assert (first["date"], first["author"]) == ("2026-06-01", "Leeds Lee")
    assert first["full date"] == "• June 1, 2026 • by Leeds Lee"


def test_an_empty_link_that_covers_its_card_is_the_link():
    found = found_in('<a class="cover" href="/p/{n}"></a><h3>{plant}</h3><p>Grown in {place}</p><b>${price}</b>')
    assert column(found, "link")[1] == "https://shop.example/p/2"


def test_fields_with_one_shared_class_are_no_list():
    fields = (
        '<div class="field field-date"><p>May {n}, 2026</p></div><div class="field field-title"><p>{plant}</p></div>'
    )
    place = '<div class="field field-venue"><p>{place}</p></div>'
    cards = "".join(each(f"<li>{fields}{place if n % 2 else ''}</li>", 1, n) for n in range(6))
    assert records(framed(f"<ul>{cards}</ul>"))[1] == {"date": "2026-05-02", "title": PLANTS[1], "venue": PLACES[1]}


def test_a_title_that_adverts_nest_otherwise_is_one_column():
    plain = '<li><div class="t"><a href="/p/{n}"><h2>{plant}</h2></a></div><p>{place}</p><b>${price}</b></li>'
    advert = plain.replace('<div class="t">', '<section class="ad">').replace("</div>", "</section>")
    found = records(framed(f"<ul>{each(advert, 2)}{each(plain, 6, 2)}</ul>"))
    assert column(found, "title") == PLANTS[:8]


@pytest.mark.parametrize(
    "card",
    ['<a href="/f/{n}.pdf">{plant} (draft) [PDF, {n}2 KB]</a>', '<a href="/f/{n}.pdf">{plant}</a> (PDF, {n}2 KB)'],
)
def test_a_document_has_its_format_and_size(card):
    [first, *_] = found_in(card + "<p>Issued in {place}</p>")
    assert (first["format"], first["size"]) == ("PDF", "12 KB")


def test_links_with_fixed_captions_stay_in_their_own_columns():
    links = {caption: f'<a href="/{caption}/{{n}}">{caption}</a> ' for caption in ("Agenda", "Minutes", "Video")}
    held = [("Agenda", "Minutes", "Video"), ("Agenda", "Video"), ("Minutes", "Video"), ("Agenda", "Minutes")] * 2
    rows = (
        each(f"<tr><td>{{plant}}<td>{{place}}<td>{''.join(map(links.get, own))}", 1, n) for n, own in enumerate(held)
    )
    found = records(framed(f"<table>{''.join(rows)}</table>"))
    assert [bool(link) for link in column(found, "minutes link")] == ["Minutes" in own for own in held]
    assert all("/Video/" in link for link in column(found, "video link") if link)


def test_a_flat_list_has_the_heading_of_each_group():
    card = f'<li class="plant">{TITLE}<b>${{price}}</b></li>'
    page = framed(f"<h2>Shade</h2><ul>{each(card, 4)}</ul><h2>Sun</h2><ul>{each(card, 5, 4)}</ul>")
    flat = next(found for wrapper in studio.discover([page]) if len(found := wrapper.extract(page).records) == 9)
    assert column(flat, "group") == ["Shade"] * 4 + ["Sun"] * 5


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        ("<p><span>Nouveau prix :</span> <span>{price} €</span></p>", "price"),
        ('<p class="review-stars"><span>4.{n}</span></p>', "rating"),
    ],
)
def test_a_column_has_the_usual_name_of_its_field(markup, name):
    assert name in found_in(TITLE + markup)[0]


def test_the_bold_line_is_the_title_and_the_sentence_is_not():
    card = '<a href="/{n}"><div style="font-weight: 700">{plant}</div><div>It grows well in the hills near {place}.</div></a>'
    assert column(found_in(card), "title") == PLANTS[:6]


def test_a_numbered_title_gives_its_rank():
    [first, *_] = found_in('<h3><a href="/p/{n}">{n}. {plant}</a></h3><span class="x">(199{n})</span><p>{place}</p>')
    assert (first["rank"], first["title"], first["year"]) == (1, PLANTS[0], 1991)


def test_a_part_between_bullets_keeps_its_unit():
    assert column(found_in(TITLE + '<p class="facts">{n} rooms | 6{n} m²</p>'), "area")[0] == "61 m²"


def test_a_cell_that_shows_an_excerpt_gives_its_whole_text():
    whole = "{plant} grows best in {place}, in damp soil and half shade."
    cell = f'<span class=short>{{plant}} grows best in {{place}}</span> <span hidden>{whole}</span><a href="#">...</a>'
    rows = each(f"<tr><td>{{plant}}<td>{{price}}<td>{cell}")
    found = records(framed(f"<table><tr><th>Name<th>Price<th>Notes{rows}</table>"))
    assert column(found, "notes") == each(whole + "|").split("|")[:-1]
